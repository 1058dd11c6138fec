import type { Call, FileEdit, Result } from "../../model/step.ts";
import { parsePatch } from "../../tools/shell/patch.ts";
import { asArray, asLabel, asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { quoteWords } from "../../util/words.ts";
import { textOf } from "../content-text.ts";
import { shellCall, toolCall } from "../tool-call.ts";
import { SHELL_TOOLS } from "./tool-names.ts";

const SHELL_FLAGS = ["-lc", "-c", "-Command", "/c"];

export function toCall(name: string, input: JsonObject, cwd: string): Call {
  if (SHELL_TOOLS.includes(name))
    return commandCall(
      input.cmd ?? input.command,
      folderOf(input.workdir ?? input.working_directory, cwd),
      asString(input.shell),
    );
  if (name === "apply_patch") return patchCall(asString(input.input) ?? asString(input.patch) ?? "", cwd);
  if (name === "spawn_agent") return { kind: "subagent", agentType: asString(input.agent_type) };
  const path = asString(input.file_path);
  return name === "read_file" && path ? { kind: "read", path: folderOf(path, cwd) } : toolCall(name, input, cwd);
}

/** `command` is a command line, or the words of one, which mostly only hand a line to the user's shell. */
export function commandCall(command: unknown, cwd: string, shell?: string): Call {
  if (typeof command === "string") return shellCall(command, cwd, shell);
  const words = asArray(command).map(asLabel);
  const [program = "", last = ""] = [words[0], words.at(-1)];
  if (program === "apply_patch" || program === "applypatch") return patchCall(last, cwd);
  const isWrapped = SHELL_FLAGS.includes(words.at(-2) ?? "") && /(?:sh|shell|cmd)(?:\.exe)?$/i.test(program.slice(-20));
  return isWrapped ? shellCall(last, cwd, program) : shellCall(quoteWords(words), cwd, "sh");
}

export function patchCall(patch: string, cwd: string): Call {
  return { kind: "edit", edits: parsePatch(patch, cwd) };
}

/** The edits of an applied patch, from a map of paths to what became of them. */
export function changedFiles(changes: unknown, cwd: string): FileEdit[] {
  return Object.entries(asObject(changes)).flatMap(([name, value]): FileEdit[] => {
    const path = resolvePath(cwd, name);
    const tagged = asObject(value);
    // The oldest events name the kind of change by a key.
    const type = asString(tagged.type) ?? asString(value) ?? Object.keys(tagged)[0] ?? "";
    const change = "type" in tagged ? tagged : asObject(tagged[type]);
    if (type === "delete") return [{ path, action: "delete" }];
    if (type === "add") return [{ path, action: "create", after: asString(change.content) }];
    const diff = asString(change.unified_diff);
    if (diff === undefined) return [{ path, action: "update" }];
    return parsePatch(`*** Update File: ${path}\n*** Move to: ${asString(change.move_path) ?? path}\n${diff}`, cwd);
  });
}

/** How a command ended, from the item or event that reports it. */
export function commandResult(ended: JsonObject): Result {
  const exitCode = asNumber(ended.exit_code);
  // One that was refused at approval is `failed` too, but has no exit code.
  if (ended.status === "declined" || (ended.status === "failed" && exitCode === undefined)) return { status: "denied" };
  const streams = [ended.stdout, ended.stderr].filter((stream) => typeof stream === "string");
  const output = asString(ended.aggregated_output) ?? (streams.length > 0 ? streams.join("\n") : undefined);
  return exitResult(exitCode, output);
}

export function exitResult(exitCode: number | undefined, output: string | undefined): Result {
  const lost = output !== undefined && isCut(output) ? "middle" : undefined;
  if (exitCode === undefined) return { status: "unknown", output, lost };
  // Codex gives -1 to what it killed, as it does to whatever still runs when it exits.
  if (exitCode === -1) return { status: "interrupted", output, lost };
  return { status: exitCode === 0 ? "ok" : "failed", exitCode, output, lost };
}

export function toolResult(value: unknown, hasFailed: boolean): Result {
  const reply = asObject(value);
  const isError = hasFailed || reply.isError === true;
  return { status: isError ? "failed" : "ok", output: textOf(reply.content ?? value) };
}

/** A folder as Codex gives it: absolute, relative to `base`, or a `file://` URL. */
export function folderOf(value: unknown, base: string): string {
  const text = asString(value);
  if (!text) return base;
  if (!text.startsWith("file://")) return resolvePath(base, text);
  const path = text.slice("file://".length);
  try {
    return resolvePath("", decodeURIComponent(path));
  } catch {
    return resolvePath("", path);
  }
}

function isCut(output: string): boolean {
  return (
    (output.includes(" truncated") || output.includes(" omitted")) &&
    /\d (?:tokens|chars|bytes) (?:truncated|omitted)|\[\.\.\. (?:omitted \d|output truncated)/.test(output)
  );
}
