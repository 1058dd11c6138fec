import { basename, dirname, join } from "node:path";
import { namesIn, readObject } from "../../host/files/files.ts";
import type { Step, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import { textOf } from "../content-text.ts";
import type { RelatedFile, TranscriptFormat, Transcripts } from "../harness.ts";
import { notifiedResults, polledResult, tagged } from "./background.ts";
import { claudeHome } from "./folders.ts";
import { toCall, toResult } from "./tools.ts";

interface State {
  cwd: string;
  model?: string;
  hasId?: boolean;
  hasAnswered?: boolean;
  /** The last call that asked after a background command, whose answer may not name it. */
  poll?: { callId: string; task?: string };
}

const BOOKKEEPING = [
  "queue-operation",
  "file-history-snapshot",
  "summary",
  "permission-mode",
  "last-prompt",
  "api-request-route",
];
const USER_COMMAND_ID = "user-command";
/** The record's own type, where only plain values come before it. Nested messages have types too. */
const LEADING_TYPE = /^\{(?:"\w+":(?:"[^"\\]*"|\w+),)*"type":"([\w-]+)"/;

/** Session files, and `--output-format stream-json`, which has the same messages under other key names. */
const format: TranscriptFormat<State> = {
  id: "claude-code",
  selfContained: true,
  recognises: (records) =>
    records.some(
      (record) =>
        ((record.type === "user" || record.type === "assistant") && "message" in record) ||
        (record.type === "system" && record.subtype === "init") ||
        BOOKKEEPING.includes(asLabel(record.type)),
    ),
  wants,
  initialState: () => ({ cwd: "" }),
  read(record, state) {
    const at = asTime(record.timestamp);
    const agent =
      record.isSidechain === true ? (asString(record.agentId) ?? "sidechain") : asString(record.parent_tool_use_id);
    return bodiesOf(record, state).map((body): Step => Object.assign(body, { at, agent }));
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
  if (results.length > 0) return results.map((block) => resultStep(block, record, results.length === 1, state));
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
  if (text.startsWith("<bash-")) return userCommandSteps(text, state);
  if (
    record.isMeta === true ||
    record.isCompactSummary === true ||
    record.isSynthetic === true ||
    text.startsWith("<local-command-")
  )
    return [];
  const origin = asString(asObject(record.origin).kind) ?? "human";
  return [origin === "human" ? { type: "prompt", text } : { type: "notice", kind: "notification" }];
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

/** A `!command` has no exit code. A failing one puts everything on stderr, so nothing there means success. */
function userCommandSteps(text: string, state: State): StepBody[] {
  const command = tagged(text, "bash-input");
  if (command !== undefined) {
    const call = { kind: "shell", command, cwd: state.cwd, by: "user" } as const;
    return [
      { type: "notice", kind: "notification" },
      { type: "call", id: USER_COMMAND_ID, call },
    ];
  }
  const [stdout = "", stderr = ""] = [tagged(text, "bash-stdout"), tagged(text, "bash-stderr")];
  const output = `${stdout}\n${stderr}`.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  return [{ type: "result", id: USER_COMMAND_ID, result: { status: stderr === "" ? "ok" : "unknown", output } }];
}

function related(path: string): RelatedFile[] {
  const ownId = subagentId(basename(path));
  if (ownId !== undefined && basename(dirname(path)) === "subagents") {
    return [
      { relation: "parent", path: `${dirname(dirname(path))}${path.slice(path.lastIndexOf(".jsonl"))}`, agent: ownId },
    ];
  }
  const folder = join(path.replace(/\.jsonl(?:\.gz)?$/, ""), "subagents");
  return namesIn(folder).flatMap((name): RelatedFile[] => {
    const agent = subagentId(name);
    if (agent === undefined) return [];
    const meta = readObject(join(folder, `agent-${agent}.meta.json`)) ?? {};
    return [
      {
        relation: "subagent",
        path: join(folder, name),
        agent,
        agentType: asString(meta.agentType),
        callId: asString(meta.toolUseId),
      },
    ];
  });
}

/** Compaction runs as a subagent too, and its file repeats the parent's history. */
function subagentId(fileName: string): string | undefined {
  return /^agent-(?!acompact)(.+)\.jsonl(?:\.gz)?$/.exec(fileName)?.[1];
}
