import { join } from "node:path";
import type { Step, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import { textOf } from "../content-text.ts";
import type { TranscriptFormat, Transcripts } from "../harness.ts";
import { notifiedResults, polledResult } from "./background.ts";
import { claudeHome } from "./folders.ts";
import { related } from "./related.ts";
import { type Branch, noteActivity, noteSnapshot, rewindSteps } from "./rewind.ts";
import { toCall, toResult } from "./tools.ts";
import { expandedSteps, userCommandSteps } from "./user-commands.ts";

interface State {
  cwd: string;
  model?: string;
  hasId?: boolean;
  hasAnswered?: boolean;
  /** The last call that asked after a background command, whose answer may not name it. */
  poll?: { callId: string; task?: string };
  branch: Branch;
  /** A workflow's end is announced under one id, and its subagents are filed under another. */
  workflows: [taskId: string, runId: string][];
}

const BOOKKEEPING = [
  "queue-operation",
  "file-history-snapshot",
  "summary",
  "permission-mode",
  "last-prompt",
  "api-request-route",
];
const MAX_WORKFLOWS = 20;
/** The record's own type, where only plain values come before it. Nested messages have types too. */
const LEADING_TYPE = /^\{(?:"\w+":(?:"[^"\\]*"|\w+),)*"type":"([\w-]+)"/;

/** Session files, and `--output-format stream-json`, which has the same messages under other key names. */
const format: TranscriptFormat<State> = {
  id: "claude-code",
  selfContained: true,
  recognises: (records) =>
    records.some(
      (record) =>
        ((record.type === "user" || record.type === "assistant") && isOwnMessage(record)) ||
        (record.type === "system" && record.subtype === "init") ||
        BOOKKEEPING.includes(asLabel(record.type)),
    ),
  wants,
  initialState: () => ({ cwd: "", branch: { turns: [] }, workflows: [] }),
  read(record, state) {
    const at = asTime(record.timestamp);
    const agent =
      record.isSidechain === true ? (asString(record.agentId) ?? "sidechain") : asString(record.parent_tool_use_id);
    const bodies = bodiesOf(record, state);
    if (record.type === "assistant" && agent === undefined) noteActivity(state.branch, bodies, at);
    return bodies.map((body): Step => {
      if (body.type === "result") body.id = state.workflows.find(([taskId]) => taskId === body.id)?.[1] ?? body.id;
      return Object.assign(body, { at, agent });
    });
  },
  related,
};

export const transcripts: Transcripts = {
  formats: [format],
  merge: "id",
  folders: (env) => [join(claudeHome(env), "projects")],
};

function wants(line: Buffer): boolean {
  const type = LEADING_TYPE.exec(line.toString("latin1", 0, 512))?.[1];
  // A torn line may have the next record on its end.
  if (type !== undefined && type !== "progress" && line.includes('{"parentUuid":', 1)) return true;
  if (type === "file-history-snapshot") return line.includes('"isSnapshotUpdate":false', -32);
  if (type === "attachment") return line.includes('"prompt"');
  if (type !== undefined) return type === "user" || type === "assistant" || type === "system";
  return ['"assistant"', '"user"', "queued_command", '"system"'].some((word) => line.includes(word));
}

function bodiesOf(record: JsonObject, state: State): StepBody[] {
  switch (record.type) {
    case "assistant":
      return [...particulars(record, state), ...assistantSteps(record, state)];
    case "user":
      return [...particulars(record, state), ...userSteps(record, state)];
    case "attachment":
      return notifiedResults(textOf(asObject(record.attachment).prompt));
    case "file-history-snapshot":
      noteSnapshot(state.branch, record);
      return [];
    case "system":
      return record.subtype === "init" ? [...particulars(record, state), { type: "notice", kind: "notification" }] : [];
    default:
      return [];
  }
}

function particulars(record: JsonObject, state: State): StepBody[] {
  const cwd = typeof record.cwd === "string" && record.cwd !== state.cwd ? normalisePath(record.cwd) : state.cwd;
  const named = asString(asObject(record.message).model);
  const model = named === undefined || named === "<synthetic>" ? state.model : named;
  const id = asString(record.sessionId) ?? asString(record.session_id);
  if (cwd === state.cwd && model === state.model && (state.hasId || id === undefined)) return [];
  Object.assign(state, { cwd, model, hasId: id !== undefined });
  return [{ type: "session", id, cwd: cwd || undefined, model }];
}

function assistantSteps(record: JsonObject, state: State): StepBody[] {
  const message = asObject(record.message);
  if (record.isApiErrorMessage === true || message.model === "<synthetic>") return [];
  state.hasAnswered = true;
  const id = asString(record.uuid);
  if (typeof message.content === "string") return [{ type: "message", text: message.content, id }];
  return asArray(message.content)
    .map(asObject)
    .flatMap((block): StepBody[] => {
      if (block.type === "text") return [{ type: "message", text: asString(block.text) ?? "", id }];
      if (block.type !== "tool_use") return [];
      const name = asString(block.name) ?? "";
      if (name === "SubagentHandback")
        return [{ type: "message", text: asString(asObject(block.input).message) ?? "", id }];
      if (name === "BashOutput" || name === "TaskOutput") {
        const { bash_id, task_id } = asObject(block.input);
        state.poll = { callId: asString(block.id) ?? "", task: asString(bash_id) ?? asString(task_id) };
      }
      const call = toCall(name, block.input, state.cwd);
      return [call ? { type: "call", id: asString(block.id) ?? "", call } : { type: "notice", kind: "step" }];
    });
}

function userSteps(record: JsonObject, state: State): StepBody[] {
  const content = asObject(record.message).content;
  const results = asArray(content)
    .map(asObject)
    .filter((block) => block.type === "tool_result");
  const { taskId, runId, status } = asObject(record.toolUseResult);
  if (typeof taskId === "string" && typeof runId === "string")
    state.workflows = [...state.workflows.slice(1 - MAX_WORKFLOWS), [taskId, runId]];
  if (status === "forked") return [{ type: "gap", why: "a skill ran as a subagent" }];
  if (results.length > 0) return results.map((block) => resultStep(block, record, results.length === 1, state));
  if (record.isMeta === true && "commandAuthors" in record) return expandedSteps(record, state.cwd);
  const text = textOf(content);
  if (text.startsWith("<task-notification>"))
    return [{ type: "notice", kind: "notification" }, ...notifiedResults(text)];
  if (text.startsWith("<teammate-message"))
    return [
      { type: "notice", kind: "notification" },
      { type: "gap", why: "a teammate's own record is missing" },
    ];
  // A fork copies history only from the last compaction on.
  if (record.isCompactSummary === true && !state.hasAnswered)
    return [{ type: "gap", why: "the session begins with a summary of earlier work" }];
  if (text.startsWith("[Request interrupted by user")) return [{ type: "notice", kind: "interrupt" }];
  if (record.hookFeedback !== undefined || /^(?:Subagent)?Stop hook feedback:/.test(text))
    return [{ type: "notice", kind: "feedback" }];
  if (text.startsWith("<bash-input>"))
    return [{ type: "notice", kind: "notification" }, ...rewound(record, state), ...userCommandSteps(text, state.cwd)];
  if (text.startsWith("<bash-")) return userCommandSteps(text, state.cwd);
  if (
    record.isMeta === true ||
    record.isCompactSummary === true ||
    record.isSynthetic === true ||
    text.startsWith("<local-command-")
  )
    return [];
  const origin = asString(asObject(record.origin).kind) ?? "human";
  if (origin !== "human") return [{ type: "notice", kind: "notification" }];
  return [{ type: "prompt", text }, ...rewound(record, state)];
}

function rewound(record: JsonObject, { branch }: State): StepBody[] {
  return record.isSidechain === true ? [] : rewindSteps(branch, record);
}

function resultStep(block: JsonObject, record: JsonObject, alone: boolean, { poll }: State): StepBody {
  const structured = alone ? (record.toolUseResult ?? record.tool_use_result) : undefined;
  const text = textOf(block.content);
  const id = asString(block.tool_use_id) ?? "";
  if (record.toolDenialKind !== undefined) {
    return {
      type: "result",
      id,
      result: { status: record.toolCallEnded === "stopped_during_run" ? "interrupted" : "denied" },
    };
  }
  return (
    polledResult(structured, text, poll?.callId === id ? poll.task : undefined) ?? {
      type: "result",
      id,
      result: toResult({ structured, text, isError: block.is_error === true }),
    }
  );
}

/** Qwen Code writes the same records around messages that have `parts`. */
function isOwnMessage(record: JsonObject): boolean {
  return "message" in record && !("parts" in asObject(record.message));
}
