/** One run, by Onus, of a command from the project's `checks`. */
export interface CheckRun {
  id: string;
  command: string;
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

/** What the checks gate may do to the world. */
export interface CheckHost {
  approved: boolean;
  now(): number;
  /** True once in a session for each line. */
  isUntold(line: string): boolean;
  turnStart(): TurnStart | undefined;
  markTurnStart(start: TurnStart): void;
  /** Absolute paths of files written since then, going by their times. Less exact than comparing fingerprints. */
  modifiedSince(at: number): string[];
  /** Recent runs in this worktree by any session, oldest first. */
  pastRuns(): CheckRun[];
  /** Does the work while no other hook runs checks in this worktree. `undefined` if its turn has not come by `deadline`. */
  exclusively<Value>(deadline: number, work: () => Promise<Value>): Promise<Value | undefined>;
  execute(command: string, seconds: number): Promise<Omit<CheckRun, "before" | "after" | "wrote">>;
  keep(run: CheckRun): void;
  /** Adds the run to the session's record under `id`, as evidence about `tree`. */
  journal(id: string, run: CheckRun, tree: string | undefined): void;
}
