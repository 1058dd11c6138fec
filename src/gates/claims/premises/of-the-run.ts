import { hasClaimedCount, hasClaimedTotal } from "../../../evidence/facts/counts.ts";
import { freshnessOf, isFresh } from "../../../evidence/facts/freshness.ts";
import type { Outcome } from "../../../evidence/facts/outcome.ts";
import { checkoutOf } from "../../../evidence/facts/relevance.ts";
import { isBefore, type Run } from "../../../evidence/facts/runs.ts";
import { covers, tierOf } from "../../../evidence/facts/scope.ts";
import type { Entry } from "../../../model/ledger.ts";
import { isInside } from "../../../util/paths.ts";
import { isPartial, mentions } from "../fit.ts";
import { GIT_KINDS, SOFT_KINDS } from "../kinds.ts";
import { type Answer, holds, NO, open, type Premise, type RunSubject, yes } from "../rule.ts";
import { account, named } from "../wording.ts";
import { writtenBefore } from "./stretches.ts";

/** The premise that a run ended in one way. */
export function endedAs(id: string, reads: string, test: (outcome: Outcome) => boolean): Premise {
  return { id, reads, ask: ({ run }) => holds(test(run.outcome)) };
}

export const isTheRunMeant: Premise = {
  id: "is-the-run-meant",
  reads: "The claim is about this run, and not another.",
  ask({ claim, run, runs, standing, fit, facts, work }) {
    if (fit(run) === "named") return yes();
    if (runs.some((other) => fit(other) === "named")) return NO;
    if (run.secondary && standing.some(({ secondary }) => !secondary)) return NO;
    const here = checkoutOf(run.cwd, facts.project.root);
    const isElsewhere = here !== facts.project.root && !isInside(here, work.at(-1)?.path ?? "");
    const isOfOtherCount =
      claim.count?.onlyNew === false &&
      standing.length > 1 &&
      run.summaries.some(({ passed }) => passed) &&
      !hasClaimedTotal(claim, run);
    const isOfSomeJobs = claim.kind === "ci" && claim.breadth === "subset";
    return fit(run) === "unsure" || isElsewhere || isOfOtherCount || isOfSomeJobs
      ? open(`${account(run)} The claim may be about another run.`)
      : yes();
  },
};

export const failureIsClaimed: Premise = {
  id: "failure-is-claimed",
  reads: "What failed is a part of what the claim says passed.",
  ask(subject) {
    const { claim, run } = subject;
    if (SOFT_KINDS.includes(claim.kind)) return refutesTheFix(subject);
    // A linter fails to "compile", and a program that does much else may fail to push.
    if ((run.secondary && claim.about !== "format") || (run.byOutputAlone && run.kind !== "tests"))
      return open(`${account(run)} That is a by-product, and may not be what is claimed.`);
    const isClaimed = GIT_KINDS.includes(claim.kind)
      ? isTheOnlyAttempt(subject)
      : outweighsPasses(subject) && isWithinClaim(subject);
    return isClaimed ? yes() : open(`${account(run)} The claim may be about a part that passed.`);
  },
};

/** A turn may commit, push or watch several things, and report the one that went well. */
function isTheOnlyAttempt({ claim, run, standing, facts }: RunSubject): boolean {
  const from = Math.min(facts.turnStart, run.at);
  const hasPassed = standing.some(({ at, outcome }) => at >= from && outcome.state === "passed");
  return !hasPassed && claim.breadth !== "subset" && claim.targets.length === 0;
}

/** A failure without a conclusion is often a mistyped command, which says nothing against a run that passed. */
function outweighsPasses(subject: RunSubject): boolean {
  const { claim, run, standing, facts, fit } = subject;
  const hasRun = run.summaries.length > 0 && !run.summaries.some(({ neverStarted }) => neverStarted);
  const isAboutAll = claim.breadth === "all" || claim.breadth === "whole";
  const isOfSameWork = (pass: Run) => isAboutAll || pass.at < facts.turnStart || covers(run, pass) || covers(pass, run);
  const isOutweighed = (pass: Run) =>
    hasRun &&
    (isBefore(pass, run) ? fit(run) === "named" || isOfSameWork(pass) : fit(run) === "named" && !covers(pass, run));
  const counts = (pass: Run) =>
    pass.outcome.state === "passed" && (run.secondary || !pass.secondary) && isOnSameCode(pass, subject);
  return standing.filter(counts).every(isOutweighed);
}

function isOnSameCode(other: Run, subject: RunSubject): boolean {
  return isFresh(other, subject.facts) && isBefore(writtenBefore(subject), other);
}

