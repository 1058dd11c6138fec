import { isBystander } from "../../evidence/ledger/file-roles.ts";
import { type CheckResult, type Failure, resultKey } from "../../model/check-result.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import type { Commit, Difference, History } from "../../model/workspace.ts";
import type { CheckRunner } from "./check-run.ts";
import { isItemised } from "./failure.ts";
import { isByProduct, type Turn } from "./turn.ts";

/** Whether a file that differs from a commit leaves the code as it is there. */
export function isImmaterial({ name, isNew }: Difference): boolean {
  return isBystander(name) || (isNew && isByProduct(name, ""));
}

/** The commit that a tree was made from. An agent's run may be noted only after it has committed, so HEAD is not all. */
export function originOf(
  tree: string,
  failure: Failure | undefined,
  history: History | undefined,
): Pick<CheckResult, "commit" | "standsFor"> {
  const head = history?.commitOf("HEAD");
  if (!history || !head) return {};
  // A formatter or linter may fail on the very prose that no test depends on.
  const isHarmless = (difference: Difference) =>
    isImmaterial(difference) && (!failure || isItemised(failure) || difference.name.startsWith("."));
  const isClean = ({ id }: Commit) => history.differences(tree, id)?.every(isHarmless);
  const commit = [history.base("any"), head].find((one) => one && isClean(one));
  return commit ? { commit: commit.id, standsFor: "clean" } : { commit: head.id };
}

/** How the check last ended before this turn: on its starting tree, else on the nearest commit at which it ran. */
export function baselineAtStop(check: ProjectCheck, turn: Turn, runner: CheckRunner): CheckResult | undefined {
  const earlier = resultsOf(check, runner).filter(({ at }) => at < turn.at);
  if (earlier.length === 0) return undefined;
  const onCommit = (commit: Commit) =>
    earlier.findLast((result) => standsFor(commit, result)) ??
    earlier.findLast((result) => result.commit === commit.id);
  return earlier.findLast(({ tree }) => tree === turn.tree) ?? nearest(runner.history?.lineOf("HEAD") ?? [], onCommit);
}

/** How the check ends without the work that is handed over: at `base` or before it, or at a baseline that was asked for. */
export function baselineAtPush(
  check: ProjectCheck,
  base: Commit | undefined,
  runner: CheckRunner,
): CheckResult | undefined {
  const results = resultsOf(check, runner);
  const published = new Set(base && runner.history?.lineOf(base.id).map(({ id }) => id));
  const onCommit = (commit: Commit) =>
    results.findLast(
      (result) => standsFor(commit, result) && (published.has(commit.id) || result.standsFor === "baseline"),
    );
  return nearest(runner.history?.lineOf("HEAD") ?? [], onCommit);
}

function resultsOf(check: ProjectCheck, runner: CheckRunner): CheckResult[] {
  const key = resultKey(check);
  return runner.results().filter((result) => result.check === key);
}

function standsFor({ id, tree }: Commit, result: CheckResult): boolean {
  return result.tree === tree || (result.commit === id && result.standsFor !== undefined);
}

function nearest(line: Commit[], resultAt: (commit: Commit) => CheckResult | undefined): CheckResult | undefined {
  return line.flatMap((commit) => resultAt(commit) ?? [])[0];
}
