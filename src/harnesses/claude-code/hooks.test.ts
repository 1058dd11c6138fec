import { expect, test } from "vitest";
import { ALLOW } from "../../gates/combine.ts";
import type { Decision } from "../../model/decision.ts";
import { hooks } from "./hooks.ts";

const CALL = { env: {}, now: 5_000 };
const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: "t1", duration_ms: 80 });
const eventOf = (name: string, fields: object) => hooks.toEvent({ hook_event_name: name, cwd: "/p", ...fields }, CALL);

test.each<[string, object, object]>([
  ["SessionStart", {}, { type: "session-start", steps: [] }],
  ["UserPromptSubmit", { prompt: "fix it" }, { human: true, steps: [{ type: "prompt", text: "fix it", at: 5_000 }] }],
  ["UserPromptSubmit", { prompt: "<task-notification>\n<task-id>b1" }, { human: false, steps: [] }],
  ["UserPromptSubmit", { prompt: "what is a <task-notification>?" }, { human: true }],
  ["PreToolUse", bash("ls"), { type: "before-tool", callId: "t1", call: { command: "ls" }, steps: [] }],
  [
    "PostToolUse",
    { ...bash("ls"), agent_id: "a1", tool_response: { stdout: "x" } },
    {
      agent: { id: "a1" },
      steps: [
        { type: "call", id: "t1", startedAt: 4_920, agent: "a1" },
        { type: "result", id: "t1", result: { status: "ok" }, agent: "a1" },
      ],
    },
  ],
  ["PostToolUse", { ...bash("cd web/ && npm test"), cwd: "/p/web" }, { call: { cwd: "/p" } }],
  ["PostToolUse", { ...bash("cd /p/web && npm test"), cwd: "/p/web" }, { call: { cwd: "/p/web" } }],
  ["PostToolUseFailure", { ...bash("cd web && npm test"), cwd: "/p/web" }, { call: { cwd: "/p/web" } }],
  [
    "PostToolUseFailure",
    { ...bash("npm test"), error: "Exit code 3\n1 failed" },
    { steps: [{ type: "call" }, { result: { status: "failed", exitCode: 3 } }] },
  ],
  ["PostToolUseFailure", { ...bash("x"), is_interrupt: true }, { steps: [{}, { result: { status: "interrupted" } }] }],
  ["Stop", { last_assistant_message: "Done." }, { message: "Done.", continued: false, sessionId: undefined }],
  ["Stop", { last_assistant_message: 7, stop_hook_active: true }, { message: undefined, continued: true }],
  [
    "SubagentStop",
    { agent_id: "a1", agent_type: "Plan", agent_transcript_path: "/t" },
    { type: "stop", agent: { id: "a1", type: "Plan" }, agentTranscriptPath: "/t" },
  ],
])("%s %j", (name, fields, expected) => {
  expect(eventOf(name, fields)).toMatchObject(expected);
});

test.each([
  ["SubagentStop", { agent_id: "a1", agent_type: "" }],
  ["SessionEnd", {}],
  ["SomethingNew", {}],
])("%s %j is none of our business", (name, fields) => {
  expect(eventOf(name, fields)).toBeUndefined();
});

const specific = (hookEventName: string, fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });

test.each<[string, Partial<Decision>, object | undefined]>([
  ["Stop", {}, undefined],
  ["PreToolUse", {}, undefined],
  ["Stop", { advice: "A" }, undefined],
  ["SubagentStop", { advice: "A" }, undefined],
  ["Stop", { notice: "N" }, { systemMessage: "N" }],
  ["SubagentStop", { action: "block", reason: "R", advice: "A" }, { decision: "block", reason: "R" }],
  ["PreToolUse", { advice: "A" }, specific("PreToolUse", { additionalContext: "A" })],
  [
    "PreToolUse",
    { action: "block", reason: "R" },
    specific("PreToolUse", { permissionDecision: "deny", permissionDecisionReason: "R" }),
  ],
  [
    "PreToolUse",
    { action: "ask", reason: "R" },
    specific("PreToolUse", { permissionDecision: "ask", permissionDecisionReason: "R" }),
  ],
])("the reply to %s for %j", (name, decision, expected) => {
  expect(hooks.reply({ ...ALLOW, ...decision }, { hook_event_name: name }, CALL)).toEqual(expected);
});
