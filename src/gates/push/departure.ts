import type { Invocation } from "../../model/invocation.ts";
import type { Call } from "../../model/step.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { currentBranchVariables, type HandOver, handOversIn } from "../../tools/hand-overs.ts";
import { observe, parseShell } from "../../tools/shell/index.ts";
import { expandTask } from "../../tools/tasks/index.ts";
import { foldersAbove } from "../../tools/tasks/lookup.ts";

/** A hand-over, and what its command line does first. None of that has happened when the hook is asked. */
export interface Departure extends HandOver {
  before: Invocation[];
  /** Those of them without whose success it does not happen. */
  guards: Invocation[];
}

type ShellCall = Extract<Call, { kind: "shell" }>;

const MAX_DEPTH = 3;
const MAX_TASKS_OPENED = 40;
const TOP_LEVEL = /\$\(git rev-parse --show-toplevel\)|`git rev-parse --show-toplevel`/g;

/** The first hand-over from each folder of this machine, also inside the project's scripts and tasks. An unknown folder is empty. */
export function departuresIn(call: Omit<ShellCall, "kind">, files: ProjectFiles): Departure[] {
  const guards: Invocation[] = [];
  const namesOfHead: string[] = [];
  let opened = 0;
  const open = (text: string, folder: string, depth: number): Invocation[] => {
    const parse = (code: string) => parseShell(code, folder, depth === 0 ? call.dialect : undefined);
    const written = parse(text);
    const top = topLevelAskedFor(written.invocations, files);
    const line = top === undefined ? written : parse(text.replace(TOP_LEVEL, top));
    namesOfHead.push(...currentBranchVariables(text));
    const invocations = line.invocations.flatMap((invocation) => {
      const task = depth < MAX_DEPTH && opened < MAX_TASKS_OPENED ? expandTask(invocation, files) : undefined;
      if (task) opened++;
      const inner = task?.commands?.flatMap((step) => open(step.command, step.cwd, depth + 1)) ?? [];
      if (handOversIn(inner).length === 0) return [invocation];
      // What we could not read of the task may come first, and the task itself stands for that.
      return task?.complete ? inner : [invocation, ...inner];
    });
    if (handOversIn(line.invocations).length > 0) {
      const onSuccess = observe(line, { exit: 0, output: "" });
      guards.push(...line.invocations.filter((_, index) => onSuccess[index]?.status === "passed"));
    }
    return invocations;
  };
  const invocations = open(call.command, call.cwd, 0);
  const all = handOversIn(invocations).filter(isFromHere);
  return all.flatMap((handOver) => {
    const fromFolder = all.filter(({ invocation }) => invocation.cwd === handOver.invocation.cwd);
    if (fromFolder[0] !== handOver) return [];
    const before = invocations.slice(0, handOver.index);
    const kind = fromFolder.some((other) => other.kind === "request") ? "request" : "push";
    const sources = handOver.sources.map((source) => (namesOfHead.includes(source) ? "HEAD" : source));
    return [{ ...handOver, kind, sources, before, guards: before.filter((invocation) => guards.includes(invocation)) }];
  });
}

/** What `git rev-parse --show-toplevel` will print, if that is one path which can stand unquoted in its place. */
function topLevelAskedFor(invocations: Invocation[], files: ProjectFiles): string | undefined {
  const [top, ...others] = invocations
    .filter(({ program, args }) => program === "git" && args.includes("--show-toplevel"))
    .map(({ cwd }) => foldersAbove(cwd).find((folder) => files.exists(`${folder}/.git`)));
  return top && /^[\w@+:./-]+$/.test(top) && others.every((other) => other === top) ? top : undefined;
}

function isFromHere({ invocation: { remote, text }, sources }: HandOver): boolean {
  const namesRepository = /--git-dir|--work-tree|\bGIT_DIR=/.test(text);
  return sources.length > 0 && !remote && !namesRepository;
}
