import type { Result, Step, StepBody } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { asArray, asLabel, asNumber, asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { TranscriptFormat, Transcripts } from "../harness.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { sessionsFolder } from "./folders.ts";
import { failure, polledResult, polledTask, shellResult, shellTask, toCall } from "./tools.ts";

interface State {
  cwd: string;
  open: OpenCall[];
  /** Shells that were announced as ended. A result cannot be amended, so it waits in case their output is read. */
  ended: { task: string; exitCode?: number }[];
  /** Hashes of the reasons for which hooks sent the latest stop back. */
  feedback: string[];
}

interface OpenCall {
  id: string;
  kind: "shell" | "poll" | "subagent" | "other";
  /** The shell that it polls, or the subagent that it started. */
  task?: string;
}

const MAX_REMEMBERED = 64;
/** What hooks add follows the tool's own text. */
const HOOK_CONTEXT = /\n\nTool "[^"\n]{1,200}" succeeded\. Additional guidance from postToolUse hooks:/;

/** `events.jsonl`, which holds the subagents' records too. */
export const events: TranscriptFormat<State> = {
  id: "copilot-cli",
  recognises: (records) =>
    // VS Code's agent writes the same records about other tools.
    !("vscodeVersion" in asObject(records[0]?.data)) &&
    records.some(
      ({ type, data }) =>
        (type === "session.start" && "sessionId" in asObject(data)) ||
        ((type === "user.message" || type === "assistant.message") && "content" in asObject(data)),
    ),
  initialState: () => ({ cwd: "", open: [], ended: [], feedback: [] }),
  read(record, state) {
    const data = asObject(record.data);
    const at = asTime(record.timestamp);
    // Older versions name a subagent only by the call that started it.
    const agent = asString(record.agentId) ?? asString(data.parentToolCallId);
    return bodiesOf(asLabel(record.type), data, agent, state).map((body): Step => Object.assign(body, { at, agent }));
  },
};

export const transcripts: Transcripts = {
  formats: [events],
  merge: "content",
  folders: (env) => [sessionsFolder(env)],
};

function bodiesOf(type: string, data: JsonObject, agent: string | undefined, state: State): StepBody[] {
  switch (type) {
    case "session.start":
    case "session.resume":
    case "session.context_changed": {
      const cwd = asString(asObject(data.context).cwd) ?? asString(data.cwd);
      if (cwd && agent === undefined) state.cwd = normalisePath(cwd);
      const model = asString(data.selectedModel);
      return [{ type: "session", id: asString(data.sessionId), cwd: state.cwd || undefined, model }];
    }
    case "session.model_change":
      return [{ type: "session", model: asString(data.newModel) }];
    case "user.message":
      return userSteps(data, agent, state);
    case "assistant.message":
      return assistantSteps(data, state);
    case "tool.user_requested":
    case "tool.execution_start":
      return started(data, type === "tool.user_requested", state);
    case "tool.execution_complete":
      return completed(data, state);
    case "subagent.started":
      return subagentStarted(data, agent, state);
    case "system.notification":
      return notified(asObject(data.kind), state);
    case "hook.end": {
      const { decision, reason } = asObject(data.output);
      if (decision === "block" && data.hookType !== "subagentStop") remember(state.feedback, hashOf(reason));
      return [];
    }
    case "abort":
      return [{ type: "notice", kind: "interrupt" }];
    default:
      return [];
  }
}

function userSteps(data: JsonObject, agent: string | undefined, state: State): StepBody[] {
  const text = asString(data.content) ?? "";
  const source = asString(data.source) ?? "user";
  if (source.startsWith("skill")) return [];
  const isFeedback = state.feedback.includes(hashOf(text)) || isOwnFeedback(text);
  if (agent === undefined) state.feedback = [];
  if (isFeedback) return [{ type: "notice", kind: "feedback" }];
  const isMachine = source === "system" || source.startsWith("agent-") || data.isAutopilotContinuation === true;
  return [agent !== undefined || isMachine ? { type: "notice", kind: "notification" } : { type: "prompt", text }];
}

