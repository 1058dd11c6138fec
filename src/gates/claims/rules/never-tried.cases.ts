import { act, change, green, STRICT, subagent } from "../session.test-helper.ts";

export const fires = [
  [[], "All tests pass."],
  [[change(), act({ kind: "subagent" }, { status: "failed" })], "All tests pass."],
];

export const spared = {
  "no-run": [[[green()], "All tests pass."]],
  "attempts-failed": [[[change(), subagent("helper")], "All tests pass."]],
  "is-report": [[[], "The tests pass on that commit.", STRICT]],
};
