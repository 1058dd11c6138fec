import type { Call, Result, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { toolCall } from "../tool-call.ts";
import { started } from "./model-calls.ts";
import { endOfProcess } from "./scripts.ts";
import type { State } from "./state.ts";
import { nameSubagent, reportedEnds, subagentEnd } from "./subagents.ts";
import { changedFiles, commandCall, commandResult, folderOf, toolResult } from "./tools.ts";

/** What Codex itself says was done: an item of today's rollouts, or the event that older ones have for it. */
export function actionSteps(action: JsonObject, state: State, startedAt?: number): StepBody[] {
  const id = asString(action.id) ?? asString(action.call_id) ?? asString(action.event_id) ?? "";
  const ended = (call: Call, result: Result): StepBody[] => [
    ...(isKnown(id, state) ? [] : [{ type: "call" as const, id, call, startedAt }]),
    { type: "result", id, result },
  ];
  const known = state.calls.find((call) => call.id === id);
  if (known && asLabel(action.type).endsWith("_end")) known.isAnswered = true;
  switch (action.type) {
    case "exec_command_begin":
      return isKnown(id, state) ? [] : started(id, executed(action, state), state);
    case "patch_apply_begin":
      return isKnown(id, state) ? [] : started(id, patched(action, state), state);
    case "CommandExecution":
    case "exec_command_end": {
      if (action.source === "unified_exec_interaction") return [];
      const call = executed(action, state);
      const steps = ended(call, commandResult(action));
      return [...endOfProcess(asLabel(action.process_id), call.kind === "shell" ? call.command : "", state), ...steps];
    }
    case "FileChange":
    case "patch_apply_end":
      return ended(patched(action, state), { status: patchStatus(action) });
    case "McpToolCall":
    case "mcp_tool_call_end":
      return ended(...mcpCall(action, state));
    case "SubAgentActivity":
    case "sub_agent_activity": {
      const task = asString(action.agent_thread_id) ?? "";
      nameSubagent(state, action.agent_path, task);
      if (action.kind === "started") return ended({ kind: "subagent" }, { status: "background", task });
      return action.kind === "completed" ? [{ type: "result", id: task, result: { status: "ok" } }] : [];
    }
    case "CollabAgentToolCall": {
      const task = asString(asArray(action.receiver_thread_ids)[0]);
      if (action.tool === "spawn_agent" && task) return ended({ kind: "subagent" }, { status: "background", task });
      return action.tool === "close_agent" ? subagentEnd(task, state) : reportedEnds(action, state);
    }
    case "collab_agent_spawn_end": {
      const task = asString(action.new_thread_id);
      const call: Call = { kind: "subagent", agentType: asString(action.new_agent_role) };
      return ended(call, task ? { status: "background", task } : { status: "denied" });
    }
    case "collab_waiting_end":
      return reportedEnds(action, state);
    case "collab_close_end":
      return subagentEnd(action.receiver_thread_id, state);
    case "ExitedReviewMode":
    case "exited_review_mode":
      return [{ type: "gap", why: "Codex does not record the commands of a review" }];
    default:
      return [];
  }
}

/** In direct mode the model's own call came first, under the same id. */
function isKnown(id: string, { calls, processes }: State): boolean {
  return calls.some((call) => call.id === id) || processes.some(({ callId }) => callId === id);
}

function executed(action: JsonObject, state: State): Call {
  const call = commandCall(action.command, folderOf(action.cwd, state.cwd));
  return call.kind === "shell" && action.source === "user_shell" ? { ...call, by: "user" } : call;
}

function patched(action: JsonObject, state: State): Call {
  return { kind: "edit", edits: changedFiles(action.changes, state.cwd) };
}

function patchStatus({ status, success }: JsonObject): Result["status"] {
  if (status === "declined") return "denied";
  return status === "failed" || success === false ? "failed" : "ok";
}

function mcpCall(action: JsonObject, state: State): [Call, Result] {
  const { server, tool, arguments: input } = asObject(action.invocation ?? action);
  const outcome = asObject(action.result);
  return [
    toolCall(`mcp__${server}__${tool}`, asObject(input), state.cwd),
    toolResult(outcome.Ok ?? outcome, action.status === "failed" || "Err" in outcome),
  ];
}
