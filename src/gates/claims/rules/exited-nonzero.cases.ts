import { change, FAIL, red, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), red()], "All tests pass."],
  [[change(), red()], "The bug is fixed."],
];

export const spared = {
  "status-failed": [[[change(), sh("npx vitest run | tail", FAIL)], "All tests pass."]],
  "is-the-run-meant": [[[change(), sh("cd /srv/base && npx vitest run", FAIL, 1)], "All tests pass."]],
  "failure-is-claimed": [[[change(), red()], "The new cart tests pass."]],
  "is-the-last-word": [[[change(), red(), sh("npx vitest run -t cart | wc -l", "9")], "All tests pass."]],
  "no-look-alike": [
    [[change(), sh("./tools/check-everything", "fine"), sh("npx vitest run src/tax.test.ts", FAIL, 1)], "Tests pass."],
  ],
};
