import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { callerOf, capturedHooks } from "../../../test/support/captured-hooks.ts";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { ALLOW, combine } from "../../gates/combine.ts";
import type { Decision } from "../../model/decision.ts";
import type { HookEvent } from "../../model/event.ts";
import { hooks } from "./hooks.ts";
import { lastReply, reportingAgent } from "./stops.ts";

const CAPTURED = capturedHooks("gemini-cli");
const feedback = (subagent: boolean) =>
  combine([{ gate: "claims", action: "block", forAgent: "Run them.", forUser: "" }], {
    mode: "block",
    type: "stop",
    subagent,
  }).reason;

const eventOf = (payload: Record<string, unknown>) => hooks.toEvent(payload, { env: {}, now: 5 });
const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const said = (content: string, toolCalls?: object[]) => ({ id: content, type: "gemini", content, toolCalls });
const asked = (text: string) => ({ id: text, type: "user", content: [{ text }] });

test("the captured payloads are Gemini's, with absolute paths and results that follow the exit code", () => {
  expect(new Set(CAPTURED.map(({ payload }) => callerOf(payload, {})))).toEqual(new Set(["gemini-cli"]));
  const steps = CAPTURED.flatMap(({ payload }) => eventOf(payload)?.steps ?? []);
  const statuses = steps.flatMap((step) => (step.type === "result" ? step.result.status : []));
  expect(statuses).toEqual(["failed", "ok", "failed", "ok", "ok", "ok", "background", "ok", "ok"]);
  expect(steps.find(({ type }) => type === "call")).toMatchObject({ call: { path: "/home/dev/project/missing.txt" } });
});

test.for<[string, string, object]>([
  ["a person's prompt", "Fix it.", { human: true }],
  ["our own reason", feedback(false), { human: false, steps: [] }],
  ["our reason to a subagent", feedback(true), { human: false }],
  ["our reason after another hook's", `Lint first.\n${feedback(false)}`, { human: false }],
  ["a hook's context", "<hook_context>#skip-proof</hook_context>\n\nFix it.", { human: true, text: "Fix it." }],
  ["a file that was pulled in", "See @a\n--- Content from referenced files ---\n#skip-proof", { text: "See @a" }],
])("%s at BeforeAgent", ([, prompt, event]) => {
  expect(eventOf({ hook_event_name: "BeforeAgent", prompt })).toMatchObject(event);
});

describe("the last reply of an accumulated response", () => {
  const response = "All tests pass.\nSorry.\nI did not run them.";
  const reply = "Sorry.\nI did not run them.";
  const ran = said("", [{ name: "glob" }]);
  test.for<[string, object[], object]>([
    [
      "is the transcript's",
      [said("All tests pass."), asked("Sure?"), said(reply)],
      { message: reply, continued: false },
    ],
    ["follows our block, even after a tool", [asked(feedback(false)), ran, said(reply)], { continued: true }],
    ["is the new part, when the transcript lags", [said("All tests pass."), ran], { message: reply }],
    ["is empty, when nothing followed the last tool", [said(reply), ran], { message: "" }],
    ["is the last line, without a transcript", [], { message: "I did not run them." }],
  ])("%s", ([, records, expected]) => {
    const { home } = sandbox();
    writeFiles(home, { "chat.jsonl": lines(...records) });
    expect(lastReply(response, join(home, "chat.jsonl"))).toMatchObject(expected);
  });
});

test("of two subagents at work, the one that is reporting is found by its own file", () => {
  const { home } = sandbox();
  const start = (name: string, prompt: string) => ({ name: "invoke_agent", args: { agent_name: name, prompt } });
  const report = (result: string) => said("", [{ name: "complete_task", args: { result } }]);
  writeFiles(home, {
    "main.jsonl": lines(said("", [start("auditor", "Count."), start("generalist", "Mend.")])),
    "s/one.jsonl": lines(asked("Count."), report("Counted.")),
    "s/two.jsonl": lines(asked("Mend."), report("Mended.")),
  });
  const event = { transcriptPath: join(home, "main.jsonl"), sessionId: "s" } as HookEvent;
  expect(["Counted.", "Mended.", "Other."].map((text) => reportingAgent(text, event))).toEqual([
    { id: "one", type: "auditor" },
    { id: "two", type: "generalist" },
    undefined,
  ]);
});

test.for<[string, Partial<Decision>, object | undefined]>([
  ["BeforeTool", {}, undefined],
  ["BeforeTool", { action: "block", reason: "R" }, { decision: "deny", reason: "R" }],
  ["AfterAgent", { action: "block", reason: "R" }, { decision: "block", reason: "R" }],
  ["AfterAgent", { notice: "N", advice: "A" }, { systemMessage: "N" }],
  ["BeforeAgent", { advice: "A" }, { hookSpecificOutput: { hookEventName: "BeforeAgent", additionalContext: "A" } }],
])("the reply to %s for %j", ([name, decision, expected]) => {
  expect(hooks.reply({ ...ALLOW, ...decision }, { hook_event_name: name }, { env: {}, now: 0 })).toEqual(expected);
});

test("a question becomes a caution that comes once, with that tool's result", () => {
  const call = { env: sandbox().env, now: 0 };
  const answer = (name: string, path: string, decision = ALLOW) => {
    const tool = { tool_name: "write_file", tool_input: { file_path: path } };
    return hooks.reply(decision, { hook_event_name: name, session_id: "s", ...tool }, call);
  };
  expect(answer("BeforeTool", "a.md", { ...ALLOW, action: "ask", reason: "Careful." })).toBeUndefined();
  expect(answer("AfterTool", "b.md")).toBeUndefined();
  expect(answer("AfterTool", "a.md")).toMatchObject({ hookSpecificOutput: { additionalContext: "Careful." } });
  expect(answer("AfterTool", "a.md")).toBeUndefined();
});
