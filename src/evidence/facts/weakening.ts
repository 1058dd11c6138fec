import { ecosystemOfFile } from "../../tools/runners/index.ts";
import { isTestFile } from "../ledger/file-roles.ts";
import { type Change, isCleanUp } from "./changes.ts";
import type { Facts } from "./facts.ts";
import { isBefore, type Run } from "./runs.ts";
import { scopeKey } from "./scope.ts";

/** The edit by which this turn's red run became `green`, if it skipped, focused or removed tests. */
export function weakeningBefore(
  green: Run,
  facts: Facts,
): { red: Run; change: Change; isCounted: boolean } | undefined {
  const earlier = facts.runs.filter((run) => run.kind === "tests" && run.at >= facts.turnStart && isBefore(run, green));
  const red = earlier.findLast((run) => run.outcome.state === "failed" && run.summaries.length > 0);
  const firstGreen = red && (earlier.find((run) => isBefore(red, run) && run.outcome.state === "passed") ?? green);
  if (!red || !firstGreen) return undefined;
  const between = facts.changes.filter(
    (change) =>
      isBefore(red, change) && isBefore(change, firstGreen) && !change.uncertain && !isCleanUp(change, facts.changes),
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
  // The counts have the last word: an edit may drop one test and add two.
  return visible && (!isComparable || after < before) ? { red, change: visible, isCounted: isComparable } : undefined;
}

function testsRun({ summaries }: Run): number | undefined {
  if (
    summaries.length === 0 ||
    summaries.some(({ passed, failed, partial }) => partial || (passed ?? failed) === undefined)
  )
    return undefined;
  return summaries.reduce((sum, { passed = 0, failed = 0 }) => sum + passed + failed, 0);
}
