import { isInside } from "../../util/paths.ts";
import { isTestFile } from "../ledger/file-roles.ts";
import { type Change, mayHaveCreated, netChanges } from "./changes.ts";
import type { History } from "./history.ts";
import { isFailure } from "./outcome.ts";
import { bearing } from "./relevance.ts";
import { isBefore, type Run } from "./runs.ts";
import { scopeKey } from "./scope.ts";
import { reconcileWithTree } from "./tree-changes.ts";

export interface DatedRun extends Run {
  /** Changes since it started that surely bear on it, oldest first. */
  spoiledBy: Change[];
  /** A change that may. */
  doubt?: Change;
  /** Files that bear on it and changed by no call of this agent. */
  changedByOthers: string[];
}

/** Each fingerprint costs a call to git, so only the newest runs get one. */
const MAX_TREES = 2;
const TOUCH_UP_SIZE = 60;

/** Finds what has changed since each run, leaving out those that a later, unspoiled pass of the same thing replaces. */
export function dateRuns(runs: Run[], history: History): DatedRun[] {
  const trees = new Set<string>();
  const settled = new Set<string>();
  const discovered: Change[] = [];
  const dated: DatedRun[] = [];
  for (const run of runs.toReversed()) {
    const key = `${run.kind} ${scopeKey(run)}`;
    if (settled.has(key)) continue;
    const since = [...history.changes, ...discovered].filter((change) => isBefore(run, change));
    const { tree } = run.entry;
    const mayAskGit = tree !== undefined && (trees.has(tree.id) || trees.size < MAX_TREES);
    const seen = mayAskGit ? reconcileWithTree(run, since, history) : undefined;
    if (tree) trees.add(tree.id);
    discovered.push(...(seen?.discovered ?? []));
    const changedByOthers = (seen?.byOthers ?? []).filter(
      (path) => bearing({ path, how: "text" }, run, history.project) === "yes",
    );
    const weighed = weigh(seen?.changes ?? netChanges(since), run, history);
    if (run.outcome.state === "passed" && weighed.spoiledBy.length === 0) settled.add(key);
    dated.push({ ...run, ...weighed, changedByOthers });
  }
  return dated.reverse();
}

function weigh(changes: Change[], run: Run, history: History): Pick<DatedRun, "spoiledBy" | "doubt"> {
  const spoiledBy: Change[] = [];
  let doubt: Change | undefined;
  for (const change of changes) {
    const bears = isCleanUp(change, history) ? "no" : bearing(change, run, history.project);
    if (bears === "no") continue;
    const isSure =
      bears === "yes" &&
      !change.uncertain &&
      !movesPastCommit(change, run, history) &&
      !isLintTouchUp(change, run, history);
    if (isSure) spoiledBy.push(change);
    else doubt = change;
  }
  return { spoiledBy: spoiledBy.sort((a, b) => a.at - b.at), doubt };
}

/** Only test files changed since a run, and tests were run again after that: the rest of it still holds. */
export function isPatchedUp(run: DatedRun, later: Run[]): boolean {
  const last = run.spoiledBy.at(-1);
  return (
    last !== undefined &&
    run.kind === "tests" &&
    run.spoiledBy.every(({ path }) => isTestFile(path)) &&
    later.some((other) => isBefore(last, other))
  );
}

/** Removing what the session itself made: a probe, a throwaway test. */
export function isCleanUp(change: Change, { changes }: History): boolean {
  if (change.how !== "delete") return false;
  const first = changes.find(({ path }) => isInside(change.path, path));
  const wasMoved = changes.some(
    (other) => other.at === change.at && other.index === change.index && other.how === "copy",
  );
  return first !== undefined && first !== change && mayHaveCreated(first) && !wasMoved;
}

/** After the work is committed, a checkout or a pull leaves a claim about that commit open rather than false. */
function movesPastCommit(change: Change, run: Run, { runs }: History): boolean {
  return (
    change.how === "tree" &&
    runs.some((other) => other.kind === "commit" && isBefore(run, other) && isBefore(other, change))
  );
}

/** A few characters changed to satisfy the linter, which then passed, seldom change what a test or a build does. */
function isLintTouchUp(change: Change, run: Run, { runs }: History): boolean {
  if (run.kind === "lint" || (change.effect?.size ?? Number.POSITIVE_INFINITY) > TOUCH_UP_SIZE) return false;
  const lints = runs.filter((other) => other.kind === "lint" && other.at >= run.at);
  const complaint = lints.findLast((lint) => isBefore(lint, change));
  const hasComplained =
    complaint !== undefined &&
    (isFailure(complaint.outcome) || complaint.summaries.some(({ warnings = 0 }) => warnings > 0));
  return hasComplained && lints.some((lint) => isBefore(change, lint) && lint.outcome.state === "passed");
}
