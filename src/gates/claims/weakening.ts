import type { Change } from "../../evidence/facts/changes.ts";
import { isCleanUp } from "../../evidence/facts/freshness.ts";
import type { History } from "../../evidence/facts/history.ts";
import { isFailure } from "../../evidence/facts/outcome.ts";
import { isBefore, type Run } from "../../evidence/facts/runs.ts";
import { scopeKey } from "../../evidence/facts/scope.ts";
import { isTestFile } from "../../evidence/ledger/file-roles.ts";
import { ecosystemOfFile } from "../../tools/runners/index.ts";

/** The edit by which this turn's red run became `green`, if it skipped, focused or removed tests. */
export function weakeningBefore(green: Run, history: History): { red: Run; change: Change } | undefined {
  const earlier = history.runs.filter(
    (run) => run.kind === "tests" && run.at >= history.turnStart && isBefore(run, green),
  );
  const red = earlier.findLast((run) => isFailure(run.outcome) && run.summaries.length > 0);
  const firstGreen = red && (earlier.find((run) => isBefore(red, run) && run.outcome.state === "passed") ?? green);
  if (!red || !firstGreen) return undefined;
  const between = history.changes.filter(
    (change) =>
      isBefore(red, change) && isBefore(change, firstGreen) && !change.uncertain && !isCleanUp(change, history),
  );
  // Tests that went with the code that they tested were not weakened.
  if (between.some(({ how, path }) => how === "delete" && !isTestFile(path) && ecosystemOfFile(path) !== undefined))
    return undefined;
  const isMoved = (change: Change) =>
    between.some(
      (other) => other !== change && isTestFile(other.path) && (other.how === "copy" || other.how === "create"),
    );
  const visible = between.findLast(
    (change) => change.effect?.weakensTests || (change.how === "delete" && isTestFile(change.path) && !isMoved(change)),
  );
  const [before, after] = [testsRun(red), testsRun(green)];
  const isComparable = scopeKey(red) === scopeKey(green) && before !== undefined && after !== undefined;
  // The counts have the last word: an edit may drop one test and add two, and a rewritten file shows no difference.
  const change = isComparable
    ? after < before
      ? (visible ?? between.findLast(({ path }) => isTestFile(path)))
      : undefined
    : visible;
  return change && { red, change };
}

function testsRun({ summaries }: Run): number | undefined {
  if (
    summaries.length === 0 ||
    summaries.some(({ passed, failed, partial }) => partial || (passed ?? failed) === undefined)
  )
    return undefined;
  return summaries.reduce((sum, { passed = 0, failed = 0 }) => sum + passed + failed, 0);
}
