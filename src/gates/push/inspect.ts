import { type CheckResult, type Failure, resultKey, resultOn } from "../../model/check-result.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { configKindOf } from "../../tools/runners/index.ts";
import { type CheckAttempt, runCheck } from "../checks/attempt.ts";
import { baselineAtPush, isImmaterial } from "../checks/baseline.ts";
import { type CheckRun, type CheckRunner, isRunOf } from "../checks/check-run.ts";
import { kindsOf } from "../checks/definition.ts";
import { failureOfRun, filesNamed, isItemised, isNoWorse } from "../checks/failure.ts";
import { sameTrees } from "../checks/known.ts";
import { concerns } from "../checks/turn.ts";
import type { Cargo } from "./cargo.ts";

export interface Inspection extends CheckAttempt {
  /**
   * `old`: it fails no worse than without this work. `uncertain`: it fails, but files that are not sent may be why.
   * `unfinished`: it timed out, could not be run here, or had no time.
   */
  state: "passed" | "failed" | "old" | "uncertain" | "unfinished";
  /** The earlier result that made a run needless. */
  known?: CheckResult;
}

export function checksFor({ changed }: Cargo, checks: ProjectCheck[]): ProjectCheck[] {
  return checks.filter((check) => check.at === "push" && (changed?.some((name) => concerns(check, name)) ?? true));
}

/** Runs those of the checks whose result on this tree is not known, quickest first. Without `cargo`, no failure is excused. */
export async function inspect(
  checks: ProjectCheck[],
  cargo: Cargo | undefined,
  findDeadline: () => Promise<number>,
  project: Project,
  runner: CheckRunner,
): Promise<Inspection[]> {
  // A result of this very inspection must not become its own baseline.
  const baselines = new Map(
    checks.map((check) => [check, cargo && baselineAtPush(check, cargo.base, runner)?.failure]),
  );
  const isOld = (check: ProjectCheck, failure: Failure) => {
    const before = baselines.get(check);
    return before !== undefined && isNoWorse(before, failure);
  };
  const recall = (check: ProjectCheck): Inspection | undefined => {
    const trees = sameTrees(project.live?.fingerprint(), runner.pastRuns(), project.root);
    const known = resultOn([...trees, cargo?.tree ?? ""], check, runner.results());
    if (known?.status === "passed") return { check, known, state: "passed" };
    // A new failure is run again: the agent's sandbox, or something since installed, may have been its cause.
    const isComparable = known?.failure && (isItemised(known.failure) || known.failure.marks);
    return known?.failure && isComparable && isOld(check, known.failure) ? { check, known, state: "old" } : undefined;
  };
  const examine = async (check: ProjectCheck, deadline: number): Promise<Inspection> => {
    const isHopeless = Math.min(lastSeconds(check, runner), check.timeoutSeconds) * 1000 > deadline - runner.now();
    const run = isHopeless ? undefined : await runCheck(check, deadline, project, runner);
    if (run?.status !== "failed") return { check, run, state: run?.status === "passed" ? "passed" : "unfinished" };
    if (isOld(check, failureOfRun(run, check, project))) return { check, run, state: "old" };
    return { check, run, state: !cargo || liesInCargo(check, run, cargo, project) ? "failed" : "uncertain" };
  };

  const recalled = checks.map((check) => recall(check));
  const missing = checks.filter((_, index) => !recalled[index]);
  if (missing.length === 0) return recalled.filter((one) => one !== undefined);
  const deadline = await findDeadline();
  const examineAll = async () => {
    // Whoever held the lock may have changed the tree, or run what we need.
    project.live?.fingerprint(true);
    const inspections: Inspection[] = [];
    for (const check of missing.toSorted((first, second) => lastSeconds(first, runner) - lastSeconds(second, runner)))
      inspections.push(recall(check) ?? (await examine(check, deadline)));
    return inspections;
  };
  const examined = await runner.exclusively(deadline, examineAll);
  return checks.map(
    (check, index) => recalled[index] ?? examined?.find((one) => one.check === check) ?? { check, state: "unfinished" },
  );
}

/** Tests, builds and type checks can fail in one file because of another. */
export function looksAcrossFiles(check: ProjectCheck, project: Project): boolean {
  return kindsOf(check, project).some((kind) => kind !== "lint");
}

/** Whether a failure in the working tree is also one of what is sent. */
function liesInCargo(check: ProjectCheck, run: CheckRun, { changed, leftOut }: Cargo, project: Project): boolean {
  const named = filesNamed(run.output, check, project);
  const isLeftOut = (name: string) => leftOut.some((difference) => difference.name === name);
  const isAboutFiles = !looksAcrossFiles(check, project) && failureOfRun(run, check, project).count === undefined;
  const blamesCargo = named.some((name) => !isLeftOut(name) && (changed?.includes(name) ?? true));
  if (isAboutFiles && blamesCargo && !leftOut.some(({ name }) => configKindOf(name))) return true;
  // A file that git does not know breaks nothing without being named.
  return !leftOut.some(
    (difference) =>
      named.includes(difference.name) ||
      (!difference.isNew && !isImmaterial(difference) && concerns(check, difference.name)),
  );
}

/** How long the check took when it last ran, or was given in vain. */
function lastSeconds(check: ProjectCheck, runner: CheckRunner): number {
  const key = resultKey(check);
  const result = runner.results().findLast((one) => one.check === key && one.seconds !== undefined);
  const run = runner.pastRuns().findLast((one) => isRunOf(check, one));
  return run?.status === "timeout" && run.startedAt > (result?.at ?? 0) ? run.seconds + 1 : (result?.seconds ?? 0);
}
