import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import type { Result, Step } from "../../model/step.ts";
import { asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { HookAdapter, HookCall } from "../harness.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { lastRecords } from "../transcript-tail.ts";
import { transcriptOf } from "./folders.ts";
import { failure, polledResult, polledTask, shellResult, toCall } from "./tools.ts";

export const hooks: HookAdapter = {
  toEvent,
  async finalMessage({ agent, at, transcriptPath }, { payload }) {
    if (agent) return undefined;
    return (await import("./final-message.ts")).replyAt(asTime(payload.timestamp) ?? at, transcriptPath);
  },
  progress,
  reply,
};

/** A payload in either of its two spellings: Copilot's own, and the one for hooks in Claude Code's format. */
interface Payload {
  name: string;
  fields: JsonObject;
  cwd: string;
  at: number;
  agentId?: string;
  transcriptPath?: string;
}

type Particulars = EventBody & { steps: Step[]; identity?: unknown };

const OWN_NAMES: Record<string, string> = { UserPromptSubmit: "userPromptSubmitted", Stop: "agentStop" };
const STOPS = ["agentStop", "subagentStop"];

function toEvent(raw: JsonObject, call: HookCall): HookEvent | undefined {
  const fields = camelCased(raw);
  const name = eventName(raw, call);
  const agentId = asString(fields.agentId) || (name === "subagentStop" ? "subagent" : undefined);
  // Within a subagent, `sessionId` is the subagent's own id.
  const isWithin = agentId !== undefined && agentId === fields.sessionId;
  const sessionId = asString(isWithin ? fields.parentAgentId : fields.sessionId) || undefined;
  const cwd = normalisePath(asString(fields.cwd) || call.env.COPILOT_PROJECT_DIR || process.cwd());
  const transcriptPath = asString(fields.transcriptPath) || transcriptOf(sessionId, call.env);
  const stamped = asTime(fields.timestamp);
  const found = particulars({ name, fields, cwd, at: stamped ?? call.now, agentId, transcriptPath });
  if (!found) return undefined;
  const { steps, identity, ...body } = found;
  const agentType = asString(fields.agentType) ?? asString(fields.agentName);
  return {
    ...body,
    harness: "copilot-cli",
    sessionId,
    agent: agentId === undefined ? undefined : { id: agentId, type: agentType },
    cwd,
    transcriptPath,
    at: call.now,
    // Every hook of one event gets the same time, in either spelling.
    deliveryKey: stamped === undefined ? undefined : JSON.stringify([name, agentId, stamped, identity]).slice(0, 2000),
    steps: steps.map((step) => ({ ...step, at: call.now, agent: agentId })),
  };
}

function particulars(payload: Payload): Particulars | undefined {
  const { name, fields, cwd, agentId, transcriptPath } = payload;
  const continued = fields.stopHookActive === true;
  switch (name) {
    case "sessionStart":
      return { type: "session-start", steps: [] };
    case "userPromptSubmitted": {
      const text = asString(fields.prompt) ?? "";
      const human = agentId === undefined && isHuman(text, transcriptPath);
      return { type: "prompt", text, human, steps: human ? [{ type: "prompt", text }] : [] };
    }
    case "preToolUse": {
      const call = toCall(asString(fields.toolName) ?? "", fields.toolArgs ?? fields.toolInput, cwd);
      return call && { type: "before-tool", call, steps: [], identity: call };
    }
    case "postToolUse":
    case "postToolUseFailure":
      return afterTool(payload);
    case "agentStop":
      // It fires for each subagent too, just before `subagentStop`.
      if (agentId !== undefined) return undefined;
      return { type: "stop", continued, steps: [] };
    case "subagentStop": {
      const message = asString(fields.response) ?? asString(fields.lastAssistantMessage);
      return { type: "stop", message, continued, steps: [] };
    }
    default:
      return undefined;
  }
}

/** Any hook's reason for sending a stop back comes in as a prompt. Another's is known only from the transcript. */
function isHuman(text: string, transcriptPath: string | undefined): boolean {
  if (isOwnFeedback(text) || text.trimStart().startsWith("<system_notification>")) return false;
  const latest = lastRecords(transcriptPath, 12)
    ?.filter(({ type }) => type === "hook.end")
    .map(({ data }) => asObject(data))
    .findLast(({ hookType }) => hookType === "agentStop");
  const { decision, reason } = asObject(latest?.output);
  return decision !== "block" || reason !== text;
}

function afterTool({ fields, cwd, at }: Payload): Particulars {
  const name = asString(fields.toolName) ?? "";
  const input = fields.toolArgs ?? fields.toolInput;
  const { resultType = "failure", textResultForLlm } = camelCased(asObject(fields.toolResult));
  const text = asString(textResultForLlm) ?? asString(fields.error) ?? "";
  const task = polledTask(name, input);
  if (task !== undefined) {
    const result = resultType === "success" ? polledResult(text) : undefined;
    return { type: "after-tool", steps: result ? [{ type: "result", id: task, result }] : [], identity: task };
  }
  const call = toCall(name, input, cwd);
  // What a subagent did is journalled call by call.
  if (!call || call.kind === "subagent") return { type: "after-tool", steps: [], identity: input };
  const succeeded: Result = call.kind === "shell" ? shellResult(text) : { status: "ok", output: text };
  const id = `hook-${at}-${process.pid}`;
  const steps: Step[] = [
    { type: "call", id, call },
    { type: "result", id, result: resultType === "success" ? succeeded : failure(text, asString(resultType)) },
  ];
  return { type: "after-tool", call, callId: id, steps, identity: call };
}

/** The top-level fields work for hooks in either format, whereas Claude Code's nested context is ignored. */
function reply({ action, reason, notice, advice }: Decision, raw: JsonObject, call: HookCall): JsonObject | undefined {
  const name = eventName(raw, call);
  const answer: JsonObject = {};
  if (name === "preToolUse" && action !== "allow") {
    // Never "allow": that would skip the user's own approval prompt.
    answer.permissionDecision = action === "ask" ? "ask" : "deny";
    answer.permissionDecisionReason = reason;
  } else if (action === "block") {
    answer.decision = "block";
    answer.reason = reason;
  }
  if (advice && !STOPS.includes(name)) answer.additionalContext = advice;
  if (Object.keys(answer).length > 0) return answer;
  // A progress line is the only text that reaches the user and not the model. It cannot share an object with an answer.
  return notice ? progress(notice) : undefined;
}

function progress(message: string): JsonObject {
  return { type: "progress", message };
}

function eventName(raw: JsonObject, call: HookCall): string {
  const name = asString(raw.hook_event_name) ?? call.eventName ?? "";
  return OWN_NAMES[name] ?? name.charAt(0).toLowerCase() + name.slice(1);
}

function camelCased(object: JsonObject): JsonObject {
  const camel = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [camel(key), value]));
}
