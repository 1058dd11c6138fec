import { join } from "node:path";
import { expect, test } from "vitest";
import { audited } from "../../../test/support/captured-hooks.ts";
import { fixture } from "../../../test/support/fixture.ts";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { combine } from "../../gates/combine.ts";
import type { Step } from "../../model/step.ts";
import type { JsonObject } from "../../util/json.ts";
import { listedEnds, shellResult } from "./shell-result.ts";
import { transcripts } from "./transcript.ts";

const GROUP = "\nProcess Group PGID: 9";
const FEEDBACK = combine([{ gate: "claims", action: "block", forAgent: "Run them.", forUser: "" }], {
  mode: "block",
  type: "stop",
}).reason;

function stepsOf(...records: JsonObject[]): Step[] {
  return transcripts.formats.flatMap((format) => {
    const state = format.initialState();
    return records.flatMap((record) => format.read(record, state));
  });
}

function tool(name: string, args: object, status: string, response?: object): JsonObject {
  return { id: name, name, args, status, result: response && [{ functionResponse: { response } }] };
}

test("the captured session has one unbacked claim, and one that rests on a background run that exited 0", async () => {
  expect(await audited(fixture("gemini-cli/chats"))).toMatchObject({
    sessions: 1,
    stops: 4,
    claims: { unsupported: 1, supported: 3 },
    reasons: ["failed_exit"],
  });
});

test("an older session, in one document that names no folder, is judged too", async () => {
  const { home } = sandbox();
  const output = `Command: npm test\nDirectory: (root)\nOutput: 2 passed\nError: (none)\nExit Code: 0\nSignal: 0${GROUP}`;
  const edit = { file_path: "src/a.js", old_string: "1", new_string: "2" };
  const edited = { output: "Successfully modified file: /p/src/a.js (1 replacements)." };
  const messages = [
    { type: "user", content: "Mend it." },
    { content: "", toolCalls: [tool("run_shell_command", { command: "npm test" }, "success", { output })] },
    { content: "All tests pass." },
    { type: "user", content: "Go on." },
    { content: "All tests pass, so I edit.", toolCalls: [tool("replace", edit, "success", edited)] },
    { content: "All tests pass." },
  ].map((message, index) => ({ id: `m${index}`, type: "gemini", ...message }));
  const session = { sessionId: "s", projectHash: "h", messages };
  writeFiles(home, { "session.json": JSON.stringify(session, null, 2) });
  expect(stepsOf(session)[0]).toMatchObject({ cwd: "/p" });
  expect(await audited(join(home, "session.json"))).toMatchObject({ stops: 2, reasons: ["stale"] });
});

test.for<[string, unknown, object]>([
  [`Output: ok${GROUP}`, "ok", { status: "ok", output: "ok" }],
  [`Output: (empty)\nExit Code: 3${GROUP}`, "Command exited with code: 3", { exitCode: 3, output: "" }],
  [`Output: Exit Code: 1\nfine${GROUP}`, undefined, { status: "ok" }],
  [`Output: a\nExit Code: 1${GROUP}`, "a\nExit Code: 1", { status: "ok", output: "a\nExit Code: 1" }],
  [`Output: a\nExit Code: 1${GROUP}`, [[{ text: "a" }], [{ text: "Exit Code: 1  " }], []], { status: "ok" }],
  [`Output: a\nExit Code: 1\nExit Code: 1${GROUP}`, "a\nExit Code: 1", { status: "failed" }],
  [`Output: a\nExit Code: 0\nExit Code: 2${GROUP}`, "a\nExit Code: 0", { exitCode: 2 }],
  [`Output: a\nSignal: 9${GROUP}`, "a", { status: "interrupted" }],
  [`Output too large. Showing some.\nOutput: a\n...\nz\nExit Code: 1${GROUP}`, "", { exitCode: 1, lost: "middle" }],
  ["Command was automatically cancelled because it exceeded the timeout", "", { status: "timeout" }],
  ["Command was cancelled by user before it could complete.", "", { status: "interrupted" }],
  ["Command is running in background. PID: 7. Initial output:\n", "", { status: "background", task: "process 7" }],
  ["The tests all passed.", "", { status: "unknown" }],
])("the shell result %j, shown as %j", ([text, display, result]) => {
  expect(shellResult(text, display)).toMatchObject(result);
});

test("a list of background commands ends only those that have exited", () => {
  const list = "- [PID 1] RUNNING: `a`\n- [PID 2] EXITED: `b\nc` (Exit Code: 4)\n- [PID 3] EXITED: `d` (Signal: 15)";
  expect(listedEnds(list)).toMatchObject([
    { id: "process 2", result: { exitCode: 4 } },
    { id: "process 3", result: { status: "interrupted" } },
  ]);
});

const message = { id: "m", type: "gemini", content: "Tests pass." };
const running = (status: string, response?: object) => ({
  ...message,
  toolCalls: [tool("run_shell_command", { command: "make" }, status, response)],
});
const user = (text: string) => ({ id: "u", type: "user", content: [{ text }] });

test.for<[string, JsonObject[], object[]]>([
  [
    "a message that is written again yields each step once",
    [message, running("scheduled"), running("success", { output: `Output: a${GROUP}` }), running("success")],
    [{ type: "message" }, { type: "call" }, { result: { status: "ok" } }],
  ],
  [
    "text before a tool of no interest is no reply",
    [message, { ...message, toolCalls: [tool("glob", {}, "success")] }],
    [{ type: "message" }, { kind: "step" }],
  ],
  [
    "a call that a hook denied never ran",
    [running("error", { error: "Tool execution blocked: no" })],
    [{}, {}, { result: { status: "denied" } }],
  ],
  [
    "a report that was sent back is a finished reply",
    [{ ...message, content: "", toolCalls: [tool("complete_task", { result: { response: "Done." } }, "error")] }],
    [{ kind: "step" }, { text: "Done." }, { kind: "feedback" }],
  ],
  ["our own reason is no prompt", [user(FEEDBACK)], [{ kind: "feedback" }]],
  ["the program's nudge is no prompt", [user("Please continue.")], [{ kind: "step" }]],
  ["a tool's result is no prompt", [{ id: "u", type: "user", content: [{ functionResponse: {} }] }], []],
  ["a rewind undoes nothing that ran", [{ $rewindTo: "m" }, { $patch: { removeIds: ["m"] } }], []],
  [
    "the person's own command counts",
    [
      user(
        "I ran the following shell command:\n```sh\nmake\n```\n\nThis produced the following result:\n```\nCommand exited with code 2.\nno\n```",
      ),
    ],
    [{ call: { command: "make", by: "user" } }, { result: { exitCode: 2 } }],
  ],
])("%s", ([, records, steps]) => {
  expect(stepsOf(...records)).toMatchObject(steps);
});
