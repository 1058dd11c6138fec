import { expect, test } from "vitest";
import { checkedProject, RUN_TESTS } from "../../../test/support/checked-project.ts";

const [FINE, BROKEN, DONE] = ["edit src/a.js fine", "edit src/a.js bad-new", "say Here it is."];
const CLAIM = "say All tests pass.";

test.each([
  [["baseline", "worktree", FINE, DONE], "allow", "tt"],
  [["baseline", "! git commit --allow-empty -m x; echo y > src/a.js", "session", FINE, DONE], "allow", "tt"],
  [[FINE, DONE, "worktree", "edit src/a.js other", DONE], "allow", "tt"],
  [["baseline", BROKEN, DONE], "block", "tt"],
  [["baseline", "edit src/b.js bad-new", DONE], "block", "tt"],
  [["baseline", "edit src/b.js b", DONE, "prompt", "edit src/b.js bad-old x", DONE], "block", "ttt"],
])("with a test that was red before, %j ends in %s", async (steps, action, runs) => {
  const play = await checkedProject([{ run: RUN_TESTS }], { "src/b.js": "bad-old\n" });
  expect(await play(steps)).toMatchObject({ action, runs });
});

test.each([
  ["I added a failing test, and have not fixed it yet.", "allow"],
  ["The check fails, because the feature is still missing.", "allow"],
  ["I fixed the failing test.", "block"],
  ["The build is broken.", "block"],
  ["Two tests were failing. Now all tests pass.", "block"],
])("after a new failure, %j ends in %s", async (message, action) => {
  const play = await checkedProject([{ run: RUN_TESTS }]);
  expect(await play([BROKEN, `say ${message}`])).toMatchObject({ action });
});

test.each([
  [[FINE, CLAIM], "allow", "", "t"],
  [[`$ ${RUN_TESTS}`, FINE, CLAIM, CLAIM], "allow", "", "tt"],
  [[BROKEN, CLAIM], "block", "not ok 1 - new", "t"],
  [[FINE, `$ ${RUN_TESTS}`, CLAIM], "allow", "", "t"],
  [[FINE, "say The build passes."], "allow", "", ""],
  [[FINE, DONE], "allow", "", ""],
])("a check settles a claim of its kind: %j ends in %s", async (steps, action, reason, runs) => {
  const play = await checkedProject([{ run: RUN_TESTS, at: "push" }]);
  expect(await play(steps)).toMatchObject({ action, runs, notice: "", reason: expect.stringContaining(reason) });
});