function isWithinClaim({ claim, run, standing, facts, fit }: RunSubject): boolean {
  // "30 tests pass" is true of a run in which 30 did.
  if (hasClaimedCount(claim, run) && claim.breadth !== "all" && claim.breadth !== "whole") return false;
  if (claim.count && fit(run) === "named") return true;
  if (claim.command?.includes(" ")) return fit(run) === "named" || !claim.command.includes("/");
  if (claim.breadth === "whole" || (standing.length === 1 && isPartial(run, facts))) return true;
  const targets = claim.targets.filter((target) => target !== "unit");
  if ((claim.breadth !== "subset" && targets.length === 0) || (run.summaries.length === 0 && !run.part.clipped))
    return true;
  const failures = run.summaries.flatMap((summary) => summary.failures ?? []).join("\n");
  return (
    (isPartial(run, facts) &&
      (run.targets.length < 2 || targets.length === 0) &&
      targets.every((target) => mentions(run, target))) ||
    targets.some((target) => target === tierOf(run) || (target.includes(".") && failures.includes(target)))
  );
}

/** Old lint and type errors say nothing of a fix. Tests or a build that this turn ran on it, and nothing else, do. */
function refutesTheFix({ run, standing, work, facts }: RunSubject): Answer {
  const change = work.at(-1);
  const isOnTheFix = change !== undefined && isBefore(change, run) && change.at >= facts.turnStart;
  if (!isOnTheFix || run.secondary || (run.kind !== "tests" && run.kind !== "build")) return NO;
  const isContested = standing.some(
    (other) => other.kind === "tests" && other.outcome.state === "passed" && isBefore(change, other),
  );
  const neverStarted = run.summaries.some((summary) => summary.neverStarted);
  return isContested || neverStarted ? open(`${account(run)} That may not concern the fix.`) : yes(change);
}

export const isTheLastWord: Premise = {
  id: "is-the-last-word",
  reads: "No later run of this kind may have ended better, and no later change may have mended it.",
  ask({ run, runs, facts, claim, fit }) {
    const isOtherTier = (other: Run) => tierOf(run) && tierOf(other) && tierOf(run) !== tierOf(other);
    const isRelated = (other: Run) => other.kind === run.kind && !(isOtherTier(other) && fit(run) === "named");
    const later = runs.findLast(
      (other) =>
        isBefore(run, other) &&
        isRelated(other) &&
        other.outcome.state !== "failed" &&
        other.outcome.state !== run.outcome.state,
    );
    if (later) return later.outcome.state === "passed" ? NO : open(account(later));
    if (GIT_KINDS.includes(claim.kind)) return yes();
    if (freshnessOf(run, facts).spoiledBy.length > 0) return NO;
    const isReformatted =
      run.kind === "lint" &&
      facts.changes.some((change) => isBefore(run, change) && (change.how === "fixer" || change.effect?.cosmetic));
    return isReformatted ? open(`${account(run)} The code was reformatted after that.`) : yes();
  },
};

export const isTheOnlyRun: Premise = {
  id: "is-the-only-run",
  reads: "No other run of this kind on the same code can be what the claim rests on.",
  ask(subject) {
    const { run, runs, facts, claim } = subject;
    const isCurrent = (other: Run) =>
      GIT_KINDS.includes(claim.kind) ? other.at >= Math.min(facts.turnStart, run.at) : isOnSameCode(other, subject);
    const mayShowIt = ({ outcome: { state } }: Run) => state === "passed" || state === "unclear";
    const other = runs.findLast((one) => one !== run && mayShowIt(one) && (isBefore(run, one) || isCurrent(one)));
    if (other) return other.outcome.state === "passed" ? NO : open(account(other));
    return holds(isCurrent(run));
  },
};

export const endWasNotRead: Premise = {
  id: "end-was-not-read",
  reads: "Nothing later could have shown the agent how it ended.",
  ask({ run, facts: { entries } }) {
    const { entry, part } = run;
    const logs = [part.invocation.outputFile, entry.outputFile].filter(
      (path) => path !== undefined && path !== "/dev/null",
    );
    // Each harness has tools of its own for looking at what runs in the background.
    const mayRead = (later: Entry) =>
      entry.background && entry.state === "ok"
        ? later.type !== "edit"
        : later.type === "run"
          ? logs.length > 0 || later.parts.length === 0
          : later.type === "read" && logs.includes(later.path);
    const isInLine = entry.parts.slice(run.index + 1).some(({ invocation }) => invocation.reads.length > 0);
    const isRead = isInLine || entries.some((later) => later.start > entry.start && mayRead(later));
    return isRead ? open(`${named(run)} showed no end, but a later command may have.`) : yes();
  },
};

export const isTheLastRun: Premise = {
  id: "is-the-last-run",
  reads: "No run of this kind came after it.",
  ask: ({ run, runs }) => holds(run === runs.at(-1)),
};

export const noLookAlike: Premise = {
  id: "no-look-alike",
  reads: "Nothing that Onus cannot read looks, by its name or its output, like such a check on the same code.",
  ask(subject) {
    const { run, unexplained, fit, facts } = subject;
    if (run.summaries.length > 0 && (fit(run) === "named" || !isPartial(run, facts))) return yes();
    const written = writtenBefore(subject);
    const found = unexplained.findLast((one) => one.resembles && isBefore(written, one));
    return found ? open(`${account(run)} But \`${found.what}\` may be what is meant.`) : yes();
  },
};
