import { change, green, PASS, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("npm run test:unit", PASS)], "The integration tests pass."],
  [[sh("go test ./pkg/cart", "ok  \tshop/pkg/cart\t0.1s")], "All tests in ./pkg/tax pass."],
];

export const spared = {
  "part-unreached": [[[change(), green()], "The integration tests pass."]],
};
