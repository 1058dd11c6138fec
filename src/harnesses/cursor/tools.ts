import type { Call, Result } from "../../model/step.ts";
import { asLabel, asNumber, asObject, asString, type JsonObject, parseJson } from "../../util/json.ts";
import { textOf } from "../content-text.ts";
import { shellCall, toolCall } from "../tool-call.ts";
import { pathIn } from "./folders.ts";

/** Names the result of a command that outlived its wait, for which Cursor gives no shell id. */
export const UNNAMED_SHELL = "shell-of-";
/** Cursor's timer and the reported duration do not start at the same instant. */
const TIMER_SLACK_MS = 50;

/** Tools that neither run nor change anything. Any tool that is not known might. */
const IDLE_TOOLS = new Set(
  `Grep Glob LS List SemanticSearch WebSearch TodoWrite AskQuestion CreatePlan SwitchMode UpdateCurrentStep
  Await AwaitShell ListMcpResources GetMcpTools`.split(/\s+/),
);

/** A tool call as a hook is told it. */
export function toCall(name: string, input: JsonObject, workspace: string): Call | undefined {
  const given = asString(input.file_path) ?? asString(input.path);
  const path = given === undefined ? undefined : pathIn(workspace, given);
  switch (name) {
    case "Shell": {
      const command = asString(input.command);
      const folder = asString(input.cwd) || asString(input.working_directory);
      return command ? shellCall(command, folder ? pathIn(workspace, folder) : workspace) : undefined;
    }
    case "Read":
      return path ? { kind: "read", path } : undefined;
    case "Write":
      return path ? { kind: "edit", edits: [{ path, action: "update", after: asString(input.content) }] } : undefined;
    case "Delete":
      return path ? { kind: "edit", edits: [{ path, action: "delete" }] } : undefined;
    case "Task":
      return { kind: "subagent", agentType: asString(input.subagent_type) };
    case "ReadLints":
      return { kind: "tool", name, input: "" };
    default:
      return IDLE_TOOLS.has(name) ? undefined : toolCall(name.replace(/^MCP:/, "mcp__"), input, workspace);
  }
}

export function toResult(call: Call, id: string, payload: JsonObject, isFailure: boolean): Result {
  if (isFailure) return failure(payload);
  const text = asString(payload.tool_output);
  const output = asObject(text === undefined ? payload.tool_output : parseJson(text));
  if (call.kind === "shell") return shellResult(id, output, payload);
  if (call.kind === "subagent" && asObject(payload.tool_input).run_in_background === true)
    return { status: "background" };
  const hasFailed = output.success === false || output.deleted === false || output.isError === true;
  return { status: hasFailed ? "failed" : "ok", output: call.kind === "tool" ? textIn(output) || text : undefined };
}

function failure(payload: JsonObject): Result {
  const output = asString(payload.error_message);
  if (payload.failure_type === "permission_denied") return { status: "denied" };
  if (payload.is_interrupt === true) return { status: "interrupted", output };
  if (payload.failure_type === "timeout") return { status: "timeout", output };
  const code = /^Command failed with exit code (\d+)$/.exec(output ?? "")?.[1];
  return code === undefined ? { status: "failed", output } : { status: "failed", exitCode: Number(code), output: "" };
}

function shellResult(id: string, reported: JsonObject, payload: JsonObject): Result {
  const shellId = asNumber(reported.shell_id) ?? asString(reported.shell_id);
  if (shellId !== undefined) return { status: "background", task: asLabel(shellId) };
  const output = asString(reported.output);
  const exitCode = asNumber(reported.exitCode);
  if (exitCode === undefined) return { status: "unknown", output };
  // Every failure is reported as 1, so the number says nothing.
  if (exitCode !== 0) return { status: "failed", output };
  // Cursor reports 0 whenever it saw no exit.
  const wait = asNumber(asObject(payload.tool_input).timeout);
  const outlivedWait = wait !== undefined && (asNumber(payload.duration) ?? 0) >= wait - TIMER_SLACK_MS;
  return outlivedWait ? { status: "background", task: UNNAMED_SHELL + id, output } : { status: "ok", exitCode, output };
}

function textIn({ content }: JsonObject): string {
  return Array.isArray(content) ? textOf(content) : "";
}
