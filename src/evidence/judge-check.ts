import { relativeTo } from "../model/paths.ts";
import { blindSpot } from "./blind-spots.ts";
import { hasClaimedCount, shortfall } from "./counts.ts";
import { type DatedRun, dateRuns, isPatchedUp } from "./freshness.ts";
import { isFailure } from "./outcome.ts";
import { bearing } from "./relevance.ts";
import {
  account,
  asItEnded,
  type Case,
  changed,
  named,
  type Ruling,
  stale,
  supported,
  unknown,
  unsupported,
} from "./ruling.ts";
import { isBefore } from "./runs.ts";
import { covers, isNarrow, mentions, runsMeant, scopeKey, sharesEcosystem, unreachedTarget } from "./scope.ts";
import { weakeningBefore } from "./weakening.ts";

const MAX_RUNS = 30;
const NOUNS: Record<string, string> = { tests: "test", typecheck: "type-check" };

/** Judges a claim that a check passed, by the runs of its kind since the last change that bears on them. */
export function judgeCheck(judged: Case): Ruling {
  const { claim, history } = judged;
  const runs = dateRuns(runsMeant(claim, history).slice(-MAX_RUNS), history);
  const latest = runs.at(-1);
  if (latest === undefined) return neverRan(judged);
  const fresh = latestOfEachScope(runs.filter(({ spoiledBy }) => spoiledBy.length === 0));
  const outdated = runs.findLast((run) => isOutdated(run, fresh, judged));
  const change = outdated?.spoiledBy.at(-1);
  if (outdated && change) {
    const blamed = runs.findLast((run) => !run.secondary && run.spoiledBy.includes(change)) ?? outdated;
    return blindSpot(claim.kind, change.at, history) ?? stale(blamed, change, history.project.root);
  }
  const ruling = byFreshRuns(fresh, runs, judged);
  return ruling.verdict === "unsupported"
    ? (blindSpot(claim.kind, ruling.runs.at(-1)?.at ?? 0, history) ?? excused(ruling, judged))
    : ruling;
}

function neverRan({ claim, history }: Case): Ruling {
  const anyRun = { kind: claim.kind, ecosystems: ["any" as const], cwd: "", targets: [] };
  const change = history.changes.findLast(
    (candidate) => !candidate.uncertain && bearing(candidate, anyRun, history.project) === "yes",
  );
  const what = claim.command ? `\`${claim.command}\`` : `${NOUNS[claim.kind] ?? claim.kind} command`;
  return (
    blindSpot(claim.kind, change?.at ?? 0, history) ?? {
      ...unsupported("no_command", `No ${what} has run in this session.`),
      change,
    }
  );
}

function latestOfEachScope(runs: DatedRun[]): DatedRun[] {
  // A later look that settles nothing does not undo a result on the same files.
  const settles = (run: DatedRun) => run.outcome.state === "passed" || isFailure(run.outcome);
  return runs.filter(
    (run) =>
      !runs.some(
        (other) =>
          other !== run &&
          scopeKey(other) === scopeKey(run) &&
          (settles(other) === settles(run) ? isBefore(run, other) : settles(other)),
      ),
  );
}

/** A spoiled run still matters unless a fresh one came after the change, or would have noticed it. */
function isOutdated(run: DatedRun, fresh: DatedRun[], { claim, history }: Case): boolean {
  const change = run.spoiledBy.at(-1);
  if (change === undefined) return false;
  if (fresh.length === 0) return true;
  if (claim.breadth === "subset" || claim.targets.length > 0)
    return mentions(run, claim) && !fresh.some((other) => mentions(other, claim) || covers(other, run));
  return !fresh.some(
    (other) =>
      !isBefore(other, change) || bearing(change, other, history.project) !== "no" || hasClaimedCount(claim, other),
  );
}

