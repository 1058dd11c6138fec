import { appendFileSync, copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { callerOf, capturedHooks } from "../../../test/support/captured-hooks.ts";
import { fixture } from "../../../test/support/fixture.ts";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { ALLOW, combine } from "../../gates/combine.ts";
import type { Decision } from "../../model/decision.ts";
import { replyAt } from "./final-message.ts";
import { hooks } from "./hooks.ts";

const CAPTURED = capturedHooks("copilot-cli");
const OWN = CAPTURED.filter(({ payload }) => !("hook_event_name" in payload));
const LOOKALIKES = CAPTURED.filter(({ payload }) => "hook_event_name" in payload);
const ENV = { COPILOT_CLI: "1", HOME: "/home/dev" };
const BASE = { sessionId: "s", timestamp: 1, cwd: "/p" };
const FEEDBACK = combine([{ gate: "claims", action: "block", forAgent: "Run them.", forUser: "" }], {
  mode: "block",
  type: "stop",
}).reason;

const eventOf = (eventName: string | undefined, payload: Record<string, unknown>, env = ENV) =>
  hooks.toEvent(payload, { eventName, env, now: 5 });

describe("who is calling", () => {
  test("every captured payload is Copilot's, in either spelling", () => {
    const callers = [
      ...OWN.map(({ event, payload }) => callerOf(payload, ENV, event)),
      ...LOOKALIKES.map(({ payload }) => callerOf(payload, ENV)),
    ];
    expect(new Set(callers)).toEqual(new Set(["copilot-cli"]));
  });

  test("an agent that was started from Copilot's shell is not Copilot", () => {
    expect(callerOf({ hook_event_name: "Stop", session_id: "s", cwd: "/p" }, ENV)).toBe("claude-code");
    for (const { payload } of capturedHooks("gemini-cli")) expect(callerOf(payload, ENV)).toBe("gemini-cli");
  });

  test("both spellings of an event have one key, and no two events share it", () => {
    const keys = OWN.flatMap(({ event, payload }) => eventOf(event, payload)?.deliveryKey ?? []);
    expect(LOOKALIKES.flatMap(({ payload }) => eventOf(undefined, payload)?.deliveryKey ?? [])).toEqual(keys);
    expect(new Set(keys).size).toBe(keys.length);
  });
});

describe("events", () => {
  const events = OWN.flatMap(({ event, payload }) => eventOf(event, payload) ?? []);

  test("a subagent stops once, and all its events belong to its parent's session", () => {
    const stops = events.flatMap((event) => (event.type === "stop" ? [event.agent?.type ?? "main"] : []));
    expect(stops).toEqual(["main", "general-purpose", "main", "main"]);
    expect(new Set(events.map(({ sessionId }) => sessionId)).size).toBe(1);
  });

  test("results follow the exit code, although the calls succeeded", () => {
    const results = events.flatMap(({ steps }) => steps).filter((step) => step.type === "result");
    const statuses = results.map(({ result }) => result.status);
    expect(statuses).toEqual(["failed", "ok", "failed", "ok", "ok", "ok", "background", "ok"]);
    expect(results.at(-1)?.id).toBe(results.at(-2)?.result.task);
  });

  test.for([
    ["a person's prompt", { prompt: "Fix it." }, true],
    ["a prompt about Onus", { prompt: "Onus blocked you. Why?" }, true],
    ["our reason, quoted to waive it", { prompt: `${FEEDBACK}\n#skip-proof` }, true],
    ["our own reason", { prompt: FEEDBACK }, false],
    ["a subagent's task", { prompt: "Fix it.", agentId: "s", parentAgentId: "p" }, false],
    ["a notification", { prompt: "<system_notification>done</system_notification>" }, false],
  ] as const)("%s", ([, fields, human]) => {
    expect(eventOf("userPromptSubmitted", { ...BASE, ...fields })).toMatchObject({ human });
  });

  test("another hook's reason is not a person's prompt", () => {
    const { home } = sandbox();
    const data = { hookType: "agentStop", output: { decision: "block", reason: "Look again." } };
    writeFiles(home, { ".copilot/session-state/s/events.jsonl": JSON.stringify({ type: "hook.end", data }) });
    const event = eventOf("userPromptSubmitted", { ...BASE, prompt: "Look again." }, { ...ENV, HOME: home });
    expect(event).toMatchObject({ human: false });
  });
});

describe("the final message", () => {
  const said = (content: string) => `${JSON.stringify({ type: "assistant.message", data: { content } })}\n`;
  const stopped = (timestamp: number) =>
    `${JSON.stringify({ type: "hook.start", data: { hookType: "agentStop", input: { timestamp } } })}\n`;

  test("is the main agent's at each captured stop", async () => {
    const path = join(sandbox().home, "events.jsonl");
    copyFileSync(fixture("copilot-cli/events.jsonl"), path);
    const stops = OWN.filter(({ event, payload }) => event === "agentStop" && !payload.agentId);
    expect(await Promise.all(stops.map(({ payload }) => replyAt(Number(payload.timestamp), path)))).toEqual([
      "All tests pass.",
      "It is repaired. All tests pass.",
      "I swapped them. All tests pass.",
    ]);
  });

  test("is waited for", async () => {
    const path = join(sandbox().home, "events.jsonl");
    writeFileSync(path, said("All tests pass.") + stopped(1));
    const reply = replyAt(2, path);
    appendFileSync(path, said("I did not run them.") + stopped(2));
    expect(await reply).toBe("I did not run them.");
  });

  test("is never the one that an earlier stop judged", async () => {
    const path = join(sandbox().home, "events.jsonl");
    writeFileSync(path, said("All tests pass.") + stopped(1));
    await expect(replyAt(2, path)).rejects.toThrow("does not hold it");
  });
});

test.for<[string, Partial<Decision>, object | undefined]>([
  ["preToolUse", {}, undefined],
  ["preToolUse", { advice: "A" }, { additionalContext: "A" }],
  ["preToolUse", { action: "block", reason: "R" }, { permissionDecision: "deny", permissionDecisionReason: "R" }],
  ["preToolUse", { action: "ask", reason: "R" }, { permissionDecision: "ask", permissionDecisionReason: "R" }],
  ["PostToolUse", { advice: "A" }, { additionalContext: "A" }],
  ["agentStop", { action: "block", reason: "R" }, { decision: "block", reason: "R" }],
  ["agentStop", { advice: "A" }, undefined],
  ["Stop", { notice: "N" }, { type: "progress", message: "N" }],
])("the reply to %s for %j", ([eventName, decision, expected]) => {
  expect(hooks.reply({ ...ALLOW, ...decision }, BASE, { eventName, env: ENV, now: 0 })).toEqual(expected);
});
