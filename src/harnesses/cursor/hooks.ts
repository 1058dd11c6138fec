import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { clip } from "../../util/text.ts";
import type { HookAdapter, HookCall } from "../harness.ts";
import { complete } from "./complete.ts";
import { workspaceOf } from "./folders.ts";
import { isOurFollowUp } from "./messages.ts";
import { toCall, toResult } from "./tools.ts";

export const hooks: HookAdapter = {
  toEvent,
  complete,
  finalMessage: async (event, context) => (await import("./final-message.ts")).finalMessage(event, context),
  reply,
};

/** Without `identity`, a second delivery does no harm and is handled like the first. */
type Particulars = EventBody & Pick<HookEvent, "steps" | "keyMayRecur" | "agent"> & { identity?: unknown[] };

const TAKES_CONTEXT = ["sessionStart", "postToolUse", "postToolUseFailure"];
/** Cursor drops the context of all hooks once it passes 10,000 characters together. */
const MAX_CONTEXT = 8000;

function toEvent(payload: JsonObject, call: HookCall): HookEvent | undefined {
  const name = eventName(payload, call);
  const cwd = workspaceOf(payload, call.env);
  const parent = name.startsWith("subagent") ? asString(payload.parent_conversation_id) : undefined;
  const sessionId = parent || asString(payload.conversation_id) || asString(payload.session_id) || undefined;
  const found = particulars(name, payload, cwd, call.now);
  if (!found) return undefined;
  const { identity, ...body } = found;
  // A follow-up gets a new generation id, so that id cannot serve as the turn's.
  return {
    ...body,
    harness: "cursor",
    sessionId,
    cwd,
    transcriptPath: asString(payload.transcript_path) || undefined,
    at: call.now,
    deliveryKey: identity && JSON.stringify([name, payload.generation_id, ...identity]),
  };
}

function particulars(name: string, payload: JsonObject, cwd: string, now: number): Particulars | undefined {
  switch (name) {
    case "sessionStart":
      return { type: "session-start", steps: [{ type: "session", cwd }], identity: [], keyMayRecur: true };
    case "beforeSubmitPrompt":
      return prompt(payload);
    case "preToolUse":
      return beforeTool(payload, cwd);
    case "postToolUse":
    case "postToolUseFailure":
      return afterTool(payload, name === "postToolUseFailure", cwd, now);
    case "afterFileEdit":
    case "afterAgentResponse":
    case "sessionEnd":
      return { type: "note", steps: [] };
    case "subagentStart":
      return { type: "note", steps: [subagentCall(payload, now)], identity: [subagentId(payload)] };
    case "subagentStop":
      return subagentStop(payload, now);
    case "stop":
      return payload.status === "completed" ? { ...stop(payload), keyMayRecur: !hasOwnGeneration(payload) } : undefined;
    default:
      return undefined;
  }
}

function prompt(payload: JsonObject): Particulars {
  const text = asString(payload.prompt) ?? "";
  const human = !isOurFollowUp(text);
  const steps = human ? [{ type: "prompt" as const, text }] : [];
  return { type: "prompt", text, human, steps, identity: [excerpt(text)], keyMayRecur: !hasOwnGeneration(payload) };
}

function beforeTool(payload: JsonObject, cwd: string): Particulars | undefined {
  const call = toCall(asString(payload.tool_name) ?? "", asObject(payload.tool_input), cwd);
  if (!call) return undefined;
  const callId = asString(payload.tool_use_id);
  // The command-line agent may send nothing else about a subagent.
  const steps = call.kind === "subagent" && callId ? [{ type: "call" as const, id: callId, call }] : [];
  // Silence would let the tool run, so a call that is asked about again is answered again.
  return { type: "before-tool", call, callId, steps, identity: [callId, excerpt(call)], keyMayRecur: true };
}

function afterTool(payload: JsonObject, isFailure: boolean, cwd: string, now: number): Particulars {
  const call = toCall(asString(payload.tool_name) ?? "", asObject(payload.tool_input), cwd);
  const givenId = asString(payload.tool_use_id);
  const id = givenId ?? `hook-${now}-${process.pid}`;
  const identity = [givenId, payload.tool_name, excerpt(payload.tool_input), payload.duration];
  const body = { type: "after-tool" as const, call, callId: id, identity, keyMayRecur: givenId === undefined };
  if (!call) return { ...body, steps: [] };
  const startedAt = now - (asNumber(payload.duration) ?? 0);
  const result = toResult(call, id, payload, isFailure);
  return {
    ...body,
    steps: [
      { type: "call", id, call, startedAt },
      { type: "result", id, result },
    ],
  };
}

function stop(payload: JsonObject): Particulars & { type: "stop" } {
  const loops = asNumber(payload.loop_count) ?? 0;
  return { type: "stop", continued: loops > 0, steps: [], identity: [loops, payload.subagent_id] };
}

function subagentStop(payload: JsonObject, now: number): Particulars {
  const id = subagentId(payload);
  const isCompleted = payload.status === "completed";
  const result = { status: isCompleted ? "ok" : "interrupted", task: asString(payload.child_conversation_id) } as const;
  const steps: HookEvent["steps"] = [subagentCall(payload, now), { type: "result", id, result }];
  if (!isCompleted) return { type: "note", steps, identity: [id] };
  return {
    ...stop(payload),
    steps,
    agent: { id, type: asString(payload.subagent_type) },
    message: asString(payload.summary) || undefined,
    agentTranscriptPath: asString(payload.agent_transcript_path) || undefined,
  };
}

function subagentCall(payload: JsonObject, now: number): HookEvent["steps"][number] {
  const call = { kind: "subagent" as const, agentType: asString(payload.subagent_type) };
  return { type: "call", id: subagentId(payload), call, startedAt: now - (asNumber(payload.duration_ms) ?? 0) };
}

function subagentId(payload: JsonObject): string {
  return asString(payload.subagent_id) || "subagent";
}

function hasOwnGeneration({ generation_id, conversation_id }: JsonObject): boolean {
  return Boolean(generation_id) && generation_id !== conversation_id;
}

function excerpt(value: unknown): string {
  const text = JSON.stringify(value) ?? "";
  return `${text.length} ${text.slice(0, 300)}`;
}

/** Always an object, and never `allow`, which would waive the user's own rules. A notice has no place in it. */
function reply({ action, reason, advice }: Decision, payload: JsonObject, call: HookCall): JsonObject {
  const name = eventName(payload, call);
  if (name === "stop" || name === "subagentStop") return action === "block" ? { followup_message: reason } : {};
  if (name !== "preToolUse") return TAKES_CONTEXT.includes(name) ? context(advice) : {};
  // The model is given `user_message`. Cursor ignores `ask`, so that becomes a caution.
  return action === "block" ? { permission: "deny", user_message: reason, agent_message: reason } : context(reason);
}

function context(text: string): JsonObject {
  return text ? { additional_context: clip(text, MAX_CONTEXT) } : {};
}

function eventName(payload: JsonObject, call: HookCall): string {
  return asString(payload.hook_event_name) ?? call.eventName ?? "";
}