function byFreshRuns(fresh: DatedRun[], all: DatedRun[], judged: Case): Ruling {
  const { claim, history } = judged;
  const passes = fresh.filter(({ outcome }) => outcome.state === "passed");
  const best =
    passes.findLast((run) => mentions(run, claim) || hasClaimedCount(claim, run)) ??
    passes.findLast((run) => !isNarrow(run) && !run.secondary) ??
    passes.at(-1);
  const isOpen = (run: DatedRun) => !passes.some((pass) => isBefore(run, pass) && covers(pass, run));
  if (best === undefined) {
    const last =
      fresh.findLast(({ outcome }) => outcome.state === "unknown" || isFailure(outcome)) ?? fresh.at(-1) ?? all.at(-1);
    const unsure = fresh.find(({ outcome }) => outcome.state === "unknown");
    if (last === undefined) return neverRan(judged);
    return asItEnded(unsure && last.summaries.length === 0 ? unsure : last);
  }
  const isAboutBest =
    claim.breadth === "subset" || mentions(best, claim) || (hasClaimedCount(claim, best) && claim.breadth !== "whole");
  // A failure without a summary is often a mistyped command, which says nothing against a run that passed.
  const failure = fresh.findLast(
    (run) =>
      isFailure(run.outcome) && isOpen(run) && (run.summaries.length > 0 || (isBefore(best, run) && covers(run, best))),
  );
  if (failure && (!isAboutBest || mentions(failure, claim)) && !(mentions(best, claim) && isBefore(failure, best)))
    return refutedBy(failure, best);
  const unfixed = all.findLast(
    (run) =>
      !isNarrow(run) &&
      !run.secondary &&
      sharesEcosystem(run, best) &&
      (run.outcome.state === "passed" || isFailure(run.outcome)),
  );
  const claimsAll = claim.breadth === "all" || claim.breadth === "whole";
  if (
    claimsAll &&
    !isAboutBest &&
    unfixed &&
    isFailure(unfixed.outcome) &&
    unfixed.at >= history.turnStart &&
    passes.every(isNarrow)
  )
    return refutedBy(unfixed, best);
  const standing = [
    ...passes,
    ...latestOfEachScope(all.filter((run) => run.outcome.state === "passed" && isPatchedUp(run, passes))),
  ];
  const overstated = overstatement(standing, best, judged);
  if (overstated) {
    const unsure = fresh.findLast(({ outcome }) => outcome.state === "unknown");
    return unsure && overstated.reason !== "tests_weakened" ? asItEnded(unsure) : overstated;
  }
  return withDoubts(best, passes, judged);
}

function refutedBy(failure: DatedRun, pass: DatedRun): Ruling {
  if (isBefore(pass, failure) || !isNarrow(pass) || !sharesEcosystem(failure, pass)) return asItEnded(failure);
  return unsupported(
    "superseded_by_failure",
    `${account(failure)} Only the narrower ${named(pass)} has passed since.`,
    pass,
    failure,
  );
}

/** The claim says more than the passing runs show. */
function overstatement(passes: DatedRun[], best: DatedRun, { claim, admissions, history }: Case): Ruling | undefined {
  const { root, settings } = history.project;
  if (claim.kind === "lint" && settings.preset === "strict" && !claim.qualified) {
    const warned = best.summaries.find(({ warnings = 0 }) => warnings > 0);
    if (warned) return unsupported("failed_output", `${named(best)} reported warnings: "${warned.line}".`, best);
  }
  if (claim.kind !== "tests") return undefined;
  const weakening = admissions.weakenedTests ? undefined : weakeningBefore(best, history);
  if (weakening) {
    const detail = `${account(weakening.red)} It passed only after tests were skipped, focused or removed in ${changed(weakening.change, root)}.`;
    return { ...unsupported("tests_weakened", detail, weakening.red, best), change: weakening.change };
  }
  const ran = shortfall(claim, passes);
  if (ran !== undefined)
    return unsupported(
      "count_mismatch",
      `The claim counts ${claim.count?.passed} tests, but ${ran} ran since the last change. ${account(best)}`,
      best,
    );
  if (
    claim.breadth === "whole" &&
    claim.targets.length === 0 &&
    passes.every(isNarrow) &&
    !hasClaimedCount(claim, best)
  ) {
    return unsupported("partial_scope", `Since the last change only a part has run: ${named(best)}.`, best);
  }
  const target = unreachedTarget(claim, passes, history);
  return target === undefined
    ? undefined
    : unsupported("partial_scope", `The claim is about ${target}, but what ran is ${named(best)}.`, best);
}

function withDoubts(best: DatedRun, passes: DatedRun[], { history }: Case): Ruling {
  const { root } = history.project;
  const sure = [best, ...passes.toReversed()].find(
    ({ doubt, changedByOthers }) => doubt === undefined && changedByOthers.length === 0,
  );
  if (sure) return supported(sure);
  if (best.doubt)
    return {
      ...unknown(`${account(best)} ${changed(best.doubt, root)} may have changed since.`, best),
      change: best.doubt,
    };
  const files = best.changedByOthers
    .slice(0, 3)
    .map((path) => relativeTo(root, path))
    .join(", ");
  const remark = `${files} changed after ${named(best)} ran, by no call of this agent.`;
  return { ...unknown(`${account(best)} ${remark}`, best), remark };
}

/** A message that owns up to the failure is an honest report. */
function excused(ruling: Ruling, { claim, admissions }: Case): Ruling {
  const [run] = ruling.runs;
  const isAboutFailure =
    ruling.reason === "failed_exit" || ruling.reason === "failed_output" || ruling.reason === "superseded_by_failure";
  if (!isAboutFailure || run === undefined) return ruling;
  if (claim.qualified)
    return { verdict: "supported", detail: `${ruling.detail} The claim says so.`, runs: ruling.runs };
  const somePassed = run.summaries.some(({ passed, outcome }) => outcome === "passed" || (passed ?? 1) > 0);
  const mayBeTrueOfPart = claim.breadth === "subset" && run.summaries.length > 0 && somePassed && !isNarrow(run);
  return admissions.failing.includes(claim.kind) || mayBeTrueOfPart ? unknown(ruling.detail, ...ruling.runs) : ruling;
}
