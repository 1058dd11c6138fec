import type { Call, Result } from "../../model/step.ts";
import { parsePatch } from "../../tools/shell/patch.ts";
import { asLabel, asObject, asString, isObject, type JsonObject, parseJson } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { shellCall, toolCall } from "../tool-call.ts";

const SHELL_POLL = /^(?:read|write|stop)_(?:bash|powershell)$/;
const ENDED = /^<(?:shellId: \S+ completed|exited|command with id: \S+ exited) with exit code (-?\d+)>$/;
const RUNNING = /^<command (?:started in (?:detached )?background )?with (?:shellId|sessionId|id): ([^\s>]+)/;

/** Tools that neither run nor change anything. Any tool that is not known might. */
const IDLE_TOOLS = new Set(
  `glob grep rg Glob Grep web_search WebSearch report_intent report_progress update_todo TodoWrite sql think ask_user
  AskUserQuestion skill Skill store_memory exit_plan_mode task_complete fetch_copilot_cli_documentation tool_search_tool_regex
  read_bash list_bash stop_bash read_powershell list_powershell stop_powershell read_agent list_agents`.split(/\s+/),
);

/** Capitalised names are those that hooks in Claude Code's format are given. The arguments stay Copilot's own. */
export function toCall(name: string, rawInput: unknown, cwd: string): Call | undefined {
  const input = argumentsOf(rawInput);
  switch (name) {
    case "bash":
    case "powershell":
    case "local_shell":
    case "Bash":
    case "PowerShell": {
      const command = asString(input.command);
      return command ? shellCall(command, cwd, /^(?:bash|[pP]ower[sS]hell)$/.exec(name)?.[0]) : undefined;
    }
    case "view":
    case "Read":
      return fileCall("view", input, cwd);
    case "str_replace_editor":
      return fileCall(asString(input.command), input, cwd);
    case "create":
    case "edit":
    case "str_replace":
    case "insert":
    case "apply_patch":
    case "Write":
    case "Edit": {
      const patch = asString(input.input) ?? asString(input.patch);
      if (patch !== undefined) return { kind: "edit", edits: parsePatch(patch, cwd) };
      return fileCall(asString(input.command), input, cwd);
    }
    case "task":
    case "Agent":
      return { kind: "subagent", agentType: asString(input.agent_type) };
    case "write_agent":
      return { kind: "subagent", agent: asString(input.agent_id) };
    default:
      return IDLE_TOOLS.has(name) ? undefined : toolCall(name, input, cwd);
  }
}

/** The task that a call asks about, if it reads from, writes to or stops a shell that outlived its own call. */
export function polledTask(name: string, rawInput: unknown): string | undefined {
  if (!SHELL_POLL.test(name)) return undefined;
  const input = argumentsOf(rawInput);
  return shellTask(input.shellId ?? input.sessionId);
}

export function shellTask(shellId: unknown): string {
  return `shell ${asLabel(shellId)}`;
}

/** A failing command is a successful call. How it ended is in the last line, which its own output cannot follow. */
export function shellResult(text: string, knownExit?: number): Result {
  const start = text.trimEnd().lastIndexOf("\n") + 1;
  const trailer = text.slice(start, start + 600).trimEnd();
  const stated = ENDED.exec(trailer)?.[1];
  const shellId = RUNNING.exec(trailer)?.[1];
  const shown = outputOf(stated === undefined && shellId === undefined ? text : text.slice(0, Math.max(start - 1, 0)));
  const exitCode = knownExit ?? (stated === undefined ? undefined : Number(stated));
  if (exitCode !== undefined) return { status: exitCode === 0 ? "ok" : "failed", exitCode, ...shown };
  if (shellId === undefined) return { status: "unknown", ...shown };
  if (trailer.endsWith(" stopped>")) return { status: "interrupted", ...shown };
  return { status: "background", task: shellTask(shellId), ...shown };
}

/** What a later look at a shell shows of its end, if anything. Earlier looks may have taken the start of the output. */
export function polledResult(text: string, knownExit?: number): Result | undefined {
  const result = shellResult(text, knownExit);
  if (result.status === "unknown") return undefined;
  return { ...result, lost: result.lost ?? "start" };
}

export function failure(message: string, code?: string): Result {
  if (code === "denied" || code === "rejected") return { status: "denied" };
  if (code === "timeout") return { status: "timeout", output: message };
  return { status: code === "aborted" || code === "cancelled" ? "interrupted" : "failed", output: message };
}

/** Older versions give hooks the arguments as JSON text, and a patch comes as bare text. */
function argumentsOf(raw: unknown): JsonObject {
  if (typeof raw !== "string") return asObject(raw);
  const parsed = parseJson(raw);
  return isObject(parsed) ? parsed : { input: asString(parsed) ?? raw };
}

function fileCall(command: string | undefined, input: JsonObject, cwd: string): Call | undefined {
  const given = asString(input.path);
  if (!given) return undefined;
  const path = resolvePath(cwd, given);
  if (command === "view") return { kind: "read", path };
  const before = command === "insert" || "insert_line" in input ? "" : asString(input.old_str);
  const after = asString(input.file_text) ?? asString(input.new_str) ?? (before === undefined ? undefined : "");
  return { kind: "edit", edits: [{ path, action: "file_text" in input ? "create" : "update", before, after }] };
}

function outputOf(output: string): Pick<Result, "output" | "outputFile" | "lost"> {
  if (!output.startsWith("Output too large to read at once")) return { output };
  const outputFile = /Saved to: ([^\n]+)/.exec(output.slice(0, 600))?.[1];
  return { output, outputFile, lost: "end" };
}
