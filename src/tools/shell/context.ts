import type { Invocation, Write } from "../../model/invocation.ts";
import { isAbsolute, resolvePath } from "../../util/paths.ts";
import type { Echo, Flow } from "./flow.ts";
import { MAX_UNRESOLVED } from "./limits.ts";
import type { Sink, Streams } from "./streams.ts";
import type { Node } from "./tree.ts";

/** What the walk over one line has gathered. */
export interface Gathered {
  entries: WalkedInvocation[];
  /** Files that the line has written so far. */
  files: Map<string, Sink>;
  /** Expansions left as written. Text that holds one is not what the shell saw. */
  unresolved: Set<string>;
  /** Variables that hold a status or a number, and so depend on how the line ran. */
  statusNames: Set<string>;
  /** Invocations of each job started with `&`. */
  jobs: WalkedInvocation[][];
  changesPath: boolean;
  nodes: number;
  expandedLength: number;
}

export interface WalkedInvocation {
  invocation: Invocation;
  streams: Streams;
  prints: boolean;
  concurrent: boolean;
  echo?: Echo;
}

/** What a subshell gets a copy of. */
interface Shell {
  cwd: string;
  previousFolder: string;
  pushedFolders: string[];
  variables: Map<string, Variable>;
  functions: Map<string, Node>;
  aliases: Map<string, string>;
  /** Set by `exec > file`. */
  redirected?: Streams;
}

interface Variable {
  /** Missing when it cannot be known. */
  text?: string;
  /** For `out=$(command)`. */
  captured?: Sink;
  /** For `pid=$!`. */
  job?: number;
}

export interface WalkContext {
  found: Gathered;
  shell: Shell;
  streams: Streams;
  /** `$1` and so on, where they are known. */
  parameters?: string[];
  depth: number;
  /** In a branch that may not be taken. */
  conditional?: boolean;
  /** In a loop of unknown length. */
  repeated?: boolean;
  background?: boolean;
  remote?: boolean;
  /** Set when a launcher moved the program elsewhere: its redirects still belong to this context. */
  launchedFrom?: WalkContext;
  walk(node: Node, context: WalkContext): Flow;
}

export function inSubshell(context: WalkContext): WalkContext {
  const { cwd, previousFolder, pushedFolders, variables, functions, aliases } = context.shell;
  const shell = {
    cwd,
    previousFolder,
    pushedFolders: [...pushedFolders],
    variables: new Map(variables),
    functions: new Map(functions),
    aliases: new Map(aliases),
  };
  context.found.expandedLength += variables.size + functions.size + aliases.size;
  return { ...context, shell, streams: streamsOf(context) };
}

export function streamsOf({ streams, shell: { redirected } }: WalkContext): Streams {
  return redirected && streams.output.isRecord ? { ...redirected, input: streams.input } : streams;
}

export function isUnresolved(text: string, { found }: WalkContext): boolean {
  if (!/[$`<>]|\{\}/.test(text)) return false;
  if (found.unresolved.size > MAX_UNRESOLVED) return true;
  for (const expansion of found.unresolved) if (text.includes(expansion)) return true;
  return false;
}

/** Home becomes `/~`, which lies in no project. */
export function locate(written: string, cwd: string, context: WalkContext): { path: string; known: boolean } {
  const spelled = written
    .replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, "/~")
    .replace(/^\$(?:TMPDIR\b|\{TMPDIR(?::-[^}]*)?\})/, "/tmp/");
  const known = !isUnresolved(spelled, context) && (cwd !== "" || isAbsolute(spelled));
  return { path: resolvePath(cwd, spelled), known };
}

export function folderAfter(changes: readonly string[], context: WalkContext): string {
  return changes.reduce((cwd, change) => {
    const { path, known } = locate(change, cwd, context);
    return known ? path : "";
  }, context.shell.cwd);
}

/** Resolves the paths of writes, and drops those that touch no file of this machine. */
export function placeWrites(writes: Write[], cwd: string, context: WalkContext): Write[] {
  if (context.remote) return [];
  return writes.flatMap((write) => {
    const { path, known } = locate(write.path, cwd, context);
    if (path.startsWith("/dev/")) return [];
    return [known && !context.conditional ? { ...write, path } : { ...write, path, uncertain: true }];
  });
}
