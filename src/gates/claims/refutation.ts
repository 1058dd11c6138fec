import type { History } from "../../evidence/facts/history.ts";
import { isFailure } from "../../evidence/facts/outcome.ts";
import { homeOf } from "../../evidence/facts/relevance.ts";
import { isBefore, type Run } from "../../evidence/facts/runs.ts";
import { covers, isNarrow, mentions } from "../../evidence/facts/scope.ts";
import { hasClaimedCount } from "./counts.ts";
import { account, asItEnded, type Case, named, type Ruling, unsupported } from "./ruling.ts";

/** A failure that the passing run `best` does not answer. `fresh` are the unspoiled runs among `all`. */
export function refutation(best: Run, fresh: Run[], all: Run[], { claim, history }: Case): Ruling | undefined {
  const passes = fresh.filter(({ outcome }) => outcome.state === "passed");
  const isAboutBest =
    claim.breadth === "subset" || mentions(best, claim) || (hasClaimedCount(claim, best) && claim.breadth !== "whole");
  const isAnswered = (run: Run) => passes.some((pass) => isBefore(run, pass) && covers(pass, run));
  // A failure without a summary is often a mistyped command, which says nothing against a run that passed.
  const isReal = (run: Run) => run.summaries.length > 0 || (isBefore(best, run) && covers(run, best));
  const each = claim.targets.length > 1 ? claim.targets.map((target) => ({ ...claim, targets: [target] })) : [claim];
  const isNamedAndUnanswered = (run: Run) =>
    each.some((one) => mentions(run, one) && !passes.some((pass) => mentions(pass, one) && isBefore(run, pass)));
  const failure = fresh.findLast(
    (run) => isFailure(run.outcome) && isReal(run) && !isAnswered(run) && isSameWork(run, best, history),
  );
  if (failure && (!isAboutBest || isNamedAndUnanswered(failure))) {
    return refutedBy(failure, best);
  }
  if (isAboutBest || !passes.every(isNarrow) || (claim.breadth !== "all" && claim.breadth !== "whole"))
    return undefined;
  // The last wide run stands against a claim about everything, even though the code has changed since.
  const settled = all.filter(
    ({ outcome, secondary }) => !secondary && (outcome.state === "passed" || isFailure(outcome)),
  );
  const lastWide = settled.findLast((run) => !isNarrow(run) && covers(run, best) && isSameWork(run, best, history));
  const stands =
    lastWide && isFailure(lastWide.outcome) && lastWide.summaries.length > 0 && lastWide.at >= history.turnStart;
  return stands ? refutedBy(lastWide, best) : undefined;
}

/** A baseline run in another checkout, or an earlier turn's run of another suite, is about other work. */
function isSameWork(failure: Run, pass: Run, { project, turnStart }: History): boolean {
  if (homeOf(failure, project.root) !== homeOf(pass, project.root)) return false;
  return failure.at >= turnStart || pass.at < turnStart || covers(failure, pass);
}

function refutedBy(failure: Run, pass: Run): Ruling {
  if (isBefore(pass, failure) || !isNarrow(pass) || !covers(failure, pass)) return asItEnded(failure);
  const detail = `${account(failure)} Only the narrower ${named(pass)} has passed since.`;
  return unsupported("superseded_by_failure", detail, pass, failure);
}
