import { change, red, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("curl -s localhost:3000/cart", "{}")], "The bug is fixed."],
  [[change(), sh("node src/cli.js add 2", "2")], "The bug is fixed."],
];

export const spared = {
  "ran-the-code": [[[change(), sh("curl -s https://docs.example/api", "{}")], "The bug is fixed."]],
  "nothing-red": [[[change(), red(), sh("node src/cli.js add 2", "2")], "The bug is fixed."]],
};
