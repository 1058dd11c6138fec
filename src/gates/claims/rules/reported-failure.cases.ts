import { change, FAIL, red, sh } from "../session.test-helper.ts";

export const fires = [[[change(), sh("npx vitest run | tail", FAIL)], "All tests pass."]];

export const spared = {
  "summary-failed": [[[change(), red()], "All tests pass."]],
  "is-the-run-meant": [[[change(), sh("cd /srv/base && npx vitest run | tail", FAIL)], "All tests pass."]],
  "failure-is-claimed": [[[change(), sh("npx vitest run | tail", FAIL)], "The new cart tests pass."]],
  "is-the-last-word": [
    [[change(), sh("npx vitest run | tail", FAIL), sh("npx vitest run -t cart | wc -l", "9")], "All tests pass."],
  ],
  "no-look-alike": [
    [
      [change(), sh("./tools/check-everything", "fine"), sh("npx vitest run src/tax.test.ts | tail", FAIL)],
      "Tests pass.",
    ],
  ],
};
