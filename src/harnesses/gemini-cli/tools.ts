import type { Call, FileEdit, Result, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { shellCall, toolCall } from "../tool-call.ts";
import { listedEnds, processTask, shellResult } from "./shell-result.ts";

/** A tool's outcome, as a hook payload or the transcript gives it. */
export interface ToolResponse {
  text: string;
  display: unknown;
  error?: string;
  cancelled?: boolean;
}

/** Before `invoke_agent`, each subagent was a tool of its own name. */
const AGENT_TOOLS = ["codebase_investigator", "generalist"];

/** Tools that neither run nor change anything. Any tool that is not known might. */
const IDLE_TOOLS = new Set(
  `glob grep_search search_file_content list_directory google_web_search write_todos update_topic save_memory ask_user
  activate_skill get_internal_docs cli_help enter_plan_mode exit_plan_mode complete_task list_background_processes
  list_mcp_resources tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks tracker_add_dependency
  tracker_visualize`.split(/\s+/),
);

/** One tool call can read several files. Paths come as the model wrote them, and may be relative. */
export function toCalls(name: string, input: JsonObject, cwd: string): Call[] {
  const path = resolvePath(cwd, asString(input.file_path) ?? asString(input.absolute_path) ?? "");
  switch (name) {
    case "run_shell_command": {
      const command = asString(input.command);
      const folder = asString(input.dir_path) || asString(input.directory);
      return command ? [shellCall(command, folder ? resolvePath(cwd, folder) : cwd)] : [];
    }
    case "read_file":
      return [{ kind: "read", path }];
    case "read_many_files":
      return [...asArray(input.include), ...asArray(input.paths)]
        .map(asLabel)
        .filter((pattern) => !pattern.includes("*"))
        .map((file) => ({ kind: "read", path: resolvePath(cwd, file) }));
    case "write_file":
      return [{ kind: "edit", edits: [{ path, action: "update", after: asString(input.content) }] }];
    case "replace": {
      const [before, after] = [asString(input.old_string), asString(input.new_string)];
      return [{ kind: "edit", edits: [{ path, action: before === "" ? "create" : "update", before, after }] }];
    }
    case "invoke_agent":
    case "delegate_to_agent":
      return [{ kind: "subagent", agentType: asString(input.agent_name) }];
    default:
      if (AGENT_TOOLS.includes(name)) return [{ kind: "subagent", agentType: name }];
      return IDLE_TOOLS.has(name) ? [] : [toolCall(name, input, cwd)];
  }
}

/** The steps that start a tool call's `calls`. */
export function callSteps(id: string, calls: Call[]): StepBody[] {
  return calls.map((call, index) => ({ type: "call", id: partId(id, index), call }));
}

export function resultSteps(id: string, calls: Call[], outcome: ToolResponse, task?: string): StepBody[] {
  return calls.map((call, index) => {
    const result = toResult(call, outcome);
    return { type: "result", id: partId(id, index), result: { ...result, task: result.task ?? task } };
  });
}

/** What a look at background commands shows of their ends. */
export function backgroundSteps(name: string, input: JsonObject, { text, error }: ToolResponse): StepBody[] {
  if (error !== undefined) return [];
  if (name === "list_background_processes") return listedEnds(text);
  if (name !== "read_background_output") return [];
  // The log does not say whether the command has ended, so the output alone has to settle it.
  return [{ type: "result", id: processTask(input.pid), result: { status: "unknown", output: text, lost: "start" } }];
}

function partId(id: string, index: number): string {
  return index === 0 ? id : `${id}/${index}`;
}

function toResult(call: Call, { text, display, error, cancelled }: ToolResponse): Result {
  const why = error?.slice(0, 300) ?? "";
  if (/^Tool execution (?:blocked|denied|for )|User (?:denied|did not allow)|denied by policy/.test(why)) {
    return { status: "denied" };
  }
  if (cancelled) return { status: "interrupted" };
  if (call.kind === "shell") {
    const result = shellResult(text || (error ?? ""), display);
    if (error === undefined || result.status === "timeout") return result;
    // An error without output is a refusal to start it, as for a folder outside the workspace.
    return result.output === undefined ? { status: "denied" } : { status: "failed", output: result.output };
  }
  if (error !== undefined) return { status: "failed", output: error };
  return { status: "ok", output: text, edits: call.kind === "edit" ? shownEdit(asObject(display)) : undefined };
}

/** The whole file before and after, which tells a comment from code better than the call's fragments do. */
function shownEdit({ filePath, originalContent, newContent, isNewFile }: JsonObject): FileEdit[] | undefined {
  const [path, after] = [asString(filePath), asString(newContent)];
  if (path === undefined || after === undefined) return undefined;
  const action = isNewFile === true ? "create" : "update";
  return [{ path: resolvePath("", path), action, before: asString(originalContent) ?? "", after }];
}
