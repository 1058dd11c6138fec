import { freshnessOf } from "../../../evidence/facts/freshness.ts";
import { isBefore } from "../../../evidence/facts/runs.ts";
import { covers, isNarrow } from "../../../evidence/facts/scope.ts";
import { isTestFile } from "../../../evidence/ledger/file-roles.ts";
import { isPartial, mentions } from "../fit.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import { holds, NO, open, type Premise, type RunRule, yes } from "../rule.ts";
import { account, named } from "../wording.ts";

const wideRunFailed: Premise = {
  id: "wide-run-failed",
  reads: "In this turn, a run of the whole suite reported failing tests.",
  ask: ({ run, facts }) =>
    holds(
      run.outcome.state === "failed" &&
        run.at >= facts.turnStart &&
        !isPartial(run, facts) &&
        run.summaries.some(({ outcome, neverStarted }) => outcome === "failed" && !neverStarted),
    ),
};

const aboutEverything: Premise = {
  id: "about-everything",
  reads: "The claim is about all the tests, and names no narrower run by its command, count or target.",
  ask: ({ claim, runs, fit }) =>
    holds(
      (claim.breadth === "all" || claim.breadth === "whole") &&
        claim.targets.length === 0 &&
        !runs.some((run) => fit(run) === "named"),
    ),
};

const onlyPartsSince: Premise = {
  id: "only-parts-since",
  reads: "Every run since was narrower, and the last of them passed.",
  ask({ run, runs }) {
    const later = runs.filter((other) => isBefore(run, other));
    const last = later.at(-1);
    return last?.outcome.state === "passed" && later.every((other) => isNarrow(other) && covers(run, other))
      ? yes(last)
      : NO;
  },
};

const notAnswered: Premise = {
  id: "not-answered",
  reads: "The reruns are not of just what had failed, with the product's code left as it was.",
  ask({ run, runs, facts }) {
    const reruns = runs.filter((other) => isBefore(run, other) && other.outcome.state === "passed");
    const files = run.summaries.flatMap(({ failures = [] }) => failures.map((name) => name.split(/::| > /)[0] ?? name));
    const { spoiledBy } = freshnessOf(run, facts);
    const suspects = files.length > 0 ? files : spoiledBy.map(({ path }) => path);
    const isRerun = (name: string) => reruns.some((rerun) => mentions(rerun, name));
    const isAnswered =
      suspects.length > 0 && suspects.every(isRerun) && spoiledBy.every(({ path }) => isTestFile(path));
    return isAnswered ? open(`${account(run)} What failed has passed since, on its own.`) : yes();
  },
};

export const narrowerRerun: RunRule = {
  id: "narrower-rerun",
  summary: "The whole suite failed, only a part was run again, and the claim is about all of it.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "superseded_by_failure" },
  stage: "stable",
  kinds: ["tests"],
  premises: [wideRunFailed, aboutEverything, onlyPartsSince, notAnswered],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run, runs }) => `${account(run)} Only the narrower ${named(runs.at(-1) ?? run)} has passed since.`,
};
