import type { Run } from "../../evidence/facts/runs.ts";
import type { Claim } from "../../model/claim.ts";

/** Runners that print one summary per package or target, so that a `tail` shows only the last. */
const PER_PACKAGE = /^(?:cargo|dotnet|maven|mvn|gradle|go\b|swift|mix)/;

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

/** The number of tests that these runs show, when it is less than the claim's. Runs may add up. */
export function shortfall({ count }: Claim, runs: Run[]): number | undefined {
  if (count === undefined || count.onlyNew) return undefined;
  const counted = runs.map(testsCounted);
  if (counted.includes(undefined)) return undefined;
  const sum = counted.reduce<number>((total, tests) => total + (tests ?? 0), 0);
  return count.passed > sum ? sum : undefined;
}

export function hasClaimedCount({ count }: Claim, { summaries }: Run): boolean {
  return count !== undefined && summaries.some(({ passed }) => passed === count.passed);
}
