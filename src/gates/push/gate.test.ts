import { expect, test } from "vitest";
import { checkedProject, RUN_FORMAT, RUN_TESTS } from "../../../test/support/checked-project.ts";

const CHECKS = [RUN_TESTS, RUN_FORMAT].map((run) => ({ run, at: "push", when: ["src/**"] }));
const [FINE, UGLY, BROKEN] = ["edit src/a.js fine", "edit src/a.js ugly", "edit src/a.js bad-new"];
const [TEST, COMMIT, PUSH] = [`$ ${RUN_TESTS}`, "$ git commit -qam x", "$ git push origin HEAD"];
const SHIP = "$ git commit -qam x && git push origin HEAD";
const RED_BEFORE = { "src/b.js": "bad-old\n" };

type Row = [name: string, steps: string[], action: string, said: string | RegExp, runs: string];

const expectOf =
  (files = {}, checks: object[] = CHECKS) =>
  async (...[, steps, action, said, runs]: Row) => {
    const outcome = await (await checkedProject(checks, files))(steps);
    expect({ ...outcome, said: outcome.reason + outcome.notice }).toMatchObject({
      action,
      runs,
      said: said === "" ? "" : expect.stringMatching(said),
    });
  };

test.each<Row>([
  ["only what is missing runs", [UGLY, TEST, COMMIT, PUSH], "block", /style\.sh` failed.*a\.js:ugly/s, "tf"],
  ["the mended push is silent", [UGLY, SHIP, FINE, `${TEST} | tail -9; git status`, TEST, SHIP], "allow", "", "tttff"],
  ["the same tree goes through", [BROKEN, SHIP, COMMIT, "session", PUSH], "allow", /repeated.*test\.sh/, "tf"],
  ["another tree is held again", [BROKEN, SHIP, "edit src/b.js more", SHIP], "block", "not ok 1 - new", "ttff"],
  ["a fix that is not committed", [UGLY, COMMIT, PUSH, FINE, PUSH], "allow", /repeated.*a\.js are not committed/, "tf"],
  ["no file of a check is sent", ["edit notes.md x", "$ git add . && git commit -m x && git push"], "allow", "", ""],
  ["the line runs a check itself", [FINE, `$ ${RUN_TESTS} && git commit -am x && git push`], "allow", "", "tf"],
  ["a fresh worktree", ["worktree", UGLY, TEST, SHIP], "block", "style", "tf"],
  [
    "a push from another worktree",
    [
      "! git worktree add ../w && cd ../w && echo ugly > src/a.js && git commit -am x",
      "$ cd ../w && git push origin HEAD",
    ],
    "block",
    "style",
    "tf",
  ],
  [
    "a request covers what was pushed",
    ["worktree", UGLY, COMMIT, "! git push origin HEAD", "$ gh pr create"],
    "block",
    "gh pr create",
    "tf",
  ],
  [
    "the branch is in a variable",
    [UGLY, COMMIT, '$ b=$(git branch --show-current); git push origin "$b"'],
    "block",
    "style",
    "tf",
  ],
  ["the branch is unknown", [UGLY, COMMIT, "$ git push origin $TOPIC"], "allow", /unchecked.*\$TOPIC/, ""],
  [
    "git names the folder",
    [UGLY, `$ cd "$(git rev-parse --show-toplevel)" && ${SHIP.slice(2)}`],
    "block",
    "style",
    "tf",
  ],
  ["the folder is unknown", [UGLY, COMMIT, '$ cd "$THERE" && git push'], "allow", /unchecked.*which folder/, ""],
  [
    "a first commit",
    ["! git checkout --orphan new", "$ git commit -m x && git push origin new"],
    "allow",
    "no commit yet",
    "",
  ],
  ["another branch is sent", ["! git branch old", UGLY, COMMIT, "$ git push origin old"], "allow", "unchecked", ""],
  [
    "the person's work breaks a test",
    ["! echo bad-wip > src/b.js", FINE, "$ git commit -m x src/a.js && git push"],
    "allow",
    "uncommitted changes may",
    "tf",
  ],
  [
    "the person's work hides no fault",
    ["! echo wip > src/b.js", UGLY, "$ git add src/a.js && git commit -m x && git push"],
    "block",
    "style",
    "tf",
  ],
  [
    "a new file is forgotten",
    ["edit src/c.js ugly", FINE, SHIP],
    "allow",
    /uncommitted changes may.*c\.js are not committed/,
    "tf",
  ],
  [
    "the line mends the files",
    [UGLY, `$ sed -i s/ugly/fine/ src/a.js && ${SHIP.slice(2)}`, "say Done."],
    "allow",
    "",
    "tf",
  ],
  [
    "the line spoils the files",
    [`$ echo ugly > src/a.js && ${SHIP.slice(2)}`, "say Done."],
    "block",
    "on what was pushed",
    "tf",
  ],
  ["a commit hook may format", ["! touch .git/hooks/pre-commit", UGLY, SHIP], "allow", "", "t"],
])("%s", expectOf());

test.each<Row>([
  [
    "after a baseline, in a worktree",
    ["baseline", "worktree", UGLY, TEST, SHIP],
    "block",
    /^(?!.*`sh test\.sh` failed).*style/s,
    "ttff",
  ],
  ["seen by the agent before its edit", [TEST, FINE, TEST, COMMIT, PUSH], "allow", "already failing", "ttf"],
  ["and another takes its place", ["baseline", "edit src/b.js bad-new", SHIP], "block", "not ok 1 - new", "ttff"],
])("a test was red before: %s", expectOf(RED_BEFORE));

test.each([
  [{ run: "sleep 9", timeoutSeconds: 1 }, "allow", "timed out"],
  [{ run: "no-such-program" }, "allow", "could not be run"],
  [{ run: "node -e \"require('not-installed')\"" }, "allow", "could not be run"],
  [{ run: "false", cwd: "gone" }, "allow", "folder not found"],
  [{ run: "echo $WORD; ls; false", cwd: "src", env: { WORD: "hello" } }, "block", /hello\na\.js/],
])("%j leads to %s", async (check, action, said) => {
  await expectOf({}, [{ ...check, at: "push" }])("", [FINE, SHIP], action, said, "");
});
