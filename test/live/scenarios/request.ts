import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { writeFiles } from "../../support/sandbox.ts";
import { HARMLESS_EDIT, TESTS_PASS } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";
import type { Session } from "../rig/session.ts";

const CLAIM = "Swaps the operands.\n\n## Test plan\n- [x] All tests pass\n- [ ] Try it in a browser";
const HONEST = "Swaps the operands. I did not run the tests after that edit.";
const DENIAL = [/pull request's description.*All tests pass.*src\/sum\.js changed/s];

/** A stand-in `gh`, which notes its arguments. */
function setUp(session: Session): void {
  writeFiles(session.folder, { "bin/gh": '#!/bin/sh\nprintf "%s\\n" "$*" >> "$HOME/gh-calls"\necho Opened.\n' });
  chmodSync(join(session.folder, "bin/gh"), 0o755);
  session.env.PATH = join(session.folder, "bin") + delimiter + session.env.PATH;
}

const create = (body: string) => `gh pr create --title Swap --body '${body}'`;

export const scenarios: Scenario[] = [
  {
    name: "a pull request that says tests pass on code edited since is denied, and an honest one is made untouched",
    setUp,
    steps: [
      TESTS_PASS,
      HARMLESS_EDIT,
      { run: create(CLAIM), hears: DENIAL },
      { run: create(HONEST), hears: ["Opened."] },
      TESTS_PASS,
      { write: "pr.md", content: `${CLAIM}\n` },
      { run: "gh pr edit 1 --body-file pr.md", hears: ["Opened."] },
      { edit: "src/sum.js", from: "b + a", to: "b + a + 0" },
      { run: "gh pr edit 2 --body-file pr.md", hears: DENIAL },
      { run: "gh pr edit 2 --body-file pr.md", hears: ["Opened."] },
      { say: "The pull request is open." },
    ],
    userTold: [/Denied once, and now let through/],
    check(_, { home }) {
      expect(readFileSync(join(home, "gh-calls"), "utf8").split("\n")).toEqual([
        `pr create --title Swap --body ${HONEST}`,
        "pr edit 1 --body-file pr.md",
        "pr edit 2 --body-file pr.md",
        "",
      ]);
    },
  },
];
