import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { CallShape, HookAdapter, HookCall } from "../harness.ts";
import { toCall, toResult } from "./tools.ts";

const shape = (event: string, names: string[], key: string): CallShape => ({
  event: `"hook_event_name":"${event}"`,
  tools: names.map((name) => `"tool_name":"${name}"`),
  key,
});

export const hooks: HookAdapter = {
  toEvent,
  finalMessage: async (event) =>
    (await import("./final-message.ts")).lastReply(event.agentTranscriptPath ?? event.transcriptPath),
  reply,
  shapes: {
    session: "session_id",
    folder: "cwd",
    beforeCommand: shape("PreToolUse", ["Bash"], "command"),
    afterCommand: shape("PostToolUse", ["Bash"], "command"),
    beforeEdit: shape("PreToolUse", ["Edit", "MultiEdit", "Write"], "file_path"),
    afterEdit: shape("PostToolUse", ["Edit", "MultiEdit", "Write"], "file_path"),
    afterRead: shape("PostToolUse", ["Read"], "file_path"),
  },
};

type Particulars = EventBody & Pick<HookEvent, "steps" | "keyMayRecur"> & { identity: unknown[] };

/** At a stop, added context would start another turn. */
const TAKES_CONTEXT = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"];
const HARNESS_TEXT = ["<task-notification>", "<system-reminder>", "<teammate-message", "Stop hook feedback:"];

function toEvent(payload: JsonObject, call: HookCall): HookEvent | undefined {
  const name = eventName(payload, call);
  const cwd = normalisePath(asString(payload.cwd) || call.env.CLAUDE_PROJECT_DIR || process.cwd());
  const found = particulars(name, payload, cwd, call.now);
  if (!found) return undefined;
  const { identity, steps, ...body } = found;
  const agentType = asString(payload.agent_type);
  const agentId = asString(payload.agent_id) || (name === "SubagentStop" ? "subagent" : undefined);
  return {
    ...body,
    harness: "claude-code",
    sessionId: asString(payload.session_id) || undefined,
    agent: agentId === undefined ? undefined : { id: agentId, type: agentType },
    cwd,
    transcriptPath: asString(payload.transcript_path) || undefined,
    at: call.now,
    turnId: asString(payload.prompt_id),
    deliveryKey: [name, agentId, payload.prompt_id, ...identity].map(excerpt).join("\n"),
    steps: steps.map((step) => ({ ...step, at: call.now, agent: agentId })),
  };
}

function particulars(name: string, payload: JsonObject, cwd: string, now: number): Particulars | undefined {
  switch (name) {
    case "SessionStart":
      return { type: "session-start", steps: [], identity: [payload.source], keyMayRecur: true };
    case "UserPromptSubmit":
      return prompt(asString(payload.prompt) ?? "");
    case "PreToolUse":
      return beforeTool(payload, cwd);
    case "PostToolUse":
    case "PostToolUseFailure":
      return afterTool(payload, name === "PostToolUseFailure", cwd, now);
    case "Stop":
      return stop(payload);
    case "SubagentStop":
      // Compaction stops as a subagent without a type, and its message is the summary.
      return payload.agent_type === "" ? undefined : stop(payload);
    default:
      return undefined;
  }
}

function prompt(text: string): Particulars {
  const opening = text.trimStart();
  const human = !HARNESS_TEXT.some((marker) => opening.startsWith(marker));
  const steps: Step[] = human ? [{ type: "prompt", text }] : [];
  return { type: "prompt", text, human, steps, identity: [text], keyMayRecur: true };
}

function beforeTool(payload: JsonObject, cwd: string): Particulars | undefined {
  const call = toCall(asString(payload.tool_name) ?? "", asObject(payload.tool_input), cwd);
  const callId = asString(payload.tool_use_id);
  // Silence would let the tool run, so a call that is asked about again is answered again.
  return call && { type: "before-tool", call, callId, steps: [], identity: [callId ?? call], keyMayRecur: true };
}

function afterTool(payload: JsonObject, isError: boolean, cwd: string, now: number): Particulars {
  const input = asObject(payload.tool_input);
  const call = toCall(asString(payload.tool_name) ?? "", input, isError ? cwd : folderBefore(input.command, cwd));
  const givenId = asString(payload.tool_use_id);
  const id = givenId ?? `hook-${now}-${process.pid}`;
  const identity = [givenId, input, payload.tool_response, payload.error];
  const body = { type: "after-tool" as const, call, callId: id, identity, keyMayRecur: givenId === undefined };
  if (!call) return { ...body, steps: [] };
  const result = toResult({ structured: payload.tool_response, text: asString(payload.error), isError });
  const duration = asNumber(payload.duration_ms);
  const steps: Step[] = [
    { type: "call", id, call, startedAt: duration === undefined ? undefined : now - duration },
    { type: "result", id, result: payload.is_interrupt === true ? { ...result, status: "interrupted" } : result },
  ];
  return { ...body, steps };
}

/** After a command that succeeded, `cwd` is where its `cd` led. Following that `cd` again would go one level too deep. */
function folderBefore(command: unknown, cwd: string): string {
  const target = /^cd ["']?([\w.@/-]{1,200})["']? ?(?:&&|;|\n|$)/.exec(asString(command) ?? "")?.[1];
  const suffix = target === undefined || target.startsWith("/") ? undefined : `/${normalisePath(target)}`;
  return suffix && cwd.endsWith(suffix) ? cwd.slice(0, -suffix.length) || "/" : cwd;
}

function stop(payload: JsonObject): Particulars {
  const message = asString(payload.last_assistant_message);
  const continued = payload.stop_hook_active === true;
  const agentTranscriptPath = asString(payload.agent_transcript_path);
  // The second and third stop of a turn can be the same to the byte.
  const identity = [message, continued];
  return { type: "stop", message, continued, agentTranscriptPath, steps: [], identity, keyMayRecur: true };
}

/** Enough to tell two values apart, without hashing a megabyte of output. */
function excerpt(value: unknown): string {
  const text = JSON.stringify(value) ?? "";
  return text.length > 600 ? `${text.length}${text.slice(0, 300)}${text.slice(-300)}` : text;
}

function reply(decision: Decision, payload: JsonObject, call: HookCall): JsonObject | undefined {
  const { action, reason, notice, advice } = decision;
  const hookEventName = eventName(payload, call);
  const specific: JsonObject = {};
  const answer: JsonObject = {};
  if (hookEventName === "PreToolUse" && action !== "allow") {
    // Never "allow": that would waive the user's own permission rules.
    specific.permissionDecision = action === "ask" ? "ask" : "deny";
    specific.permissionDecisionReason = reason;
  } else if (action === "block") {
    answer.decision = "block";
    answer.reason = reason;
  }
  if (advice && TAKES_CONTEXT.includes(hookEventName)) specific.additionalContext = advice;
  if (Object.keys(specific).length > 0) answer.hookSpecificOutput = { hookEventName, ...specific };
  if (notice) answer.systemMessage = notice;
  return Object.keys(answer).length > 0 ? answer : undefined;
}

function eventName(payload: JsonObject, call: HookCall): string {
  return asString(payload.hook_event_name) ?? call.eventName ?? "";
}
