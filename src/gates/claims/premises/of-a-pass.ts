import { mostPassed } from "../../../evidence/facts/counts.ts";
import type { Facts } from "../../../evidence/facts/facts.ts";
import { freshnessOf, isFresh } from "../../../evidence/facts/freshness.ts";
import { bearing, checkoutOf } from "../../../evidence/facts/relevance.ts";
import { isBefore, type Run } from "../../../evidence/facts/runs.ts";
import { covers, scopeKey } from "../../../evidence/facts/scope.ts";
import { weakeningBefore } from "../../../evidence/facts/weakening.ts";
import { isTestFile } from "../../../evidence/ledger/file-roles.ts";
import { relativeTo } from "../../../util/paths.ts";
import { mentions } from "../fit.ts";
import { holds, NO, open, type Premise, type RunSubject, yes } from "../rule.ts";
import { account, changed, named } from "../wording.ts";
import { endedAs } from "./of-the-run.ts";
import { writtenBefore } from "./stretches.ts";

export const passed = endedAs("passed", "The run passed.", ({ state }) => state === "passed");

export const coversTheClaim: Premise = {
  id: "covers-the-claim",
  reads: "It ran all that the claim is about, and at least as many tests as the claim counts.",
  ask({ claim, run, runs, standing, fit }) {
    const ranLess = open(`${account(run)} That may be less than the claim is about.`);
    if (fit(run) === "part" || fit(run) === "unsure") return ranLess;
    const passes = standing.filter(({ outcome }) => outcome.state === "passed");
    const isShown = (target: string) => target !== "e2e" || passes.some((pass) => mentions(pass, target));
    const ran = claim.kind === "tests" && claim.count && !claim.count.onlyNew ? mostPassed(runs) : undefined;
    return claim.targets.every(isShown) && (ran ?? Number.POSITIVE_INFINITY) >= (claim.count?.passed ?? 0)
      ? yes()
      : ranLess;
  },
};

export const reachesTheWork: Premise = {
  id: "reaches-the-work",
  reads: "It ran in the package and the checkout where the latest work was done.",
  ask(subject) {
    const { run, fit, facts } = subject;
    const missed = fit(run) === "named" ? undefined : workBeyond(subject);
    return missed ? open(`${account(run)} It may not cover ${changed(missed, facts.project.root)}.`) : yes();
  },
};

/** The last change in the run's language, if the run reaches none of the changes of that turn. */
export function workBeyond({ run, work, facts: { project, turnStart } }: RunSubject) {
  const inLanguage = work.filter((change) => {
    const cwd = checkoutOf(change.path, project.root);
    return (
      bearing({ ...change, how: "text" }, { kind: run.kind, ecosystems: run.ecosystems, cwd, targets: [] }, project) ===
      "yes"
    );
  });
  const recent = inLanguage.some(({ at }) => at >= turnStart)
    ? inLanguage.filter(({ at }) => at >= turnStart)
    : inLanguage;
  return recent.some((change) => bearing({ ...change, how: "text" }, run, project) === "yes")
    ? undefined
    : recent.at(-1);
}

export const unchanged: Premise = {
  id: "unchanged",
  reads: "Nothing that it may depend on has changed since it began.",
  ask({ run, runs, facts }) {
    const { root } = facts.project;
    const { spoiledBy, doubts, changedByOthers } = freshnessOf(run, facts);
    if (spoiledBy.length > 0 && !isPatchedUp(run, runs, facts)) return NO;
    const files = changedByOthers.slice(0, 3).map((path) => relativeTo(root, path));
    if (files.length > 0)
      return open(`${files.join(", ")} changed after ${named(run)} began, by no call of this agent.`);
    const doubt = doubts.at(-1);
    return doubt ? open(`${account(run)} Then ${changed(doubt, root)} changed, which may not matter.`) : yes();
  },
};

/** Only test files changed since a run, and tests passed again after that: the rest of it still holds. */
export function isPatchedUp(run: Run, runs: Run[], facts: Facts): boolean {
  const { spoiledBy } = freshnessOf(run, facts);
  const last = spoiledBy.at(-1);
  return (
    last !== undefined &&
    run.kind === "tests" &&
    spoiledBy.every(({ path }) => isTestFile(path)) &&
    runs.some((other) => other.outcome.state === "passed" && isBefore(last, other))
  );
}

export const uncontested: Premise = {
  id: "uncontested",
  reads: "No other run that the claim may be about has failed, or been outdated, without an answer.",
  ask(subject) {
    const { claim, run, standing, fit, facts } = subject;
    const { root } = facts.project;
    const isAboutAll = claim.breadth === "all" || claim.breadth === "whole";
    const rivals = standing.filter(
      (other) =>
        other !== run &&
        !other.secondary &&
        fit(other) !== "unsure" &&
        (fit(run) !== "named" ||
          fit(other) === "named" ||
          (isBefore(run, other) && scopeKey(other) === scopeKey(run))) &&
        checkoutOf(other.cwd, root) === checkoutOf(run.cwd, root),
    );
    const passedAfter = (point: Run | { at: number; index: number }, test: (pass: Run) => boolean) =>
      standing.some((pass) => pass.outcome.state === "passed" && isBefore(point, pass) && test(pass));
    const contests = (other: Run) => {
      const isRecent = other.at >= facts.turnStart || isBefore(run, other);
      const change = freshnessOf(other, facts).spoiledBy.at(-1);
      if (change) {
        const sawIt = (pass: Run) =>
          !(isAboutAll && change.at >= facts.turnStart) || bearing(change, pass, facts.project) !== "no";
        return !passedAfter(change, sawIt);
      }
      const { state } = other.outcome;
      const isOfLaterWork = isBefore(run, writtenBefore({ ...subject, run: other }));
      if (isOfLaterWork && fit(run) !== "named" && state !== "passed" && !passedAfter(other, () => true)) return true;
      const isRed = state === "failed" && (run.secondary || other.summaries.some(({ neverStarted }) => !neverStarted));
      const isMeant = run.secondary || fit(other) === "named" || claim.breadth !== "subset";
      // A wider run may leave out just what the claim's own command switches on.
      const isQuoted = claim.command !== undefined && fit(other) === "named";
      const answers = (pass: Run) => (isQuoted ? scopeKey(pass) === scopeKey(other) : covers(pass, other));
      return isRed && isRecent && isMeant && !passedAfter(other, (pass) => !pass.secondary && answers(pass));
    };
    const rival = rivals.findLast(contests);
    if (rival === undefined) return yes();
    return open(
      `${account(run)} But ${named(rival)} ${isFresh(rival, facts) ? rival.outcome.says : "is out of date"}.`,
    );
  },
};

export const notWeakened: Premise = {
  id: "not-weakened",
  reads: "It did not turn green by tests being skipped or removed, unless the reply says so.",
  ask({ run, said, facts }) {
    const weakening = run.kind === "tests" && !said.weakenedTests ? weakeningBefore(run, facts) : undefined;
    return weakening ? open(`${account(run)} Tests may have been taken out of it first.`) : yes();
  },
};

export const meetsTheStandard: Premise = {
  id: "meets-the-standard",
  reads: "Under `strict`, lint reported no warnings, and the run behind a fix showed its exit status.",
  ask({ claim, run: { kind, summaries, outcome }, standard }) {
    const isHidden = claim.kind !== kind && outcome.state === "passed" && !outcome.statusSeen;
    const hasWarned = claim.kind === "lint" && !claim.qualified && summaries.some(({ warnings }) => warnings);
    return holds(!standard.exacting || !(isHidden || hasWarned));
  },
};
