import type { RunPart } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { basename, dirname, extname, isInside, relativeTo, resolvePath } from "../../util/paths.ts";

const WRITES = /write|append|rename|open\(|>|\bsed\b|\bcp\b|\bmv\b|\btee\b|copy|dump|save|out(?:put|file|dir)/i;
const STARTS_PROGRAMS = /spawn|child_process|subprocess|\bexec|\bsystem\(|\b(?:py)?test\b/;

/**
 * Whether a program that ran while a file changed is shown to have written it: its command or its script names the
 * file or its folder. Time alone proves nothing, since a person, an editor or a watcher may write at any moment.
 */
export function namesFile(part: RunPart, path: string, project: Project): boolean {
  const text = textOf(part, project);
  const folder = dirname(relativeTo(project.root, path));
  const words = new Set(text.split(/[^\w./@-]+/).map((word) => word.replace(/^(?:\.{1,2}\/)+|\/+$/g, "")));
  const isNamed = words.has(folder) || [...words].some((word) => basename(word) === basename(path));
  return isNamed && WRITES.test(text);
}

/** Whether a script that we can read starts no other program, and so ran no check. */
export function onlyWrites(part: RunPart, project: Project): boolean {
  return part.summaries.length === 0 && !STARTS_PROGRAMS.test(textOf(part, project));
}

function textOf({ invocation: { text, path, args, cwd }, echoed }: RunPart, { root, files }: Project): string {
  const words = [path, ...args.slice(0, 3), ...echoed.flatMap((command) => command.split(" ").slice(0, 3))];
  const script = words
    .filter((word) => extname(word) !== "")
    .map((word) => resolvePath(cwd, word))
    .find((file) => isInside(root, file) && files.exists(file));
  return [text, ...echoed, script === undefined ? "" : (files.read(script) ?? "")].join("\n");
}
