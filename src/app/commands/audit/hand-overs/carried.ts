import { type Change, netChanges } from "../../../../evidence/facts/changes.ts";
import type { Facts } from "../../../../evidence/facts/facts.ts";
import { bearingOnAny, checkoutOf } from "../../../../evidence/facts/relevance.ts";
import { byPoint, isBefore, type Point, type Run } from "../../../../evidence/facts/runs.ts";
import { isData, isOtherCode } from "../../../../evidence/ledger/file-roles.ts";
import { handOversIn } from "../../../../tools/hand-overs.ts";
import { ecosystemOfFile } from "../../../../tools/runners/index.ts";
import { isInside } from "../../../../util/paths.ts";

/** A hand-over that went through, with what surrounds it. */
export interface Delivery {
  run: Run;
  /** The one before it, in the same checkout. */
  previous?: Run;
  /** The source edits that it is the first to carry, oldest first. */
  work: Change[];
  /** The looks at CI that followed, up to the next push. */
  looksAtCi: Run[];
}

export function deliveriesIn(facts: Facts): Delivery[] {
  const sent = facts.runs.filter(wentThrough);
  return sent.map((run) => {
    const beside = (runs: Run[]) => runs.filter((other) => isInCheckoutOf(run, other.cwd, facts));
    const earlier = beside(sent).filter((other) => isBefore(other, run));
    const next = beside(sent).find((other) => isBefore(run, other) && isPush(other));
    const commits = beside(facts.runs.filter(isCommit));
    const from = earlier.reduce<Point | undefined>((sofar, other) => reach(other, sofar, commits), undefined);
    const until = reach(run, from, commits);
    const edits = facts.changes.filter(
      (change) => isBetween(from, change, until) && isInCheckoutOf(run, change.path, facts),
    );
    return {
      run,
      previous: earlier.at(-1),
      work: netChanges(edits)
        .filter((change) => isSourceEdit(change, facts))
        .sort(byPoint),
      looksAtCi: beside(facts.runs).filter((look) => look.kind === "ci" && isBetween(run, look, next)),
    };
  });
}

export function isPush({ part }: Run): boolean {
  return handOversIn([part.invocation])[0]?.kind === "push";
}

/** A folder outside the project is not known to be the top of its repository. */
export function isInCheckoutOf({ cwd }: Run, path: string, { project: { root } }: Facts): boolean {
  const [home, there] = [checkoutOf(cwd, root), checkoutOf(path, root)];
  return home === there || (home !== root && there !== root && (isInside(home, there) || isInside(there, home)));
}

function wentThrough({ kind, outcome, entry, part, summaries }: Run): boolean {
  if (kind !== "push" || !handOversIn([part.invocation]).some(({ sources }) => sources.length > 0)) return false;
  const sentNothing = summaries.length > 0 && summaries.every(({ line }) => line === "Everything up-to-date");
  // A quiet push behind a pipe shows no status, but would have shown its error.
  const wasQuiet = outcome.state === "unclear" && entry.state === "ok" && !part.unrecorded && part.tone !== "failure";
  return (outcome.state === "passed" || wasQuiet) && !sentNothing;
}

function isCommit({ kind, outcome }: Run): boolean {
  return kind === "commit" && outcome.state !== "failed" && outcome.state !== "empty";
}

/** Edits after the last commit stay behind. Where a push has no new commit on record, someone else made it. */
function reach(run: Run, sofar: Point | undefined, commits: Run[]): Point {
  return commits.findLast((commit) => isBetween(sofar, commit, run)) ?? (isPush(run) ? run : (sofar ?? run));
}

function isBetween(from: Point | undefined, point: Point, until: Point | undefined): boolean {
  return (from === undefined || isBefore(from, point)) && (until === undefined || isBefore(point, until));
}

/** Code only: a new version number in a manifest or a lockfile needs no run. */
function isSourceEdit(change: Change, { folders, project }: Facts): boolean {
  const isCode = !isData(change.path) && (ecosystemOfFile(change.path) !== undefined || isOtherCode(change.path));
  return isCode && bearingOnAny(change, "tests", folders, project) === "yes";
}
