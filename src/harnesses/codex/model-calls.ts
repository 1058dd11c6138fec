import type { Call, Result, StepBody } from "../../model/step.ts";
import { asLabel, asObject, asString, type JsonObject, parseJson } from "../../util/json.ts";
import { textOf } from "../content-text.ts";
import { toolCall } from "../tool-call.ts";
import { parseOutput, refusal } from "./answers.ts";
import { cellSteps, openCell, waitForCell } from "./cells.ts";
import { polledSteps, stillRunning, typedSteps } from "./processes.ts";
import { scriptSteps } from "./scripts.ts";
import { type KnownCall, rememberCall, type State } from "./state.ts";
import { followUpSteps, reportedEnds, subagentEnd } from "./subagents.ts";
import { FOLLOW_UP_TOOLS, isIdleTool } from "./tool-names.ts";
import { exitResult, toCall } from "./tools.ts";

const STEP: StepBody = { type: "notice", kind: "step" };

/** A tool call as the model made it. */
export function callSteps(payload: JsonObject, state: State, at: number | undefined): StepBody[] {
  const id = asString(payload.call_id) ?? asString(payload.id) ?? "";
  const name = payload.type === "local_shell_call" ? "shell" : (asString(payload.name) ?? "");
  const text = asString(payload.input);
  const input = asObject(payload.action ?? parseJson(asString(payload.arguments) ?? "") ?? payload.arguments);
  const namespace = asString(payload.namespace);
  if (namespace?.startsWith("mcp__")) return started(id, toolCall(`${namespace}__${name}`, input, state.cwd), state);
  if (name === "exec" && text !== undefined)
    return [STEP, ...(state.recordsCommands ? scriptSteps(text, state, at) : openCell(id, text, state, at))];
  if (name === "wait" && "cell_id" in input) {
    waitForCell(id, asLabel(input.cell_id), state);
    return [STEP];
  }
  if (name === "write_stdin") return pollSteps(id, input, state);
  if (FOLLOW_UP_TOOLS.includes(name)) return followUpSteps(id, input, state);
  if (name === "close_agent") return [STEP, ...subagentEnd(input.target ?? input.id, state)];
  if (name === "js_repl") rememberCall(state, { id, kind: "blind" });
  if (["wait", "wait_agent", "list_agents"].includes(name)) rememberCall(state, { id, kind: "report" });
  if (name === "js_repl" || isIdleTool(name)) return [STEP];
  return started(id, toCall(name, text === undefined ? input : { input: text }, state.cwd), state);
}

/** What the model was told of a call. An item or event may have said it already, and then the ledger keeps that. */
export function outputSteps(payload: JsonObject, state: State): StepBody[] {
  const call = state.calls.findLast(({ id }) => id === payload.call_id);
  if (call === undefined) return cellSteps(payload, state);
  call.isAnswered = true;
  const text = textOf(asObject(payload.output).content ?? payload.output);
  switch (call.kind) {
    case "blind":
      return [{ type: "gap", why: "Codex did not record the commands that a script ran" }];
    case "poll":
      return polledSteps(call.process ?? "", answerOf(text), state);
    case "report":
      return reportedEnds(asObject(parseJson(text)), state);
    case "subagent":
      return [{ type: "result", id: call.id, result: spawnResult(text) }];
    case "tool":
      return [{ type: "result", id: call.id, result: { status: refusal(text) ?? "ok", output: text } }];
    default:
      return endedSteps(call, text, state);
  }
}

export function started(id: string, call: Call, state: State): StepBody[] {
  rememberCall(state, { id, kind: call.kind === "read" ? "tool" : call.kind });
  return [{ type: "call", id, call }];
}

function pollSteps(id: string, input: JsonObject, state: State): StepBody[] {
  rememberCall(state, { id, kind: "poll", process: asLabel(input.session_id) });
  return [STEP, ...typedSteps(input.chars)];
}

/** `undefined` when the poll itself failed. */
function answerOf(text: string): Result | undefined {
  const { exitCode, processId, output } = parseOutput(text);
  if (processId !== undefined) return { status: "background", output };
  return exitCode === undefined ? undefined : exitResult(exitCode, output);
}

function endedSteps({ id, kind }: KnownCall, text: string, state: State): StepBody[] {
  const { exitCode, processId, output } = parseOutput(text);
  if (processId !== undefined)
    return [stillRunning({ id: processId, callId: id, output: "" }, { status: "background", output }, state)];
  if (exitCode !== undefined) return [{ type: "result", id, result: exitResult(exitCode, output) }];
  const patchStatus = text.startsWith("Success") ? "ok" : text.startsWith("apply_patch") ? "failed" : undefined;
  const status = refusal(text) ?? (kind === "edit" || patchStatus === "failed" ? patchStatus : undefined) ?? "unknown";
  return [{ type: "result", id, result: { status, output: text } }];
}

function spawnResult(text: string): Result {
  if (!text.startsWith("{")) return { status: "denied" };
  const answer = asObject(parseJson(text));
  return { status: "background", task: asString(answer.agent_id) ?? asString(answer.task_name) };
}
