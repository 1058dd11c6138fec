import { type Facts, factsOf } from "../../evidence/facts/facts.ts";
import { freshnessOf } from "../../evidence/facts/freshness.ts";
import { CHECK_KINDS, type Claim, isCheckKind, type Statement } from "../../model/claim.ts";
import type { SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { type Judgement, reasonOf } from "../../model/verdict.ts";
import { type Docket, docketOf } from "./docket.ts";
import { type Ruling, rule } from "./engine.ts";
import { suggestCommand } from "./suggest.ts";
import { timelineOf } from "./wording.ts";

/** More than any real message holds. Past it, claims are left unjudged rather than the hook slowed. */
const MAX_CLAIMS = 100;

/** Judges each claim of a statement that `agent` made. The main agent's id is empty. */
export function judgeStatement(
  { claims, admissions }: Statement,
  record: SessionRecord,
  project: Project,
  agent = "",
): Judgement[] {
  if (claims.length === 0) return [];
  const facts = factsOf(record, project, agent);
  const judge = (claim: Claim) => {
    const docket = docketOf(claim, admissions, facts);
    return judgementOf(rule(docket), docket);
  };
  return claims
    .slice(0, MAX_CLAIMS)
    .flatMap((claim) => (claim.anyCheck ? withoutGuesses(spelledOut(claim, facts).map(judge)) : [judge(claim)]));
}

function judgementOf({ verdict, detail, trial, shownBy }: Ruling, docket: Docket): Judgement {
  const { claim, facts } = docket;
  const runs = shownBy.filter((one) => "outcome" in one);
  const byOthers = verdict.verdict === "unknown" && verdict.cause === "unchanged" && trial?.run;
  return {
    ...verdict,
    claim,
    detail,
    run:
      verdict.verdict === "unsupported" ? suggestCommand(docket, verdict.reason, runs) : runs[0]?.part.invocation.text,
    timeline: timelineOf(shownBy, facts.project.root),
    premises: (trial?.answers ?? []).map(({ premise: { id, reads }, answer }) => ({
      premise: id,
      reads,
      answer: answer.is,
      why: answer.is === "open" ? answer.why : undefined,
    })),
    remark: byOthers && claim.plain && freshnessOf(byOthers, facts).changedByOthers.length > 0 ? detail : undefined,
  };
}

/** "All checks pass" is a claim about each kind of check that the turn ran, or else the session. */
function spelledOut(claim: Claim, facts: Facts): Claim[] {
  // "All clean" can only be about checks where the last thing that the agent ran was one.
  const last = facts.commands.findLast(({ entry }) =>
    entry.parts.some(({ invocation }) => invocation.role === "executes"),
  );
  const plain =
    claim.plain ||
    (claim.anyCheck === "vague" &&
      claim.breadth === "all" &&
      facts.runs.some(({ entry, kind }) => entry === last?.entry && isCheckKind(kind)));
  return kindsMeant(claim, facts)
    .filter((kind) => facts.project.settings.claims[kind]?.action !== "off")
    .map((kind) => ({ ...claim, kind, plain, breadth: "unstated" }));
}

function kindsMeant(claim: Claim, { runs, commands, turnStart }: Facts): string[] {
  const ranSince = (at: number) =>
    [...CHECK_KINDS, "ci"].filter((kind) => runs.some((run) => run.kind === kind && !run.secondary && run.at >= at));
  const inTurn = ranSince(turnStart);
  if (inTurn.length > 0 || claim.anyCheck === "vague") return inTurn;
  const inSession = ranSince(0);
  if (inSession.length > 0) return inSession;
  // With no check run at all, the agent may mean checks of its own making.
  return [commands.some(({ entry }) => entry.start >= turnStart) ? "verified" : claim.kind];
}

/** Which checks it means is our guess, so one that holds is enough, unless another plainly failed. */
function withoutGuesses(each: Judgement[]): Judgement[] {
  if (each.every(({ verdict }) => verdict === "unsupported")) return each;
  const stands = (one: Judgement) => one.claim.plain && reasonOf(one)?.startsWith("failed");
  return each.filter((one) => one.verdict !== "unsupported" || stands(one));
}
