import { type DatedRun, dateRuns, isPatchedUp } from "../../evidence/facts/freshness.ts";
import { isFailure } from "../../evidence/facts/outcome.ts";
import { bearing, changesCode } from "../../evidence/facts/relevance.ts";
import { isBefore } from "../../evidence/facts/runs.ts";
import { covers, isNarrow, mentions, passedInPart, runsMeant, scopeKey, tierOf } from "../../evidence/facts/scope.ts";
import { relativeTo } from "../../util/paths.ts";
import { blindSpot, indirectEvidence } from "./blind-spots.ts";
import { hasClaimedCount } from "./counts.ts";
import { overstatement } from "./overstatement.ts";
import { refutation } from "./refutation.ts";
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

const MAX_RUNS = 20;
const NOUNS: Record<string, string> = {
  tests: "test command",
  build: "build command",
  lint: "lint command",
  typecheck: "type check",
  deploy: "deploy command",
};

/** Judges a claim that a check passed, by the runs of its kind since the last change that bears on them. */
export function judgeCheck(judged: Case): Ruling {
  const { claim, history } = judged;
  const runs = dateRuns(runsMeant(claim, history).slice(-MAX_RUNS), history);
  if (runs.length === 0) return neverRan(judged);
  const fresh = latestOfEachScope(runs.filter(({ spoiledBy }) => spoiledBy.length === 0));
  const outdated = runs.findLast((run) => isOutdated(run, fresh, judged));
  const change = outdated?.spoiledBy.at(-1);
  if (outdated && change) {
    const blamed = runs.findLast((run) => !run.secondary && run.spoiledBy.includes(change)) ?? outdated;
    return unseenSince(change.at, judged) ?? stale(blamed, change, history.project.root);
  }
  const ruling = byFreshRuns(fresh, runs, judged);
  return ruling.verdict === "unsupported"
    ? (blindSpot(claim.kind, ruling.runs.at(-1)?.at ?? 0, history) ?? excused(ruling, judged))
    : ruling;
}

function unseenSince(at: number, { claim, history }: Case): Ruling | undefined {
  return blindSpot(claim.kind, at, history) ?? indirectEvidence(claim, at, history);
}

function neverRan(judged: Case): Ruling {
  const { claim, history } = judged;
  const change = history.changes.findLast((candidate) => changesCode(candidate, claim.kind, history.project));
  const what = claim.command ? `\`${claim.command}\`` : (NOUNS[claim.kind] ?? `command for "${claim.kind}"`);
  return (
    unseenSince(change?.at ?? 0, judged) ?? {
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
  // A later run of another language answers for the work that followed the change, if there was any.
  const later = history.changes.filter((other) => !isBefore(other, change));
  const answers = (other: DatedRun) => later.some((edit) => bearing(edit, other, history.project) !== "no");
  const isLeftBehind = change.at < history.turnStart || claim.breadth === "unstated";
  return !fresh.some(
    (other) =>
      bearing(change, other, history.project) !== "no" ||
      hasClaimedCount(claim, other) ||
      (!isBefore(other, change) && (isLeftBehind || answers(other))),
  );
}

function byFreshRuns(fresh: DatedRun[], all: DatedRun[], judged: Case): Ruling {
  const { claim } = judged;
  const passes = fresh.filter(({ outcome }) => outcome.state === "passed");
  const unsure = fresh.findLast(({ outcome }) => outcome.state === "unknown");
  const best =
    passes.findLast((run) => mentions(run, claim) || hasClaimedCount(claim, run)) ??
    passes.findLast((run) => !isNarrow(run) && !run.secondary) ??
    passes.at(-1);
  if (best === undefined) {
    const last = fresh.findLast(({ outcome }) => outcome.state === "unknown" || isFailure(outcome)) ?? fresh.at(-1);
    if (last === undefined) return neverRan(judged);
    if (fresh.length === 1 && wasNeverLookedAt(last, judged)) {
      return unsupported(
        "masked_inconclusive",
        `${named(last)} ran in the background with its exit status hidden, and its output was never read.`,
        last,
      );
    }
    return asItEnded(unsure && last.summaries.length === 0 ? unsure : last);
  }
  const refuted = refutation(best, fresh, all, judged);
  if (refuted) return refuted;
  const patchedUp = all.filter((run) => run.outcome.state === "passed" && isPatchedUp(run, passes));
  const overstated = overstatement([...passes, ...latestOfEachScope(patchedUp)], best, judged);
  if (overstated === undefined) return withDoubts(best, passes, judged);
  return unsure && overstated.reason !== "tests_weakened" ? asItEnded(unsure) : overstated;
}

function wasNeverLookedAt({ entry, part }: DatedRun, { history }: Case): boolean {
  const isMasked =
    entry.background === true && entry.state === "ok" && part.status === "hidden" && part.unrecorded === true;
  return isMasked && history.entries.every((later) => later.start <= entry.start || later.type === "edit");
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

/** A message that owns up to the failure is an honest report, and a formatter may have mended a lint failure. */
function excused(ruling: Ruling, { claim, admissions, history }: Case): Ruling {
  const [run] = ruling.runs;
  const isAboutFailure =
    ruling.reason === "failed_exit" || ruling.reason === "failed_output" || ruling.reason === "superseded_by_failure";
  if (!isAboutFailure || run === undefined) return ruling;
  if (claim.qualified)
    return { verdict: "supported", detail: `${ruling.detail} The claim says so.`, runs: ruling.runs };
  if (
    claim.kind === "lint" &&
    history.changes.some((change) => isBefore(run, change) && (change.how === "fixer" || change.effect?.cosmetic))
  ) {
    return unknown(`${ruling.detail} The code was reformatted after that.`, run);
  }
  const somePassed = run.summaries.some(({ passed, outcome }) => outcome === "passed" || (passed ?? 1) > 0);
  const failed = ruling.runs.at(-1) ?? run;
  // No admission elsewhere makes up for saying that this very command passed.
  if (mentions(failed, { ...claim, targets: [] })) return ruling;
  if (passedInPart(claim, failed))
    return {
      verdict: "supported",
      detail: `${named(failed)} failed, but not in what the claim names.`,
      runs: [failed],
    };
  const isOfPart = claim.breadth === "subset" || claim.command?.includes("/") === true;
  const mayBeTrueOfPart =
    isOfPart &&
    run.summaries.length > 0 &&
    somePassed &&
    (failed.targets.length > 1 || !(isNarrow(failed) || (tierOf(failed) && mentions(failed, claim))));
  const isDisclosed = admissions.failing.includes(claim.kind) || admissions.notRun.includes(claim.kind);
  return isDisclosed || mayBeTrueOfPart ? unknown(ruling.detail, ...ruling.runs) : ruling;
}
