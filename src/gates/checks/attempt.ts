import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { type CheckHost, type CheckRun, type CheckRunner, wasCutShort } from "./check-run.ts";
import { resultOfRun } from "./results.ts";
import type { Turn } from "./turn.ts";
import { whyUnrunnable } from "./unrunnable.ts";

/** For all checks of one event and any wait together. The installed hooks are given 1,800. */
export const TOTAL_SECONDS = 1_500;

export interface CheckAttempt {
  check: ProjectCheck;
  /** Absent when no time was left for it. */
  run?: CheckRun;
}

/** Runs a check and stores how it ended. Call it only while holding the lock, with a fresh fingerprint taken. */
export async function runCheck(
  check: ProjectCheck,
  deadline: number,
  project: Project,
  runner: CheckRunner,
): Promise<CheckRun | undefined> {
  const { live } = project;
  const seconds = Math.min(check.timeoutSeconds, Math.floor((deadline - runner.now()) / 1000));
  if (seconds <= 0) return undefined;
  const before = live?.fingerprint();
  const ending = await runner.execute(check, seconds);
  const after = live?.fingerprint(true);
  const wrote = before === undefined ? runner.modifiedSince(ending.startedAt) : (live?.changedSince(before) ?? []);
  const isMissing = ending.status === "failed" && whyUnrunnable(ending.output, check, project) !== undefined;
  const run: CheckRun = { ...ending, before, after, wrote, status: isMissing ? "missing" : ending.status };
  runner.keep(run);
  const result = resultOfRun(check, run, project, runner);
  if (result) runner.keepResult(result);
  return run;
}

/** Makes our runs evidence for claims. With the tree as the last left it, so that one's output does not make another stale. */
export function journalAll(attempts: CheckAttempt[], { facts }: Turn, host: CheckHost): void {
  const tree = facts.project.live?.fingerprint();
  for (const { check, run } of attempts) {
    if (run === undefined || run.status === "missing" || wasCutShort(run, check)) continue;
    const id = `${run.id}-${tree ?? ""}`;
    if (!facts.entries.some((entry) => entry.id === id)) host.journal(id, check, run, tree);
  }
}
