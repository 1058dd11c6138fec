import { expect, test } from "vitest";
import { sandbox } from "../../../test/support/sandbox.ts";
import { notePrompt, noteRelease, type StopMark, takeBlock } from "./block-counts.ts";

type Happening = Partial<StopMark> | number | "release";

const FIRST = { promptAt: 1_000, turnId: "a", transcriptBytes: 10 };

// With a cap of one. A number is a prompt hook at that time; the answer is whether the last stop may be blocked.
test.each<[string, Happening[], boolean]>([
  ["the first stop", [{}], true],
  ["the first stop after another tool's block", [{ continued: true }], true],
  ["a prompt hook", [{}, 60_000, {}], true],
  ["another agent", [{}, { agent: "sub" }], true],
  ["a later prompt in the record", [FIRST, { ...FIRST, promptAt: 2_000 }], true],
  ["a prompt whose hook was missed", [1_000, FIRST, { ...FIRST, promptAt: 60_000 }], true],
  ["a new turn id and no record", [{ turnId: "a" }, { turnId: "b" }], true],
  ["a new turn id before the transcript shows it", [FIRST, { ...FIRST, turnId: "b" }], true],
  ["a fresh stop after a release, with nothing else to go by", [{}, "release", {}], true],
  ["the same turn", [FIRST, FIRST], false],
  ["a flag that was wrongly cleared", [{}, {}], false],
  ["a notification's turn id, with prompt hooks", [1_000, FIRST, "release", { ...FIRST, turnId: "b" }], false],
  ["a notification's turn id, without", [FIRST, "release", { ...FIRST, turnId: "b", transcriptBytes: 20 }], false],
  ["a new turn id on a continued stop", [{ turnId: "a" }, { turnId: "b", continued: true }], false],
  ["one prompt, stamped by hook and transcript", [1_000, FIRST, { ...FIRST, promptAt: 1_040 }], false],
  ["a release within a known turn", [FIRST, "release", FIRST], false],
  ["a record that lost its prompt", [FIRST, { ...FIRST, promptAt: undefined }], false],
  ["a prompt stamped in the future", [{ promptAt: 9e15 }, { promptAt: 9e15 }], false],
])("%s", (_, happenings, expected) => {
  const { state } = sandbox();
  const answers = happenings.map((happening) => {
    if (happening === "release") return noteRelease(state, "");
    if (typeof happening === "number") return notePrompt(state, happening, false);
    return takeBlock(state, { agent: "", continued: false, ...happening }, 1);
  });
  expect(answers.at(-1)).toBe(expected);
});
