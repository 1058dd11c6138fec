import type { Call, Result, Step } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { splitWords } from "../../util/words.ts";
import type { TranscriptFormat } from "../harness.ts";
import { toolCall } from "../tool-call.ts";
import { changedFiles, commandCall, commandResult, toolResult } from "./tools.ts";

interface State {
  /** Items that have started and not completed. */
  running: string[];
}

const OPENINGS = ["thread.started", "turn.started", "item.started", "item.completed"];
const MAX_RUNNING = 64;

/** What `codex exec --json` prints. It has no prompts, folders or times, and does not show hooks. */
export const execStream: TranscriptFormat<State> = {
  id: "codex-exec",
  recognises: (records) => records.some(({ type }) => OPENINGS.includes(asLabel(type))),
  initialState: () => ({ running: [] }),
  read(record, state) {
    switch (record.type) {
      case "thread.started":
        state.running = [];
        return [{ type: "session", id: asString(record.thread_id) }];
      case "turn.started":
      case "turn.completed":
        return [{ type: "notice", kind: "notification" }];
      case "turn.failed":
        return [{ type: "notice", kind: "interrupt" }];
      case "item.started":
      case "item.completed":
        return itemSteps(asObject(record.item), record.type === "item.completed", state);
      default:
        return [];
    }
  },
};

function itemSteps(item: JsonObject, isComplete: boolean, state: State): Step[] {
  const id = asString(item.id) ?? "";
  const type = item.type ?? item.item_type;
  if (type === "agent_message" || type === "assistant_message") return isComplete ? messageSteps(item, state) : [];
  if (type === "collab_tool_call") {
    return [
      { type: "notice", kind: "step" },
      { type: "gap", why: "the stream does not show what a subagent did" },
    ];
  }
  const call = toCall(type, item);
  // A plan's item completes after the last message, so it says nothing about whether that was a reply.
  if (call === undefined) return type === "web_search" ? [{ type: "notice", kind: "step" }] : [];
  const opening: Step[] = state.running.includes(id) ? [] : [{ type: "call", id, call }];
  state.running = state.running.filter((other) => other !== id).slice(-MAX_RUNNING);
  if (isComplete && item.status !== "in_progress")
    return [...opening, { type: "result", id, result: toResult(type, item) }];
  state.running.push(id);
  return opening;
}

function messageSteps(item: JsonObject, state: State): Step[] {
  if (item.phase === "commentary") return [{ type: "notice", kind: "step" }];
  return [
    ...state.running.map((id): Step => ({ type: "result", id, result: { status: "background" } })),
    { type: "message", text: asString(item.text) ?? "" },
  ];
}

function toCall(type: unknown, item: JsonObject): Call | undefined {
  switch (type) {
    case "command_execution":
      return shellCall(asString(item.command) ?? "");
    case "file_change": {
      const changes = asArray(item.changes).map(asObject);
      return { kind: "edit", edits: changes.flatMap(({ path, kind }) => changedFiles({ [asLabel(path)]: kind }, "")) };
    }
    case "mcp_tool_call":
      return toolCall(`mcp__${item.server}__${item.tool}`, asObject(item.arguments), "");
    default:
      return undefined;
  }
}

/** The line is the quoted words of `bash -lc <command>`. Any other is a command line already. */
function shellCall(line: string): Call {
  const words = splitWords(line);
  return commandCall(words.length === 3 && words[1]?.startsWith("-") && words[0]?.endsWith("sh") ? words : line, "");
}

function toResult(type: unknown, item: JsonObject): Result {
  if (type === "command_execution") return commandResult(item);
  if (type === "mcp_tool_call") return toolResult(item.result, item.status === "failed");
  return { status: item.status === "completed" ? "ok" : "failed" };
}
