import type { Step, StepBody } from "../../model/step.ts";
import { asLabel, asNumber, asObject, asString, asTime, isObject, type JsonObject } from "../../util/json.ts";
import { textOf } from "../content-text.ts";
import type { TranscriptFormat } from "../harness.ts";
import { actionSteps } from "./actions.ts";
import { giveUpCells, loadScriptReader, noteBesideCells } from "./cells.ts";
import { agentSteps, historySteps, promptSteps, turnEndSteps } from "./conversation.ts";
import { callSteps, outputSteps } from "./model-calls.ts";
import { related, spawnOf } from "./related.ts";
import { forgottenSteps, initialState, type State } from "./state.ts";
import { subagentEnd } from "./subagents.ts";
import { folderOf } from "./tools.ts";

const ENVELOPES = ["session_meta", "response_item", "event_msg", "turn_context"];
/** Half of all lines. A marker that a writer spaces differently is not found, and its line is parsed. */
const IDLE_MARKERS = [
  '"payload":{"type":"token_count"',
  '"payload":{"type":"reasoning"',
  '"payload":{"type":"additional_tools"',
  '"type":"token_usage_record","payload"',
  '"type":"world_state","payload"',
];
const MARKER_BYTES = 140;

/** Session files of every version, and the events that `codex exec --json` printed before it had items. */
export const rollout: TranscriptFormat<State> = {
  id: "codex",
  recognises: (records) =>
    records.some(
      (record) =>
        (ENVELOPES.includes(asLabel(record.type)) && isObject(record.payload)) ||
        record.record_type === "state" ||
        (record.type === "function_call" && "call_id" in record) ||
        (typeof record.id === "string" && typeof asObject(record.msg).type === "string"),
    ),
  wants(line) {
    const opening = line.toString("latin1", 0, MARKER_BYTES);
    // A torn line may have the next record on its end.
    return !IDLE_MARKERS.some((marker) => opening.includes(marker)) || line.includes('{"timestamp":', 1);
  },
  initialState,
  read(record, state) {
    if (isCopied(record, state)) return [];
    const at = asTime(record.timestamp);
    const bodies = bodiesOf(record, state, at);
    if (record.type === "event_msg" || asObject(record.payload).name) noteBesideCells(bodies, state, at);
    const unfinished = bodies.some(({ type }) => type === "message" || type === "prompt") ? giveUpCells(state) : [];
    return [...unfinished, ...bodies, ...forgottenSteps(state)].map((body): Step => {
      follow(body, state);
      return { ...body, at };
    });
  },
  prepare: loadScriptReader,
  // A script's text holds whatever it writes to files, which is never stored.
  canStore: ({ cells }) => cells.length === 0,
  related,
};

function isCopied(record: JsonObject, state: State): boolean {
  if (state.copiedUntil === undefined) return false;
  const { ordinal, threadId } = state.copiedUntil;
  const { type, turn_id: turnId } = asObject(record.payload);
  // Ids begin with their time, so a turn that is newer than the thread is its own.
  const isOwn =
    ordinal === undefined
      ? type === "task_started" && asLabel(turnId) > threadId
      : Number(asLabel(record.ordinal)) >= ordinal;
  if (isOwn && type === "task_started") state.copiedUntil = undefined;
  return !isOwn;
}

function follow(step: StepBody, state: State): void {
  if (step.type === "message") state.hasReply = true;
  if (step.type === "call" || step.type === "prompt" || step.type === "notice") {
    state.hasReply = false;
    state.unpaired = undefined;
  }
}

function bodiesOf(record: JsonObject, state: State, at: number | undefined): StepBody[] {
  const payload = asObject(record.payload);
  switch (record.type) {
    case "session_meta":
      return headerSteps(payload, state);
    case "turn_context":
      return contextSteps(payload, state);
    case "response_item":
      return asObject(record.metadata).compaction_output === true ? [] : itemSteps(payload, state, at);
    case "event_msg":
      return eventSteps(payload, state);
    case "compacted":
      // Older versions write the summary as the agent's message, just before this.
      return [{ type: "notice", kind: "step" }];
    case undefined:
      if (isObject(record.msg)) return eventSteps(record.msg, state);
      if (typeof record.prompt === "string") return promptSteps(record.prompt, state);
      return "id" in record || "workdir" in record ? headerSteps(record, state) : [];
    default:
      return itemSteps(record, state, at);
  }
}

/** A later header is that of a copied session, or repeats the first. */
function headerSteps(header: JsonObject, state: State): StepBody[] {
  if (state.hasHeader) return [];
  const id = asString(header.id);
  const spawn = spawnOf(header);
  const ordinal = asNumber(header.subagent_history_start_ordinal);
  state.hasHeader = true;
  state.cwd = folderOf(header.cwd ?? header.workdir, state.cwd);
  state.recordsCommands = header.history_mode === "paginated";
  if (ordinal !== undefined || (spawn && header.forked_from_id && !state.recordsCommands))
    state.copiedUntil = { ordinal, threadId: id ?? "" };
  return [{ type: "session", id, cwd: state.cwd || undefined, agentType: spawn?.agentType }];
}

function contextSteps(context: JsonObject, state: State): StepBody[] {
  const cwd = folderOf(context.cwd, state.cwd);
  const model = asString(context.model) ?? state.model;
  if (cwd === state.cwd && model === state.model) return [];
  Object.assign(state, { cwd, model });
  return [{ type: "session", cwd: cwd || undefined, model }];
}

function itemSteps(item: JsonObject, state: State, at: number | undefined): StepBody[] {
  switch (item.type) {
    case "message":
      return historySteps(item, state);
    case "agent_message":
      return textOf(item.content).startsWith("Message Type: FINAL_ANSWER") ? subagentEnd(item.author, state) : [];
    case "function_call":
    case "custom_tool_call":
    case "local_shell_call":
      return callSteps(item, state, at);
    case "function_call_output":
    case "custom_tool_call_output":
      return outputSteps(item, state);
    case "web_search_call":
    case "tool_search_call":
    case "image_generation_call":
      return [{ type: "notice", kind: "step" }];
    default:
      return [];
  }
}

function eventSteps(event: JsonObject, state: State): StepBody[] {
  switch (event.type) {
    case "item_completed":
      return completedSteps(asObject(event.item), state, asNumber(event.started_at_ms));
    case "user_message":
      return promptSteps(asString(event.message) ?? "", state);
    case "agent_message":
      return agentSteps(asString(event.message) ?? "", event, "event", state);
    case "task_started":
      state.turnId = asString(event.turn_id);
      return [{ type: "notice", kind: "notification" }];
    case "task_complete":
      return turnEndSteps(event, state);
    case "turn_aborted":
      return [{ type: "notice", kind: "interrupt" }];
    default:
      return actionSteps(event, state);
  }
}

function completedSteps(item: JsonObject, state: State, startedAt: number | undefined): StepBody[] {
  switch (item.type) {
    case "UserMessage":
      return promptSteps(textOf(item.content), state);
    case "AgentMessage":
      return agentSteps(textOf(item.content), item, "event", state);
    case "HookPrompt":
      return [{ type: "notice", kind: "feedback" }];
    default:
      return actionSteps(item, state, startedAt);
  }
}
