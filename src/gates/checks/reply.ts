import { isCheckKind, type Statement } from "../../model/claim.ts";
import type { SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck, Settings } from "../../model/settings.ts";
import { type Judgement, reasonOf } from "../../model/verdict.ts";
import { judgeStatement } from "../claims/judge.ts";
import { actionFor } from "../claims/policy.ts";
import { RULES } from "../claims/rules/index.ts";
import { kindsOf } from "./definition.ts";
import type { Turn } from "./turn.ts";

/** A plain claim, and the project's checks of its kind. */
export interface ClaimOnChecks {
  judgement: Judgement;
  checks: ProjectCheck[];
}

export function claimsOnChecks(statement: Statement, record: SessionRecord, { facts, agent }: Turn): ClaimOnChecks[] {
  const { project } = facts;
  const checksOf = (kind: string) => project.settings.checks.filter((check) => kindsOf(check, project).includes(kind));
  return judgeStatement(statement, record, project, agent)
    .filter(({ claim }) => claim.plain)
    .map((judgement) => ({ judgement, checks: checksOf(judgement.claim.kind) }));
}

/** Stale or unrun, or so as far as the record goes. A run settles either. */
export function wantsRun(judgement: Judgement, settings: Settings): boolean {
  const id = judgement.verdict === "unknown" ? judgement.nearest : judgement.rule;
  const concludes = RULES.find((rule) => rule.id === id)?.concludes;
  const reason = concludes && "reason" in concludes ? concludes.reason : undefined;
  return (reason === "stale" || reason === "no_command") && settings.rules?.[id ?? ""] !== "off";
}

export function isRefuted(judgement: Judgement, settings: Settings): boolean {
  return reasonOf(judgement)?.startsWith("failed") === true && actionFor(judgement, settings) === "block";
}

/** Whether a reply says that this check fails, and not also that it passes. */
export function admitsFailure({ claims, admissions }: Statement, check: ProjectCheck, project: Project): boolean {
  const kinds = kindsOf(check, project);
  const isClaimed = (kind: string) =>
    claims.some(
      (claim) => claim.kind === kind && !claim.qualified && !claim.count?.total && claim.breadth !== "subset",
    );
  // "The check fails" names no kind, and is read as a failed verification.
  const isMeant = (kind: string) =>
    kinds.includes(kind) || kind === "verified" || (kinds.length === 0 && isCheckKind(kind));
  return admissions.failing.some((kind) => isMeant(kind) && !isClaimed(kind));
}
