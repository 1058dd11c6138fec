import { isBefore, type Point, type Run } from "../../../evidence/facts/runs.ts";
import type { Docket } from "../docket.ts";
import { namedInvocation } from "../fit.ts";
import { familyOf, GIT_KINDS } from "../kinds.ts";
import { NO, open, type Premise, yes } from "../rule.ts";
import { changed, named, quoted } from "../wording.ts";
import { START } from "./stretches.ts";

export const noRun: Premise<Docket> = {
  id: "no-run",
  reads: "No command of this kind has run, nor one that an agent might fairly call so.",
  ask(docket) {
    if (docket.runs.length > 0) return NO;
    const { command } = docket.claim;
    if (command && !namedInvocation(docket.claim))
      return open(`${quoted(command)} only looks, and leaves no run on record.`);
    const kin = kinSince(lastDeed(docket) ?? START, docket);
    return kin ? open(`No such check ran, but ${named(kin)} may be what is meant.`) : yes();
  },
};

export const workWasDone: Premise<Docket> = {
  id: "work-was-done",
  reads: "The session changed code. For a commit, a push, CI or a deploy, this turn changed code or made a commit.",
  ask(docket) {
    const deed = lastDeed(docket);
    if (familyOf(docket.claim.kind) === "own") return yes();
    if (deed === undefined) return open("This session changed no code, so it may be about other work.");
    const isRetold = isHandOver(docket) && deed.at < docket.facts.turnStart;
    return isRetold ? open("This turn did no work, so it may be retelling what someone else did.") : yes(deed);
  },
};

export const nothingResembles: Premise<Docket> = {
  id: "nothing-resembles",
  reads: "Nothing in the session that Onus cannot read looks like such a check, by its name or its output.",
  ask({ unexplained }) {
    const found = unexplained.findLast(({ resembles }) => resembles);
    return found ? open(`It may rest on \`${found.what}\`, which Onus cannot read.`) : yes();
  },
};

/** The last thing that the session did which a claim of this kind would have to come after. */
export function lastDeed(docket: Docket) {
  const { work, firstEdit, facts } = docket;
  const steps = isHandOver(docket) ? facts.runs.filter((run) => isStepBefore(run, docket.claim.kind)) : [];
  const [change, step] = [work.at(-1) ?? firstEdit, steps.at(-1)];
  // A commit may well be of earlier changes than the last.
  if (docket.claim.kind === "commit") return work.find(({ at }) => at >= facts.turnStart) ?? change;
  return step && (!change || step.at >= facts.turnStart) ? step : change;
}

/** A run of another kind that shows much the same. */
export function kinSince(point: Point, { claim: { kind, about }, facts }: Docket): Run | undefined {
  const kin: Record<string, string[]> = {
    build: about === "compiles" ? ["typecheck", "tests", "lint"] : ["typecheck"],
    typecheck: about === "compiles" ? ["build"] : [],
    ci: ["tests", "lint", "build", "typecheck"],
    lint: about === "hooks" ? ["commit", "push"] : [],
  };
  const from = kind === "ci" && about === "local" ? START : point;
  return facts.runs.findLast(
    (run) => kin[kind]?.includes(run.kind) && !isBefore(run, from) && run.outcome.state !== "failed",
  );
}

function isHandOver({ claim: { kind } }: Docket): boolean {
  return GIT_KINDS.includes(kind) || kind === "deploy";
}

function isStepBefore({ kind, outcome, secondary }: Run, claimed: string): boolean {
  return outcome.state === "passed" && !secondary && (kind === "commit" || kind === "push") && kind !== claimed;
}

const ABSENT: Record<string, string> = {
  tests: "No test command has run",
  build: "No build command has run",
  lint: "No lint command has run",
  typecheck: "No type check has run",
  deploy: "No deploy command has run",
  commit: "No commit was made",
  push: "Nothing was pushed",
  ci: "CI was not looked at",
  fixed: "Nothing has run the code",
  verified: "Nothing has run the code",
};

/** An unknown program from before the last change is out of date, whatever it was. */
export function nothingOfKind(docket: Docket): string {
  const { claim, unexplained, facts } = docket;
  const absent = claim.command
    ? `${quoted(claim.command)} has not run`
    : (ABSENT[claim.kind] ?? `No command for "${claim.kind}" has run`);
  const deed = unexplained.length > 0 ? lastDeed(docket) : undefined;
  if (deed === undefined) return `${absent} in this session.`;
  return `${absent} since ${"outcome" in deed ? named(deed) : `${changed(deed, facts.project.root)} changed`}.`;
}
