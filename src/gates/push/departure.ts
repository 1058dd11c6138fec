import type { Invocation } from "../../model/invocation.ts";
import type { Call } from "../../model/step.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { type HandOver, handOversIn } from "../../tools/hand-overs.ts";
import { observe, parseShell } from "../../tools/shell/index.ts";
import { expandTask } from "../../tools/tasks/index.ts";
import { isAbsolute } from "../../util/paths.ts";

/** A hand-over, and what its command line does first. None of that has happened when the hook is asked. */
export interface Departure extends HandOver {
  before: Invocation[];
  /** Those of them without whose success it does not happen. */
  guards: Invocation[];
}

type ShellCall = Extract<Call, { kind: "shell" }>;

const MAX_DEPTH = 3;
const MAX_TASKS_OPENED = 40;

/** The first hand-over from each folder of this machine, also inside the project's scripts and tasks. */
export function departuresIn(call: Omit<ShellCall, "kind">, files: ProjectFiles): Departure[] {
  const guards: Invocation[] = [];
  let opened = 0;
  const open = (text: string, folder: string, depth: number): Invocation[] => {
    const line = parseShell(text, folder, depth === 0 ? call.dialect : undefined);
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
    return [{ ...handOver, kind, before, guards: before.filter((invocation) => guards.includes(invocation)) }];
  });
}

function isFromHere({ invocation: { cwd, remote, text }, sources }: HandOver): boolean {
  const namesRepository = /--git-dir|--work-tree|\bGIT_DIR=/.test(text);
  return sources.length > 0 && isAbsolute(cwd) && !remote && !namesRepository;
}
