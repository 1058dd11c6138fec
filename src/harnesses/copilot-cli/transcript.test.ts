import { expect, test } from "vitest";
import { audited } from "../../../test/support/captured-hooks.ts";
import { fixture } from "../../../test/support/fixture.ts";
import type { Step } from "../../model/step.ts";
import { shellResult, toCall } from "./tools.ts";
import { events } from "./transcript.ts";

const PATCH = "*** Begin Patch\n*** Update File: a.js\n@@\n-one\n+two\n*** End Patch";
const CHANGE = { kind: "edit", edits: [{ path: "/p/a.js", action: "update", before: "one", after: "two" }] };
const RUNNING = "<command with shellId: 7 is still running after 30 seconds. The command is still running.>";

type Line = [type: string, data: object];

function stepsOf(...lines: Line[]): Step[] {
  const state = events.initialState();
  return lines.flatMap(([type, data]) => events.read({ type, data }, state));
}

const used = (toolCallId: string, toolName: string, input: object, content: string): Line[] => [
  ["tool.execution_start", { toolCallId, toolName, arguments: input }],
  ["tool.execution_complete", { toolCallId, success: true, result: { content } }],
];

test("the captured session has one unbacked claim, and a subagent and a background run that back theirs", async () => {
  expect(await audited(fixture("copilot-cli/events.jsonl"))).toMatchObject({
    sessions: 1,
    stops: 4,
    claims: { unsupported: 1, unknown: 0 },
    reasons: ["failed_exit"],
  });
});

test.for<[string, unknown, object | undefined]>([
  ["apply_patch", PATCH, CHANGE],
  ["apply_patch", { input: PATCH }, CHANGE],
  ["Edit", PATCH, CHANGE],
  ["str_replace_editor", { command: "str_replace", path: "a.js", old_str: "one", new_str: "two" }, CHANGE],
  ["str_replace_editor", { command: "view", path: "a.js" }, { kind: "read", path: "/p/a.js" }],
  ["powershell", '{"command":"npm test"}', { kind: "shell", command: "npm test", cwd: "/p", dialect: "powershell" }],
  ["browser-navigate", { url: "x" }, { kind: "tool", name: "browser-navigate", input: '{"url":"x"}' }],
  ["report_intent", { intent: "Testing" }, undefined],
  ["edit", null, undefined],
])("the call %s %j", ([name, input, call]) => {
  expect(toCall(name, input, "/p")).toEqual(call);
});

test.for<[string, object]>([
  ["ok\n<shellId: 1 completed with exit code 0>", { status: "ok", output: "ok" }],
  ["<shellId: 1 completed with exit code 0>\n<shellId: 2 completed with exit code 3>", { exitCode: 3 }],
  ["no\n<exited with exit code 1>", { status: "failed", output: "no" }],
  [`so far\n${RUNNING}`, { status: "background", task: "shell 7" }],
  ["<command started in detached background with shellId: web>", { status: "background", task: "shell web" }],
  ["<command with id: 7 stopped>", { status: "interrupted" }],
  [
    "Output too large to read at once (27 KB). Saved to: /t/o.txt\n<exited with exit code 0>",
    { outputFile: "/t/o.txt" },
  ],
  ["something else", { status: "unknown" }],
])("the shell result %j", ([text, result]) => {
  expect(shellResult(text)).toMatchObject(result);
});

test("what a hook appended does not hide the exit code", () => {
  const text =
    'no\n<exited with exit code 1>\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nHi';
  expect(stepsOf(...used("a", "bash", { command: "make" }, text))[1]).toMatchObject({ result: { exitCode: 1 } });
});

test.for<[string, Line[], object]>([
  ["never read", [], { status: "ok" }],
  ["read", used("b", "read_bash", { shellId: "7" }, "2 passed\n<exited with exit code 0>"), { output: "2 passed" }],
  ["stopped", used("b", "stop_bash", { shellId: "7" }, "<command with id: 7 stopped>"), { status: "ok" }],
])("a shell that is announced as ended and then %s has one result", ([, later, result]) => {
  const steps = stepsOf(
    ...used("a", "bash", { command: "npm test" }, RUNNING),
    ["system.notification", { kind: { type: "shell_completed", shellId: "7", exitCode: 0 } }],
    ...later,
    ["assistant.message", { content: "Done." }],
  );
  expect(steps.filter((step) => step.type === "result" && step.id === "shell 7")).toMatchObject([{ result }]);
});

test.for<[string, Line[], object[]]>([
  [
    "text before a tool of no interest",
    [["assistant.message", { content: "Tests pass.", toolRequests: [{ name: "report_intent" }] }]],
    [{ type: "message" }, { kind: "step" }],
  ],
  [
    "autopilot's summary",
    [["assistant.message", { toolRequests: [{ name: "task_complete", arguments: { summary: "Done." } }] }]],
    [{ type: "message", text: "Done." }],
  ],
  [
    "a hook's reason",
    [
      ["hook.end", { hookType: "agentStop", output: { decision: "block", reason: "Again." } }],
      ["user.message", { content: "Again." }],
      ["user.message", { content: "Again." }],
    ],
    [{ kind: "feedback" }, { type: "prompt" }],
  ],
  ["a skill's text", [["user.message", { content: "#skip-proof", source: "skill-pdf" }]], []],
  [
    "a denied call",
    [
      ["tool.execution_start", { toolCallId: "a", toolName: "bash", arguments: { command: "make" } }],
      ["tool.execution_complete", { toolCallId: "a", success: false, error: { code: "denied" } }],
    ],
    [{ type: "call" }, { result: { status: "denied" } }],
  ],
])("%s", ([, lines, steps]) => {
  expect(stepsOf(...lines)).toMatchObject(steps);
});
