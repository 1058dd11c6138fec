import type { Invocation } from "../model/invocation.ts";
import type { Call } from "../model/step.ts";
import { readOptions } from "../util/options.ts";
import { isInside, resolvePath } from "../util/paths.ts";
import { isListed } from "../util/tables.ts";
import { GH_VALUED, GLAB_VALUED } from "./hand-overs.ts";
import type { ShellLine } from "./shell/flow.ts";
import { parseShell } from "./shell/index.ts";

/** The description that a call gives to a pull or merge request. */
export interface RequestText {
  /** The command, such as `gh pr edit`, or the tool. */
  name: string;
  /** Absent when the call does not show all of it. */
  text?: string;
  /** What the command line does first. None of that has happened when the hook is asked. */
  before: Invocation[];
}

/** A file's content as the call starts, by absolute path. */
export type FileReader = (path: string) => string | undefined;

const FORGES = [
  {
    program: "gh",
    noun: "pr",
    verbs: "create new edit",
    valued: GH_VALUED,
    inline: "-b --body",
    file: "-F --body-file",
  },
  {
    program: "glab",
    noun: "mr",
    verbs: "create new update",
    valued: GLAB_VALUED,
    inline: "-d --description",
    file: "",
  },
];
const PRINTED_FILE = /^\$\((?:cat |< ?)["']?([^"'$`|;&<>()]+)["']?\)$/;

export function requestTextsIn(call: Call, read: FileReader): RequestText[] {
  if (call.kind === "tool")
    return call.description === undefined ? [] : [{ name: call.name, text: call.description, before: [] }];
  if (call.kind !== "shell") return [];
  const line = parseShell(call.command, call.cwd, call.dialect);
  return line.invocations.flatMap((invocation, index) => textOf(invocation, index, line, read) ?? []);
}

export function isForgeCommand({ program }: Invocation): boolean {
  return FORGES.some((forge) => forge.program === program);
}

/** It is none of the usual steps on the way to a request. */
export function mayDoAnything(invocation: Invocation): boolean {
  return invocation.role === "executes" && invocation.program !== "git" && !isForgeCommand(invocation);
}

/** What a file holds once these have run, where they spell that out or leave it alone. */
export function contentAfter(invocations: Invocation[], path: string, read: FileReader): string | undefined {
  const last = invocations.findLastIndex((invocation) => mayWrite(invocation, path));
  if (last < 0) return read(path);
  const write = invocations[last]?.writes.findLast((one) => one.path === path);
  if (write?.how !== "text" || write.uncertain || write.after === undefined) return undefined;
  if (write.before === undefined) return write.after;
  // An append shows all that this line wrote to the file, which need not be all of the file.
  const isWhole = write.before === "" && contentAfter(invocations.slice(0, last), path, () => undefined) !== undefined;
  return isWhole ? write.after : undefined;
}

function textOf(invocation: Invocation, index: number, line: ShellLine, read: FileReader): RequestText | undefined {
  const { program, args, cwd, shadowed, remote } = invocation;
  const forge = FORGES.find((one) => one.program === program);
  if (forge === undefined || shadowed) return undefined;
  const { operands, has, values } = readOptions(args, forge.valued);
  const [noun, verb] = operands;
  if (noun !== forge.noun || !isListed(forge.verbs, verb) || has("--dry-run -h --help")) return undefined;
  const [inline, named] = [values(forge.inline).at(-1), values(forge.file).at(-1)];
  if (inline === undefined && named === undefined) return undefined;

  const before = line.invocations.slice(0, index);
  const file = named ?? PRINTED_FILE.exec(inline ?? "")?.[1];
  const fromFile = (path: string) => (remote ? undefined : contentAfter(before, resolvePath(cwd, path), read));
  const text = file === undefined ? inline : isListed("- /dev/stdin", file) ? line.inputs[index] : fromFile(file);
  // What the shell has yet to fill in may be the very words that qualify a claim.
  const isWhole = !line.unresolved.some((expansion) => text?.includes(expansion));
  return { name: `${program} ${noun} ${verb}`, text: isWhole ? text : undefined, before };
}

function mayWrite(invocation: Invocation, path: string): boolean {
  return (
    mayDoAnything(invocation) || invocation.writes.some((write) => write.path === path || isInside(write.path, path))
  );
}
