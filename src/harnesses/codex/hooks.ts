import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import type { Call, Result, Step } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { asObject, asString, type JsonObject } from "../../util/json.ts";
import { printable } from "../../util/text.ts";
import { textOf } from "../content-text.ts";
import type { AdapterContext, HookAdapter, HookCall } from "../harness.ts";
import { toolCall } from "../tool-call.ts";
import { codexHome, findRollout, homeOf } from "./rollout-files.ts";
import { commandCall, folderOf, patchCall, toolResult } from "./tools.ts";

export const hooks: HookAdapter = { toEvent, complete, reply };

type Particulars = EventBody & Pick<HookEvent, "steps" | "keyMayRecur"> & { identity: unknown };

const NOTIFY = "agent-turn-complete";
const TAKES_CONTEXT = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];

function toEvent(given: JsonObject, call: HookCall): HookEvent | undefined {
  const payload = given.type === NOTIFY ? asStopPayload(given, call) : given;
  const name = asString(payload.hook_event_name);
  const cwd = folderOf(asString(payload.cwd) || process.cwd(), "");
  const agentId = asString(payload.agent_id) || (name === "SubagentStop" ? "subagent" : undefined);
  const found = particulars(payload, cwd, call.now);
  if (!found) return undefined;
  const { identity, steps, ...body } = found;
  const turnId = asString(payload.turn_id);
  return {
    ...body,
    harness: "codex",
    sessionId: asString(payload.session_id) || undefined,
    agent: agentId === undefined ? undefined : { id: agentId, type: asString(payload.agent_type) },
    cwd: folderOf(payload.workspace_cwd, cwd),
    transcriptPath: mainTranscript(payload),
    at: call.now,
    turnId,
    cannotBlock: given.type === NOTIFY || undefined,
    deliveryKey: [given.type, name, agentId, turnId, shortHash(JSON.stringify(identity) ?? "")].join("\n"),
    steps: steps.map((step) => ({ ...step, at: call.now, agent: agentId })),
  };
}

/** No payload has a command's `workdir`. For a hand-over, that decides which project is judged, and which file describes it. */
async function complete(event: HookEvent, { payload }: AdapterContext): Promise<HookEvent> {
  if (event.type !== "before-tool" || event.call.kind !== "shell") return event;
  const { command, cwd } = event.call;
  if (!/\b(?:push|create|pr (?:new|edit)|mr (?:new|update))\b/.test(command)) return event;
  const { workdirOf } = await import("./workdir.ts");
  return { ...event, call: { ...event.call, cwd: workdirOf(command, cwd, asString(payload.transcript_path)) } };
}

/** `notify` runs when the turn is over, and names the thread but not its rollout. */
function asStopPayload(payload: JsonObject, { env }: HookCall): JsonObject {
  const threadId = asString(payload["thread-id"]);
  return {
    hook_event_name: "Stop",
    session_id: threadId,
    turn_id: payload["turn-id"],
    cwd: payload.cwd,
    transcript_path: threadId && findRollout(threadId, codexHome(env)),
    last_assistant_message: payload["last-assistant-message"],
  };
}

/** Inside a subagent the payload names the subagent's own rollout, except at its stop. */
function mainTranscript(payload: JsonObject): string | undefined {
  const path = asString(payload.transcript_path) || undefined;
  if (path === undefined || !payload.agent_id || payload.hook_event_name === "SubagentStop") return path;
  const sessionId = asString(payload.session_id);
  return sessionId ? findRollout(sessionId, homeOf(path), path) : undefined;
}

function particulars(payload: JsonObject, cwd: string, now: number): Particulars | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { type: "session-start", steps: [], identity: payload.source, keyMayRecur: true };
    case "UserPromptSubmit": {
      const text = asString(payload.prompt) ?? "";
      const human = !payload.agent_id && !text.startsWith("<hook_prompt");
      const steps: Step[] = human ? [{ type: "prompt", text }] : [];
      return { type: "prompt", text, human, steps, identity: text, keyMayRecur: true };
    }
    case "PreToolUse":
      return beforeTool(payload, cwd);
    case "PostToolUse":
      return afterTool(payload, cwd, now);
    case "Stop":
    case "SubagentStop":
      return stop(payload);
    default:
      return undefined;
  }
}

