import type { ProjectFiles } from "../../model/workspace.ts";

/** What a task runner or a shell script was asked to do. */
export interface Task {
  /** The names asked for: `test:unit`, or a script's base name. */
  names: string[];
  /** The shell text that it runs, in order, prerequisites included. `undefined` when we cannot see. */
  commands: TaskCommand[] | undefined;
  /** False when some of it could not be resolved. */
  complete: boolean;
  /** After `-C`, `--prefix` and the like. */
  cwd: string;
  /** Workspace filters, as written. `[affected]` stands for the packages that the tool finds changed. */
  packages: string[];
  /** The folders of the packages that the filters select, where the project's files resolve every filter. */
  folders?: string[];
  /** Those are all the packages of the workspace. */
  everyPackage?: boolean;
  /** Arguments forwarded to the task. They are already part of `commands`. */
  args: string[];
}

export interface TaskCommand {
  command: string;
  cwd: string;
}

export type TaskRunner = (args: string[], cwd: string, files: ProjectFiles) => Task | undefined;

export type TaskPlan = Pick<Task, "commands" | "complete">;

/** A part of a task: a command, another task, or something that we could not read. */
export type TaskStep = TaskCommand | { task: string } | "unknown";

export const UNSEEN: TaskPlan = { commands: undefined, complete: false };

const MAX_COMMANDS = 200;
const MAX_TASKS = 500;

export function taskOf(
  names: string[],
  cwd: string,
  plan: TaskPlan,
  args: string[] = [],
  packages: string[] = [],
): Task {
  return { names, ...plan, cwd, packages, args };
}

/** A dry run or a listing, whatever task it names. */
export function runsNothing(cwd: string): Task {
  return taskOf([], cwd, { commands: [], complete: true });
}

/** Follows tasks to their commands, visiting each task once. `stepsOf` gives `undefined` for a task that it lacks. */
export function planOf(names: string[], stepsOf: (name: string) => TaskStep[] | undefined = () => undefined): TaskPlan {
  const commands: TaskCommand[] = [];
  const visited = new Set<string>();
  let complete = true;
  const follow = (step: TaskStep): void => {
    if (step === "unknown" || commands.length >= MAX_COMMANDS || visited.size >= MAX_TASKS) {
      complete = false;
    } else if ("command" in step) {
      if (step.command.trim() !== "") commands.push(step);
    } else if (!visited.has(step.task)) {
      visited.add(step.task);
      for (const next of stepsOf(step.task) ?? (["unknown"] as const)) follow(next);
    }
  };
  for (const task of names) follow({ task });
  return commands.length === 0 && (!complete || names.length === 0) ? UNSEEN : { commands, complete };
}

export function only(command: string, cwd: string): TaskPlan {
  return { commands: [{ command, cwd }], complete: true };
}

export function ignoringFailure(command: string): string {
  const text = command.trimEnd();
  return text.includes("\n") || text.includes("#") || text.endsWith(";") ? `{ ${text}\n} || true` : `${text} || true`;
}
