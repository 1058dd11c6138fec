import type { Invocation, Write } from "../../model/invocation.ts";
import type { Entry, RunEntry, RunPart } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { resolve } from "../../tools/resolve.ts";
import { matchesAny } from "../../util/globs.ts";
import { basename, dirname, resolvePath } from "../../util/paths.ts";

/** One thing that was done to a file. `typed`: written by the agent's hand. `produced`: written any other way. */
export interface Touch {
  path: string;
  how: "read" | "typed" | "produced";
  at: number;
  agent: string;
  /** The files that its content was copied from. */
  sources?: string[];
  /** A hash of what a read showed. */
  content?: string;
}

const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|tsx|ruby|perl|php)$/;
const INLINE_FLAGS = ["-c", "-e", "-E", "-p", "-r", "-", "--eval", "--print", "eval"];

/** What a finished call did. A read is there only if it succeeded. */
export function touchesOf(entry: Entry, project: Project): Touch[] {
  const stamp = { at: entry.end ?? entry.start, agent: entry.agent };
  if (entry.type === "read") {
    const succeeded = entry.state === "ok" || (entry.state === "unknown" && project.files.exists(entry.path));
    return succeeded ? [{ ...stamp, path: entry.path, how: "read", content: entry.content }] : [];
  }
  if (entry.type === "edit" && entry.state === "ok") {
    return entry.edits.flatMap(({ path, action }) => (action === "delete" ? [] : { ...stamp, path, how: "typed" }));
  }
  if (entry.type !== "run" || ["denied", "pending", "unanswered"].includes(entry.state)) return [];
  const parts = entry.parts.filter(({ status }) => status !== "not_run");
  const line = parts.map(({ invocation }) => invocation);
  return parts.flatMap((part): Touch[] => [
    ...shownBy(part, entry, project).map((path): Touch => ({ ...stamp, path, how: "read" })),
    ...writtenBy(part.invocation, line, project).map(
      (write): Touch => ({ ...stamp, ...write, how: entry.by ? "produced" : write.how }),
    ),
  ]);
}

/** `npm test > log; echo "exit $?" >> log` is still the runner's log. */
export function writtenBy(invocation: Invocation, line: Invocation[], project: Project): Omit<Touch, "at" | "agent">[] {
  return contentWrites(invocation).map((write) => {
    const { path } = write;
    const isTyped = write.how === "text" || (write.how === "output" && isImprovised(invocation, project));
    const operands = invocation.args.map((argument) => resolvePath(invocation.cwd, argument));
    const sources = write.how === "copy" ? operands.filter((operand) => operand !== path) : invocation.reads;
    return { path, how: isTyped && !runnerWrites(path, line, project) ? "typed" : "produced", sources };
  });
}

/** Deleting is no claim, and neither is what git restores. */
export function contentWrites({ writes, remote, program }: Invocation): Write[] {
  const kinds = program === "git" ? ["text"] : ["text", "output", "copy"];
  return remote ? [] : writes.filter(({ how, uncertain }) => !uncertain && kinds.includes(how));
}

/** Whether a real program's output ends in this file, by a redirect, through a pipe or by its own option. */
export function runnerWrites(path: string, line: Invocation[], project: Project): boolean {
  const fills = ({ outputFile, writes }: Invocation) =>
    outputFile === path || writes.some((write) => write.path === path && write.how === "output");
  return line.some((invocation) => fills(invocation) && isRunner(invocation, project));
}

export function isRunner(invocation: Invocation, project: Project): boolean {
  return invocation.role === "executes" && !isImprovised(invocation, project);
}

/** The files whose content an invocation prints or searches, with `*.log` spelled out. */
export function readBy({ program, reads, remote }: Invocation, { files }: Project): string[] {
  if (remote || program === "wc") return [];
  return reads.flatMap((path) => {
    if (!/[*?{]/.test(basename(path))) return path;
    const names = files.list(dirname(path)).filter((name) => matchesAny([basename(path)], name));
    return names.map((name) => resolvePath(dirname(path), name));
  });
}

/** It prints only what the agent told it to: inline code, a stand-in for a runner, a script of echoes. */
function isImprovised(invocation: Invocation, project: Project): boolean {
  if (invocation.role !== "executes") return false;
  const { program, args } = invocation;
  if (INTERPRETER.test(program) && INLINE_FLAGS.includes(args[0] ?? "-")) return true;
  return resolve(invocation, [], project).printsOnly;
}

function shownBy({ invocation, status, view }: RunPart, run: RunEntry, project: Project): string[] {
  if (view === "none" || run.by === "onus") return [];
  const paths = readBy(invocation, project);
  if (status === "passed") return paths;
  // A search that finds nothing exits 1, having read the file.
  const foundNothing = /grep$|^(?:rg|ag|diff)$/.test(invocation.program) && (run.exitCode ?? 1) === 1;
  return status !== "failed" || foundNothing ? paths.filter((path) => project.files.exists(path)) : [];
}
