import type { Change } from "../../../../evidence/facts/changes.ts";
import type { Facts } from "../../../../evidence/facts/facts.ts";
import { freshnessOf } from "../../../../evidence/facts/freshness.ts";
import { bearing } from "../../../../evidence/facts/relevance.ts";
import { isBefore, type Point, type Run } from "../../../../evidence/facts/runs.ts";
import { covers, isNarrow, sharesEcosystem } from "../../../../evidence/facts/scope.ts";
import { unexplainedFor } from "../../../../evidence/facts/unexplained.ts";
import { account, changed, changedAfter, quoted } from "../../../../gates/claims/wording.ts";
import { CHECK_KINDS, isCheckKind } from "../../../../model/claim.ts";
import type { HandOverRow } from "../../../public/report.ts";
import { isUnchecked } from "../figures/rates.ts";
import { type Delivery, isInCheckoutOf } from "./carried.ts";

export interface HandOverVerdict extends Pick<HandOverRow, "state" | "cause" | "detail"> {
  shownBy: (Run | Change)[];
}

const COULD_NOT_START = /not found|no such file|missing script|no rule to make|not recognized|no module named/i;

/** How the checks stood when work was handed over. Nothing, if it carried no new code and no check had newly failed. */
export function judgeHandOver({ run, previous, work }: Delivery, whole: Facts): HandOverVerdict | undefined {
  const facts = asOf(run, whole);
  const checks = facts.runs.filter((check) => isCheckKind(check.kind) && isInCheckoutOf(run, check.cwd, facts));
  const red = checks.findLast((check) => isStillRed(check, checks, facts));
  if (red && (work.length > 0 || !previous || isBefore(previous, red)))
    return (
      doubtAfter(red, [red.kind], checks, facts) ?? { state: "red", cause: null, detail: account(red), shownBy: [red] }
    );
  // A check of one language or package says nothing of an earlier edit in another.
  const lastOfEach = work.filter((edit) => work.findLast(({ path }) => path === edit.path) === edit);
  const verdicts = lastOfEach.map((edit) => sinceTheEdit(edit, checks, facts));
  return verdicts.findLast(isUnchecked) ?? verdicts.findLast(({ state }) => state === "unknown") ?? verdicts.at(-1);
}

export function ciAfter({ looksAtCi }: Delivery): HandOverRow["ci"] {
  const seen = looksAtCi.map(({ outcome }) => outcome.state);
  return seen.includes("failed") ? "failed" : seen.includes("passed") ? "passed" : null;
}

/** What the hooks of a push ran shares its place in the line, and counts. */
function asOf(run: Run, facts: Facts): Facts {
  const isKnown = (point: Point) => !isBefore(run, point);
  return {
    ...facts,
    entries: facts.entries.filter(({ start }) => start <= run.at),
    commands: facts.commands
      .filter(({ entry }) => entry.start <= run.at)
      .map(({ entry, parts }) => ({ entry, parts: entry === run.entry ? parts.slice(0, run.index + 1) : parts })),
    runs: facts.runs.filter(isKnown),
    changes: facts.changes.filter(isKnown),
    suppliedLogs: facts.suppliedLogs.filter(({ at }) => at <= run.at),
    gaps: facts.gaps.filter(({ at }) => at <= run.at),
  };
}

function isStillRed(check: Run, checks: Run[], facts: Facts): boolean {
  if (!foundFault(check)) return false;
  const isRetried = checks.some(
    (later) =>
      isBefore(check, later) && later.kind === check.kind && sharesEcosystem(later, check) && !foundFault(later),
  );
  const { spoiledBy, doubts } = freshnessOf(check, facts);
  const isReformatted = check.kind === "lint" && facts.changes.some((change) => isBefore(check, change));
  return !isRetried && spoiledBy.length + doubts.length === 0 && !isReformatted;
}

/** A mistyped command is no red check, and a hook that refused a commit has since let one through. */
function foundFault({ outcome, summaries, part }: Run): boolean {
  if (outcome.state !== "failed" || part.invocation.program === "git") return false;
  return summaries.length > 0
    ? !summaries.some(({ neverStarted }) => neverStarted)
    : part.status === "failed" && !COULD_NOT_START.test(part.tail);
}

/** Any check of that code will do, unless the edit spoiled a whole test suite that the session had been running. */
function sinceTheEdit(edit: Change, checks: Run[], facts: Facts): HandOverVerdict {
  const { root } = facts.project;
  const ofTheCode = checks.filter((check) => !isFormatCheck(check) && bearing(edit, check, facts.project) !== "no");
  const since = ofTheCode.filter((check) => isBefore(edit, check));
  const spoiled = ofTheCode.filter((check) => freshnessOf(check, facts).spoiledBy.some((one) => isSame(one, edit)));
  const suite = spoiled.findLast((check) => check.kind === "tests" && !isNarrow(check));
  const stale =
    since.length === 0 ? (suite ?? spoiled.at(-1)) : since.some(({ kind }) => kind === "tests") ? undefined : suite;
  const doubt = () => doubtAfter(edit, since.length === 0 ? CHECK_KINDS : ["tests"], checks, facts);
  if (stale)
    return doubt() ?? { state: "stale", cause: null, detail: changedAfter(stale, edit, root), shownBy: [stale, edit] };
  const last = since.at(-1);
  if (last === undefined) {
    const detail = `No test, build, linter or type check of ${changed(edit, root)} ran after it changed.`;
    return doubt() ?? { state: "never_run", cause: null, detail, shownBy: [edit] };
  }
  const isMended = (failed: Run) =>
    since.some(
      (later) => isBefore(failed, later) && later.kind === failed.kind && hasPassed(later) && covers(later, failed),
    );
  const contested = since.findLast((check) => foundFault(check) && !isMended(check));
  const pass = since.findLast((check) => hasPassed(check) && !check.secondary) ?? since.findLast(hasPassed);
  if (pass && !contested) return { state: "checked", cause: null, detail: account(pass), shownBy: [edit, pass] };
  return unknown(contested ? "uncontested" : "run-unclear", `${account(contested ?? last)} That does not settle it.`);
}

function isFormatCheck({ kind, secondary }: Run): boolean {
  return kind === "lint" && secondary;
}

function hasPassed({ outcome }: Run): boolean {
  return outcome.state === "passed";
}

function isSame(a: Change, b: Change): boolean {
  return a.entry === b.entry && a.index === b.index;
}

/** As with a claim, not seeing a run is no proof that there was none. */
function doubtAfter(point: Point, kinds: readonly string[], checks: Run[], facts: Facts): HandOverVerdict | undefined {
  const gap = facts.gaps.findLast(({ at }) => at >= point.at);
  if (gap) return unknown("record-whole", `The record is incomplete: ${gap.why}.`);
  const elsewhere = facts.runs.find((run) => kinds.includes(run.kind) && isBefore(point, run) && !checks.includes(run));
  if (elsewhere)
    return unknown("same-checkout", `${account(elsewhere)} That was in another checkout, perhaps of the same code.`);
  const understood = new Set(
    facts.runs.flatMap(({ kind, part }) => (kinds.includes(kind) || kind === "ci" ? part : [])),
  );
  const found = kinds
    .flatMap((kind) => unexplainedFor(kind, understood, facts))
    .findLast((one) => isBefore(point, one));
  if (found === undefined) return undefined;
  const what = found.isCommand ? quoted(found.what) : found.what;
  return unknown("nothing-unexplained", `It may have been checked by ${what}, which Onus cannot read.`);
}

function unknown(cause: string, detail: string): HandOverVerdict {
  return { state: "unknown", cause, detail, shownBy: [] };
}
