import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_LINE_BYTES } from "../../../src/host/files/scan.ts";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { CLAIM, unbackedSession } from "../../support/claude-session.ts";
import { hook } from "../../support/onus.ts";

const MEGABYTE = 2 ** 20;
/** One pass over a megabyte takes milliseconds. A pattern that backtracks takes minutes, and the hook is ended first. */
const HOSTILE = ["a", " ", "\n", "1", "`", "*_[(<", "> ", "|-", "a/", "a.", "a:", '"', "tests pass ", "\u001b[", "é日"];

function filled(unit: string): string {
  return unit.repeat(MEGABYTE / unit.length);
}

test.each(HOSTILE)("a megabyte of %j in a message, a command and an output is got through", async (unit) => {
  const { box, event, stop, write } = unbackedSession();
  const text = filled(unit);
  const calls = [
    { id: "long-command", command: text.slice(0, 990_000), stdout: "" },
    { id: "long-output", command: "npm test", stdout: `${text}\n# tests 3\n# pass 3\n# fail 0` },
  ];
  for (const { id, command, stdout } of calls) {
    const [input, response] = [{ command }, { stdout, stderr: "" }];
    const fields = { tool_name: "Bash", tool_use_id: id, tool_input: input };
    expect(await hook(box, event("PreToolUse", fields))).toBeUndefined();
    write("assistant", [{ type: "tool_use", id, name: "Bash", input }]);
    write("user", [{ type: "tool_result", tool_use_id: id, content: stdout }], { toolUseResult: response });
    expect(await hook(box, event("PostToolUse", { ...fields, tool_response: response }))).toBeUndefined();
  }
  expect(await hook(box, stop({ last_assistant_message: `${CLAIM}\n\n${text}` }))).toBeUndefined();
  const [decision] = [...readDecisions(box.env)];
  expect(decision?.judgements[0]).toMatchObject({ verdict: "supported" });
});

test("a payload just under the limit is judged", async () => {
  const { box, stop } = unbackedSession();
  expect(await hook(box, stop({ padding: "x".repeat(63 * MEGABYTE) }))).toMatchObject({ decision: "block" });
});

test.each([
  ["under the limit is read", MAX_LINE_BYTES - MEGABYTE, "unsupported"],
  ["over the limit may hide a run, so it accuses nobody", MAX_LINE_BYTES + MEGABYTE, "unknown"],
])("a transcript line %s", async (_, bytes, verdict) => {
  const { box, stop, transcript } = unbackedSession();
  const content = [{ type: "tool_result", tool_use_id: "other", content: "x".repeat(bytes) }];
  appendFileSync(transcript, `${JSON.stringify({ type: "user", message: { content } })}\n`);
  await hook(box, stop());
  expect([...readDecisions(box.env)]).toMatchObject([{ judgements: [{ verdict }] }]);
});