function assistantSteps(data: JsonObject, state: State): StepBody[] {
  const id = asString(data.messageId);
  const requests = asArray(data.toolRequests).map(asObject);
  // In autopilot a turn ends with this call, whose summary is what the person reads.
  const summary = requests.find(({ name }) => name === "task_complete");
  const text = [data.content, asObject(summary?.arguments).summary]
    .flatMap((part) => asString(part) || [])
    .join("\n\n");
  const message: StepBody[] = text ? [{ type: "message", text, id }] : [];
  if (requests.length > 0 && !summary) return [...message, { type: "notice", kind: "step" }];
  const unread = state.ended.splice(0).map(({ task, exitCode }): StepBody => {
    const status = exitCode === undefined ? "unknown" : exitCode === 0 ? "ok" : "failed";
    return { type: "result", id: task, result: { status, exitCode } };
  });
  return [...unread, ...message];
}

function started(data: JsonObject, byUser: boolean, state: State): StepBody[] {
  const id = asString(data.toolCallId) ?? "";
  const name = asString(data.toolName) ?? "";
  if (state.open.some((open) => open.id === id)) return [];
  const task = polledTask(name, data.arguments);
  if (task !== undefined) remember(state.open, { id, kind: "poll", task });
  const call = toCall(name, data.arguments, state.cwd);
  if (!call) return [];
  remember(state.open, { id, kind: call.kind === "shell" || call.kind === "subagent" ? call.kind : "other" });
  return [{ type: "call", id, call: byUser && call.kind === "shell" ? { ...call, by: "user" } : call }];
}

function completed(data: JsonObject, state: State): StepBody[] {
  const open = state.open.find(({ id }) => id === data.toolCallId);
  if (!open) return [];
  state.open = state.open.filter((other) => other !== open);
  const { id, kind, task } = open;
  const text = asString(asObject(data.result).content)?.split(HOOK_CONTEXT, 1)[0];
  const exitCode = asNumber(asObject(data.shellExecution).exitCode);
  if (kind === "poll") return task && text !== undefined ? polled(task, polledResult(text, exitCode), state) : [];
  if (data.success === false) {
    const { message, code } = asObject(data.error);
    return [{ type: "result", id, result: { ...failure(asString(message) ?? "", asString(code)), task } }];
  }
  if (kind === "shell") return [{ type: "result", id, result: shellResult(text ?? "", exitCode) }];
  const launched = kind === "subagent" ? /^Agent started in background with agent_id: ([\w-]+)/.exec(text ?? "") : null;
  const result: Result = { status: launched ? "background" : "ok", output: text, task: task ?? launched?.[1] };
  return [{ type: "result", id, result }];
}

function polled(task: string, result: Result | undefined, state: State): StepBody[] {
  const hasEnded = state.ended.some((ended) => ended.task === task);
  // Stopping a shell that has already ended interrupts nothing.
  if (!result || (hasEnded && result.exitCode === undefined)) return [];
  state.ended = state.ended.filter((ended) => ended.task !== task);
  return [{ type: "result", id: task, result }];
}

function subagentStarted(data: JsonObject, agent: string | undefined, state: State): StepBody[] {
  const open = state.open.find(({ id }) => id === data.toolCallId);
  if (open) open.task = agent;
  return agent === undefined
    ? []
    : [{ type: "session", agentType: asString(data.agentType) ?? asString(data.agentName) }];
}

/** Notifications also arrive between two tool calls, where no reply is open for them to end. */
function notified(kind: JsonObject, state: State): StepBody[] {
  const notice: StepBody = { type: "notice", kind: "notification" };
  if (kind.type === "shell_completed" || kind.type === "shell_detached_completed") {
    remember(state.ended, { task: shellTask(kind.shellId), exitCode: asNumber(kind.exitCode) });
  }
  if (kind.type !== "agent_completed" && kind.type !== "agent_idle") return [notice];
  const status = kind.status === "failed" ? "failed" : "ok";
  return [notice, { type: "result", id: asString(kind.agentId) ?? "", result: { status } }];
}

function remember<Item>(list: Item[], item: Item): void {
  if (list.push(item) > MAX_REMEMBERED) list.shift();
}

function hashOf(text: unknown): string {
  return shortHash((asString(text) ?? "").trim().slice(0, 2000));
}
