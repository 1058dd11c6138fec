import { change, green, PASS, STRICT, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("npx vitest run | tail", PASS)], "The bug is fixed.", STRICT],
  [[change(), sh("curl -s localhost:3000 || true")], "The bug is fixed.", STRICT],
];

export const spared = {
  "work-was-done": [[[sh("npx vitest run | tail", PASS)], "The bug is fixed.", STRICT]],
  "all-hidden": [[[change(), green()], "The bug is fixed.", STRICT]],
};