function beforeTool(payload: JsonObject, cwd: string): Particulars | undefined {
  // A patch in a heredoc was already asked about as a command. The second time is news only in another folder.
  if (payload.parent_tool_use_id && (payload.workspace_cwd ?? payload.cwd) === payload.cwd) return undefined;
  const call = toCall(payload, cwd);
  const callId = asString(payload.tool_use_id);
  return call && { type: "before-tool", call, callId, steps: [], identity: callId ?? call, keyMayRecur: true };
}

function afterTool(payload: JsonObject, cwd: string, now: number): Particulars {
  const call = toCall(payload, cwd);
  // The rollout knows a patch in a heredoc by the id of the command around it.
  const givenId = asString(payload.parent_tool_use_id) ?? asString(payload.tool_use_id);
  const id = givenId ?? `hook-${now}-${process.pid}`;
  const steps: Step[] = call
    ? [
        { type: "call", id, call },
        { type: "result", id, result: toResult(payload) },
      ]
    : [];
  return { type: "after-tool", call, callId: id, steps, identity: givenId ?? call, keyMayRecur: givenId === undefined };
}

/** A command's `workdir` is not in the payload. The rollout has it, and its entry replaces the journal's. */
function toCall(payload: JsonObject, cwd: string): Call | undefined {
  const name = asString(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  if (name === "Bash") return commandCall(input.command, cwd);
  if (name === "apply_patch") return patchCall(asString(input.command) ?? "", cwd);
  return name.startsWith("mcp__") ? toolCall(name, input, cwd) : undefined;
}

function toResult({ tool_name: name, tool_response: response }: JsonObject): Result {
  // There is no exit code, and of a command that was polled there is only the last chunk of output.
  if (name === "Bash") return { status: "unknown", output: textOf(response), lost: "start" };
  if (name !== "apply_patch") return toolResult(response, false);
  const text = textOf(response);
  return { status: text.startsWith("Exit code: ") && !text.startsWith("Exit code: 0") ? "failed" : "ok" };
}

function stop(payload: JsonObject): Particulars {
  const message = asString(payload.last_assistant_message);
  const continued = payload.stop_hook_active === true;
  const agentTranscriptPath = asString(payload.agent_transcript_path);
  // The second and third stop of a turn can be the same to the byte.
  const identity = [message, continued];
  return { type: "stop", message, continued, agentTranscriptPath, steps: [], identity, keyMayRecur: true };
}

/** Codex drops a whole reply, and any block in it, for one field or value that it does not expect of that event. */
function reply({ action, reason, notice, advice }: Decision, payload: JsonObject): JsonObject | undefined {
  if (payload.type === NOTIFY) {
    if (notice) process.stderr.write(`${printable(notice)}\n`);
    return undefined;
  }
  const hookEventName = asString(payload.hook_event_name) ?? "";
  const specific: JsonObject = {};
  const answer: JsonObject = {};
  if (action === "block" && hookEventName === "PreToolUse") {
    specific.permissionDecision = "deny";
    specific.permissionDecisionReason = reason;
  } else if (action === "block") {
    answer.decision = "block";
    answer.reason = reason;
  }
  // Codex cannot ask, so the question becomes a caution and the call goes ahead.
  const context = [action === "ask" ? reason : "", advice].filter(Boolean).join("\n\n");
  if (context && TAKES_CONTEXT.includes(hookEventName)) specific.additionalContext = context;
  if (Object.keys(specific).length > 0) answer.hookSpecificOutput = { hookEventName, ...specific };
  if (notice) answer.systemMessage = notice;
  return Object.keys(answer).length > 0 ? answer : undefined;
}
