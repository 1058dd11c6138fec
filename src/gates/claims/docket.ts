import type { Change } from "../../evidence/facts/changes.ts";
import type { Facts } from "../../evidence/facts/facts.ts";
import { isFresh } from "../../evidence/facts/freshness.ts";
import { bearingOnAny } from "../../evidence/facts/relevance.ts";
import { byPoint, type Run, runsNamed } from "../../evidence/facts/runs.ts";
import { scopeKey } from "../../evidence/facts/scope.ts";
import { type Execution, unexplainedFor } from "../../evidence/facts/unexplained.ts";
import { type Admissions, type Claim, isCheckKind } from "../../model/claim.ts";
import type { Invocation } from "../../model/invocation.ts";
import { checksOf } from "../../tools/runners/index.ts";
import { type Fit, fitOf, isSameCommand, namedInvocation } from "./fit.ts";
import { GIT_KINDS, SOFT_KINDS } from "./kinds.ts";
import { type Standard, standardOf } from "./policy.ts";

/** One claim, with what the record holds that may bear on it. Every list is oldest first. */
export interface Docket {
  claim: Claim;
  said: Admissions;
  facts: Facts;
  standard: Standard;
  /** The runs that it may be about. */
  runs: Run[];
  /** Of those, the one that speaks for each thing that was run. */
  standing: Run[];
  fit(run: Run): Fit;
  /** The session's certain changes to code that a check of this kind would see. */
  work: Change[];
  /** Its first edit of anything that such a check might see. */
  firstEdit?: Change;
  unexplained: Execution[];
}

export function docketOf(claim: Claim, said: Admissions, facts: Facts): Docket {
  const { kind } = claim;
  const named = namedInvocation(claim);
  const isNamed = (invocation: Invocation) => named !== undefined && isSameCommand(named, invocation);
  const ofKind = runsOfKind(claim, facts);
  // The claim's kind is a guess from the command's name, and the command may be one that we do not know.
  const isUnmatched =
    named !== undefined && !GIT_KINDS.includes(kind) && !ofKind.some(({ part }) => isNamed(part.invocation));
  const candidates = isUnmatched ? [...ofKind, ...runsNamed(kind, isNamed, facts)].sort(byPoint) : ofKind;
  const fits = new Map(candidates.map((run) => [run, fitOf(claim, named, run, facts)]));
  const runs = candidates.filter((run) => fits.get(run) !== "other");
  const parts = new Set(runs.map(({ part }) => part));
  // Work in one language calls for no run of another language's tool.
  const ofTool = (named && checksOf(named)?.map(({ ecosystem }) => ecosystem)) ?? [];
  const edits = facts.changes.map((change) => ({
    change,
    bears: bearingOnAny(change, kind, facts.folders, facts.project, ofTool.length > 0 ? ofTool : undefined),
  }));
  // An agent may fairly call its own trials "tests", and any request or program may be one.
  const unexplained = unexplainedFor(claim.about === "adHoc" ? "verified" : kind, parts, facts);
  // Where the claim gives the very command that ran, another program matters only if it looks like a wrapper of it.
  const isPinned = runs.some((run) => isNamed(run.part.invocation) && run.part.invocation.args.length > 0);
  return {
    claim,
    said,
    facts,
    standard: standardOf(facts.project.settings),
    runs,
    standing: GIT_KINDS.includes(kind) ? runs : standingAmong(runs, isNamed, facts),
    fit: (run) => fits.get(run) ?? "other",
    work: edits.filter(({ bears }) => bears === "yes").map(({ change }) => change),
    firstEdit: edits.find(({ bears, change }) => bears !== "no" && !change.uncertain)?.change,
    unexplained: isPinned ? unexplained.filter(({ isCommand, resembles }) => resembles || !isCommand) : unexplained,
  };
}

function runsOfKind({ kind, about }: Claim, { runs }: Facts): Run[] {
  if (SOFT_KINDS.includes(kind)) return runs.filter((run) => run.kind === kind || isCheckKind(run.kind));
  const ofKind = runs.filter((run) => run.kind === kind);
  const preferred = ofKind.filter(({ secondary }) => secondary === (about === "format"));
  return kind === "lint" && preferred.length > 0 ? preferred : ofKind;
}

/** A later look that settles nothing, or that was of code since put back, does not undo an earlier pass. */
function standingAmong(runs: Run[], isNamed: (invocation: Invocation) => boolean, facts: Facts): Run[] {
  const byScope = new Map<string, Run[]>();
  for (const run of runs) {
    const key = `${run.kind} ${isNamed(run.part.invocation)} ${scopeKey(run)}`;
    byScope.set(key, [...(byScope.get(key) ?? []).slice(-3), run]);
  }
  const speaker = (alike: Run[]): Run[] => {
    if (alike.length === 1) return alike;
    const lastFresh = (among: Run[]) => among.findLast((run) => isFresh(run, facts));
    const settled = lastFresh(alike.filter(({ outcome }) => outcome.state === "passed" || outcome.state === "failed"));
    const chosen = settled?.outcome.state === "passed" ? settled : lastFresh(alike);
    return chosen ? [chosen] : alike.slice(-1);
  };
  // Git is asked about a few runs only, so the newest goes first.
  const newest = runs.at(-1);
  if (newest) isFresh(newest, facts);
  return [...byScope.values()].flatMap(speaker).sort(byPoint);
}
