import { type CheckResult, type Denial, resultKey } from "../../model/check-result.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import type { History } from "../../model/workspace.ts";

/** One run, by Onus, of a command from the project's `checks`. */
export interface CheckRun {
  id: string;
  command: string;
  /** `resultKey` of the check. Release 0.1.0 stored none: its checks had no folder or variables. */
  check?: string;
  startedAt: number;
  /** `missing`: the command, or a program that it calls, could not be found or started. */
  status: "passed" | "failed" | "timeout" | "missing";
  exitCode?: number;
  signal?: string;
  /** The time that it was given. */
  seconds: number;
  /** The end of what it printed, with secrets masked. */
  output: string;
  clipped: boolean;
  /** The working tree's fingerprints. Absent without git. */
  before?: string;
  after?: string;
  /** Absolute paths that changed while it ran. */
  wrote: string[];
}

export interface TurnStart {
  at: number;
  tree?: string;
}

/** What running checks in one working tree takes, with or without a session. */
export interface CheckRunner {
  by: "onus" | "person";
  /** Absent without git. */
  history?: History;
  now(): number;
  /** Absolute paths of files written since then, going by their times. Less exact than comparing fingerprints. */
  modifiedSince(at: number): string[];
  /** Recent runs in this worktree by any session, oldest first. */
  pastRuns(): CheckRun[];
  /** Does the work while no other hook runs checks in this worktree. `undefined` if its turn has not come by `deadline`. */
  exclusively<Value>(deadline: number, work: () => Promise<Value>): Promise<Value | undefined>;
  execute(check: ProjectCheck, seconds: number): Promise<Omit<CheckRun, "before" | "after" | "wrote">>;
  keep(run: CheckRun): void;
  /** Of all worktrees of the repository, oldest first. */
  results(): CheckResult[];
  keepResult(result: CheckResult): void;
}

/** What the checks gate and the push gate may do to the world. */
export interface CheckHost extends CheckRunner {
  approved: boolean;
  /** True once in a session for each line. */
  isUntold(line: string): boolean;
  turnStart(): TurnStart | undefined;
  markTurnStart(start: TurnStart): void;
  /** Adds the run to the session's record under `id`, as evidence about `tree`. */
  journal(id: string, check: ProjectCheck, run: CheckRun, tree: string | undefined): void;
  /** When the harness will give up on a hook that it called before a tool. */
  toolDeadline(): Promise<number>;
  denials(): Denial[];
  keepDenial(denial: Denial): void;
  /** Leaves a check that a push went without to the session's next stop. */
  postpone(check: ProjectCheck): void;
  /** True once after each postponement. */
  takePostponed(check: ProjectCheck): Promise<boolean>;
}

export function isRunOf(check: ProjectCheck, run: CheckRun): boolean {
  return (run.check ?? resultKey({ run: run.command })) === resultKey(check);
}

export function wasCutShort({ status, seconds }: CheckRun, { timeoutSeconds }: ProjectCheck): boolean {
  return status === "timeout" && seconds < timeoutSeconds;
}
