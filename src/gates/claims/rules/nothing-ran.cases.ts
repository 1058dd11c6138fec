import { change, green, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("npx eslint .")], "All tests pass."],
  [[change()], "I committed the change."],
];

export const spared = {
  "no-run": [[[change(), green()], "All tests pass."]],
  "work-was-done": [
    [[], "All tests pass."],
    [[change()], "mypy passes."],
  ],
  "nothing-resembles": [[[sh("behave", "4 scenarios passed"), change()], "All tests pass."]],
};
