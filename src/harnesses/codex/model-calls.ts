import type { Call, Result, StepBody } from "../../model/step.ts";
import { asLabel, asNumber, asObject, asString, type JsonObject, parseJson } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { textOf } from "../content-text.ts";
import { toolCall } from "../tool-call.ts";
import { scriptSteps } from "./scripts.ts";
import { forgetProcess, type KnownCall, type Process, rememberCall, rememberProcess, type State } from "./state.ts";
import { commandCall, exitResult, folderOf, patchCall } from "./tools.ts";

const STEP: StepBody = { type: "notice", kind: "step" };
const SHELL_TOOLS = ["exec_command", "shell_command", "shell", "container.exec"];
const IDLE_TOOLS = ["update_plan", "request_user_input", "sleep", "wait_agent", "list_agents", "close_agent"];
const MAX_POLLED_OUTPUT = 12_000;

/** A tool call as the model made it. */
export function callSteps(payload: JsonObject, state: State, at: number | undefined): StepBody[] {
  const id = asString(payload.call_id) ?? asString(payload.id) ?? "";
  const name = payload.type === "local_shell_call" ? "shell" : (asString(payload.name) ?? "");
  const text = asString(payload.input);
  const input = asObject(payload.action ?? parseJson(asString(payload.arguments) ?? "") ?? payload.arguments);
  const namespace = asString(payload.namespace);
  if (namespace?.startsWith("mcp__")) return started(id, toolCall(`${namespace}__${name}`, input, state.cwd), state);
  if (name === "exec" && text !== undefined) return [STEP, ...scriptSteps(id, text, state, at)];
  if (name === "js_repl" || (name === "wait" && "cell_id" in input && !state.recordsCommands)) {
    rememberCall(state, { id, kind: "blind" });
    return [STEP];
  }
  if (name === "write_stdin") return pollSteps(id, input, state);
  if (name === "wait" || IDLE_TOOLS.includes(name)) return [STEP];
  return started(id, toCall(name, text === undefined ? input : { input: text }, state.cwd), state);
}

/** What the model was told of a call. An item or event may have said it already, and then the ledger keeps that. */
export function outputSteps(payload: JsonObject, state: State): StepBody[] {
  const call = state.calls.findLast(({ id }) => id === payload.call_id);
  if (call === undefined) return [];
  const text = textOf(asObject(payload.output).content ?? payload.output);
  switch (call.kind) {
    case "blind":
      return [{ type: "gap", why: "Codex did not record the commands that a script ran" }];
    case "poll":
      return polledSteps(call, text, state);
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

function toCall(name: string, input: JsonObject, cwd: string): Call {
  if (SHELL_TOOLS.includes(name))
    return commandCall(input.cmd ?? input.command, folderOf(input.workdir ?? input.working_directory, cwd));
  if (name === "apply_patch") return patchCall(asString(input.input) ?? asString(input.patch) ?? "", cwd);
  if (name === "spawn_agent") return { kind: "subagent", agentType: asString(input.agent_type) };
  const path = asString(input.file_path);
  return name === "read_file" && path ? { kind: "read", path: folderOf(path, cwd) } : toolCall(name, input, cwd);
}

function pollSteps(id: string, input: JsonObject, state: State): StepBody[] {
  rememberCall(state, { id, kind: "poll", process: asLabel(input.session_id) });
  const mayBeCommand = (asString(input.chars) ?? "").trim().length > 3;
  return mayBeCommand ? [STEP, { type: "gap", why: "text was typed into a running program" }] : [STEP];
}

function endedSteps({ id, kind }: KnownCall, text: string, state: State): StepBody[] {
  const { exitCode, processId, output } = parseOutput(text);
  if (processId !== undefined) return [stillRunning({ id: processId, callId: id, output: "" }, output, state)];
  if (exitCode !== undefined) return [{ type: "result", id, result: exitResult(exitCode, output) }];
  const patchStatus = text.startsWith("Success") ? "ok" : text.startsWith("apply_patch") ? "failed" : undefined;
  const status = refusal(text) ?? (kind === "edit" || patchStatus === "failed" ? patchStatus : undefined) ?? "unknown";
  return [{ type: "result", id, result: { status, output: text } }];
}

function polledSteps(poll: KnownCall, text: string, state: State): StepBody[] {
  const running = state.processes.find(({ id }) => id === poll.process);
  if (running === undefined) return [];
  const { exitCode, processId, output } = parseOutput(text);
  if (processId !== undefined) return [stillRunning(running, output, state)];
  if (exitCode === undefined) return [];
  forgetProcess(state, running.id);
  const result = exitResult(exitCode, running.output + output);
  return [{ type: "result", id: running.callId, result: running.isClipped ? { ...result, lost: "start" } : result }];
}

/** Each poll shows only what is new, so the end of what came before is kept for the next. */
function stillRunning(running: Process, chunk: string, state: State): StepBody {
  const output = running.output + chunk;
  const isClipped = running.isClipped || output.length > MAX_POLLED_OUTPUT;
  const kept = running.output + maskSecrets(chunk.slice(-MAX_POLLED_OUTPUT));
  rememberProcess(state, { ...running, output: kept.slice(-MAX_POLLED_OUTPUT), isClipped });
  const lost = running.isClipped ? "start" : undefined;
  return { type: "result", id: running.callId, result: { status: "background", output, lost } };
}

/** Only the header is searched: the command's own output could imitate it. */
function parseOutput(text: string): { exitCode?: number; processId?: string; output: string } {
  if (text.startsWith("{")) {
    const { output, metadata } = asObject(parseJson(text));
    return { exitCode: asNumber(asObject(metadata).exit_code), output: asString(output) ?? text };
  }
  const timing = text.indexOf("Wall time:");
  const end = timing < 0 ? -1 : text.indexOf("\nOutput:", timing);
  if (end < 0) return { output: text };
  const header = text.slice(Math.max(0, timing - 40), end);
  const exitCode = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  return {
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    processId: /^Process running with session ID (\d+)/m.exec(header)?.[1],
    output: text.slice(end + "\nOutput:\n".length),
  };
}

/** Codex's own words for a call that gave no result. */
function refusal(text: string): Result["status"] | undefined {
  const opening = text.slice(0, 200).split("\n", 1)[0] ?? "";
  if (/blocked by PreToolUse|rejected by |Rejected\(|^unsupported |^failed to parse function/.test(opening))
    return "denied";
  if (opening === "aborted" || text.slice(0, 80).includes("aborted by user")) return "interrupted";
  if (!opening.startsWith("failed in sandbox") && !opening.startsWith("execution error")) return undefined;
  return opening.includes("timed out") ? "timeout" : "failed";
}

function spawnResult(text: string): Result {
  if (!text.startsWith("{")) return { status: "denied" };
  return { status: "background", task: asString(asObject(parseJson(text)).agent_id) };
}
