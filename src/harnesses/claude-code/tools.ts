import type { Call, FileEdit, Result } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { textOf } from "../content-text.ts";
import { toolCall } from "../tool-call.ts";

/** A tool's outcome, as a hook payload or a transcript line gives it. Subagent transcripts have only the text. */
export interface RawResult {
  structured?: unknown;
  text?: string;
  isError?: boolean;
}

/** Tools that neither run nor change anything. Any tool that is not known might. */
const IDLE_TOOLS = new Set(
  `Glob Grep LS NotebookRead LSP WebSearch ToolSearch Skill SlashCommand ListMcpResourcesTool AskUserQuestion
  TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet EnterPlanMode ExitPlanMode exit_plan_mode ExitWorktree
  BashOutput TaskOutput AgentOutputTool KillShell KillBash TaskStop TeamCreate TeamDelete ListAgents ScheduleWakeup Sleep
  CronCreate CronDelete CronList PushNotification SendUserFile SendUserMessage ReportFindings StructuredOutput
  SubagentHandback`.split(/\s+/),
);

export function toCall(name: string, rawInput: unknown, cwd: string): Call | undefined {
  const input = asObject(rawInput);
  const path = resolvePath(cwd, asString(input.file_path) ?? asString(input.notebook_path) ?? "");
  switch (name) {
    case "Bash":
    case "PowerShell":
      // Some versions repeat an earlier command by an alias, without its text.
      if (!asString(input.command)) return { kind: "tool", name, input: "" };
      return {
        kind: "shell",
        command: asString(input.command) ?? "",
        cwd,
        ...(name === "PowerShell" && { dialect: "powershell-exit-code" }),
        background: input.run_in_background === true,
      };
    case "Read":
      return { kind: "read", path };
    case "Write":
      return { kind: "edit", edits: [{ path, action: "update", after: asString(input.content) }] };
    case "Edit":
      return { kind: "edit", edits: [replacement(path, input)] };
    case "MultiEdit":
      return { kind: "edit", edits: asArray(input.edits).map((edit) => replacement(path, asObject(edit))) };
    case "NotebookEdit":
      return { kind: "edit", edits: [{ path, action: "update", after: asString(input.new_source) }] };
    case "Agent":
    case "Task":
      return { kind: "subagent", agentType: asString(input.subagent_type) };
    case "Workflow":
      return { kind: "subagent" };
    case "SendMessage":
      return { kind: "subagent", agent: asString(input.to) ?? asString(input.recipient) };
    default:
      return IDLE_TOOLS.has(name) ? undefined : toolCall(name, input, cwd);
  }
}

export function toResult({ structured, text, isError }: RawResult): Result {
  if (isError) return failure(text ?? asString(structured) ?? "");
  if (Array.isArray(structured)) return { status: "ok", output: textOf(structured) };
  if (!isObject(structured)) return fromText(text ?? asString(structured));
  if (typeof structured.stdout === "string") return shellResult(structured, text);
  if (structured.status === "async_launched" || structured.status === "teammate_spawned") {
    return {
      status: "background",
      task: asString(structured.agentId) ?? asString(structured.runId) ?? asString(structured.name),
    };
  }
  return {
    status: "ok",
    output: text ?? asString(asObject(structured.file).content) ?? textOf(structured.content),
    task: asString(structured.agentId),
    edits: patchedFile(structured),
  };
}

function replacement(path: string, input: JsonObject): FileEdit {
  return { path, action: "update", before: asString(input.old_string), after: asString(input.new_string) };
}

function failure(text: string): Result {
  const head = text.slice(0, 600);
  const exit = /^(?:Error: )?Exit code (\d+)\n?/.exec(head);
  if (exit) {
    const output = withoutRepeat(text.slice(exit[0].length));
    const timedOut = output.startsWith("Command timed out");
    return {
      status: timedOut ? "timeout" : head.includes("[Request interrupted") ? "interrupted" : "failed",
      exitCode: Number(exit[1]),
      output,
    };
  }
  if (/stopped while running|\[Request interrupted|^Interrupted/.test(head)) return { status: "interrupted" };
  if (head.startsWith("Command timed out")) return { status: "timeout", output: text };
  const neverRan =
    /<tool_use_error>|doesn't want to|PreToolUse|[Pp]ermission (?:to|for) |requested permissions|requires approval/;
  return neverRan.test(head) ? { status: "denied" } : { status: "failed", output: text };
}

/** Some versions give a failed command's output twice, with an empty line between, which would double its counts. */
function withoutRepeat(output: string): string {
  const text = output.trim();
  const first = text.slice(0, text.length >> 1).trimEnd();
  const between = text.slice(first.length, -first.length);
  return first !== "" && text.endsWith(first) && between.trim() === "" && between.includes("\n\n") ? first : output;
}

function shellResult(response: JsonObject, text: string | undefined): Result {
  const output = [response.stdout, response.stderr].map(asString).filter(Boolean).join("\n");
  const task = asString(response.backgroundTaskId);
  if (task) {
    return {
      status: "background",
      task,
      output,
      outputFile: asString(response.backgroundOutputPath) ?? fromText(text).outputFile,
    };
  }
  const outputFile = asString(response.persistedOutputPath);
  const changed = asArray(asObject(response.bashEditDiff).changedFiles).flatMap((path) => asString(path) ?? []);
  // Exit 1 is reported as success when the line ends in grep, diff or the like, even if that never ran.
  const exitedOne = response.returnCodeInterpretation !== undefined;
  return {
    status: response.interrupted === true ? "interrupted" : exitedOne ? "failed" : "ok",
    exitCode: exitedOne ? 1 : undefined,
    output: output === "" && text !== undefined && !exitedOne ? fromText(text).output : output,
    outputFile,
    lost: outputFile ? "end" : undefined,
    changedFiles: changed.length > 0 ? changed.map((path) => resolvePath("", path)) : undefined,
  };
}

function fromText(text: string | undefined): Result {
  if (text === undefined) return { status: "ok" };
  const tail = text.slice(-1200);
  const task = /(?:^|\n)Command [^\n]{0,80}background (?:with ID: |\(ID: )(\w+)/.exec(tail)?.[1];
  if (task) return { status: "background", task, outputFile: /written to: (\S+?\.output)/.exec(tail)?.[1] };
  if (text.startsWith("<persisted-output>")) {
    return { status: "ok", output: text, lost: "end", outputFile: /saved to: ([^\n]+)/.exec(text.slice(0, 600))?.[1] };
  }
  const launched = text.startsWith("Async agent launched");
  const agent = /agentId: (\w+)/.exec(launched ? text.slice(0, 600) : tail)?.[1];
  const silent = text.length < 60 && /^\((?:\w+ completed with no output|No content|no output)\)$/.test(text);
  return { status: launched ? "background" : "ok", output: silent ? "" : text, task: agent };
}

/** Hunks hold whole lines with context, which tell a comment from code better than the call's fragments do. */
function patchedFile(response: JsonObject): FileEdit[] | undefined {
  const path = asString(response.filePath);
  if (path === undefined) return undefined;
  if (response.type === "create") return [{ path, action: "create", before: "", after: asString(response.content) }];
  const lines = asArray(response.structuredPatch).flatMap((hunk) => asArray(asObject(hunk).lines).map(asLabel));
  if (lines.length === 0) return undefined;
  const side = (mark: string) =>
    lines
      .filter((line) => line[0] === " " || line[0] === mark)
      .map((line) => line.slice(1))
      .join("\n");
  return [{ path, action: "update", before: side("-"), after: side("+") }];
}
