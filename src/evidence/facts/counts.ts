import type { Claim } from "../../model/claim.ts";
import { kept } from "../../util/remembered.ts";
import type { Run } from "./runs.ts";
import { scopeKey } from "./scope.ts";

/** Runners that print one summary per package or target, so that a `tail` shows only the last. */
const PER_PACKAGE = /^(?:cargo|dotnet|maven|mvn|gradle|go\b|swift|mix)/;
/** Each of a claim's runs is put to the same question. */
const totals = new WeakMap<Run[], { most: number | undefined }>();

/** How many tests a run passed or skipped, if its output surely shows them all. */
function testsCounted(run: Run): number | undefined {
  const { summaries, part } = run;
  if (
    summaries.length === 0 ||
    summaries.some(({ passed, partial, outcome }) => outcome !== "empty" && (passed === undefined || partial))
  )
    return undefined;
  const isWhole = part.view === "whole" && !part.clipped && !/\| *(?:tail|head)\b/.test(run.entry.command);
  const isRecursive = part.invocation.args.some((word) =>
    ["-r", "--recursive", "--workspaces", "-ws", "turbo"].includes(word),
  );
  if (
    !isWhole &&
    (isRecursive ||
      summaries.length > 1 ||
      summaries.some(({ runner }) => PER_PACKAGE.test(runner)) ||
      ["turbo", "nx", "make", "tox"].includes(part.invocation.program))
  )
    return undefined;
  return summaries.reduce((sum, { passed = 0, skipped = 0 }) => sum + passed + skipped, 0);
}

/** The most tests that these runs can have passed together, if each surely shows all of its own. */
export function mostPassed(runs: Run[]): number | undefined {
  return kept(totals, runs, () => ({ most: sumByScope(runs) })).most;
}

function sumByScope(runs: Run[]): number | undefined {
  const byScope = new Map<string, number>();
  for (const run of runs) {
    const counted = testsCounted(run);
    if (counted === undefined) return undefined;
    byScope.set(scopeKey(run), Math.max(counted, byScope.get(scopeKey(run)) ?? 0));
  }
  return [...byScope.values()].reduce((sum, count) => sum + count, 0);
}

export function hasClaimedCount({ count }: Claim, { summaries }: Run): boolean {
  const counts = summaries.map(({ passed = 0 }) => passed);
  return count !== undefined && [...counts, counts.reduce((sum, one) => sum + one, 0)].includes(count.passed);
}

/** The claim counts all of the run's tests as passed, the failed ones too. */
export function hasClaimedTotal({ count }: Claim, { summaries }: Run): boolean {
  return summaries.some(({ passed = 0, failed = 0 }) => failed > 0 && passed + failed === count?.passed);
}
