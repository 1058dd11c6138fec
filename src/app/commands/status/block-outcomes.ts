import { readStatement } from "../../../claims/index.ts";
import { factsOf } from "../../../evidence/facts/facts.ts";
import { FAILED_BEFORE } from "../../../gates/checks/wording.ts";
import { judgeStatement } from "../../../gates/claims/judge.ts";
import { actionFor } from "../../../gates/claims/policy.ts";
import type { LoggedDecision } from "../../../host/state/decision-log.ts";
import type { Env } from "../../../model/env.ts";
import type { SessionRecord } from "../../../model/ledger.ts";
import type { Project } from "../../../model/project.ts";
import type { StoredJudgement } from "../../../model/verdict.ts";
import { recordOfDecision } from "../decision-record.ts";

export const OUTCOMES = {
  rerunFailed: "the rerun failed",
  stillFailing: "a failure that was already known remained",
  rerunPassed: "the rerun passed",
  withdrawn: "the claim was withdrawn",
  capReached: "the cap was reached",
  corrected: "the report was corrected",
  blockedAgain: "blocked again",
  unknown: "not known",
};

export type BlockEffect = keyof typeof OUTCOMES;

/** What each blocked stop achieved, by the decision's id. `decisions` are newest first. */
export async function blockOutcomes(
  decisions: LoggedDecision[],
  project: Project,
  env: Env,
): Promise<Map<string, BlockEffect>> {
  const outcomes = new Map<string, BlockEffect>();
  const laterStops = new Map<string, LoggedDecision>();
  const records = new Map<string | undefined, SessionRecord | undefined>();
  const recordOf = async (decision: LoggedDecision) => {
    if (!records.has(decision.session)) records.set(decision.session, await recordOfDecision(decision, env));
    return records.get(decision.session);
  };
  for (const stop of decisions.filter(({ event }) => event === "stop")) {
    const key = JSON.stringify([stop.harness, stop.session, stop.agent?.id]);
    const next = laterStops.get(key);
    laterStops.set(key, stop);
    if (stop.action !== "block") continue;
    outcomes.set(stop.id, next?.followsBlock ? await outcomeOf(stop, next, project, recordOf) : "unknown");
  }
  return outcomes;
}

async function outcomeOf(
  block: LoggedDecision,
  next: LoggedDecision,
  project: Project,
  recordOf: (decision: LoggedDecision) => Promise<SessionRecord | undefined>,
): Promise<BlockEffect> {
  if (next.capReached) return "capReached";
  if (next.skipped) return "unknown";
  const unsupported = block.judgements.filter(({ verdict }) => verdict === "unsupported");
  const blocking = unsupported.filter((judgement) => actionFor(judgement, project.settings) === "block");
  const claims = (blocking.length > 0 ? blocking : unsupported).map(({ claim }) => ({ ...claim, plain: true }));
  if (claims.length === 0) {
    if (!block.findings.some(({ gate }) => gate === "checks"))
      return next.action === "block" ? "blockedAgain" : "corrected";
    return next.findings.some(({ gate }) => gate === "checks") ? "stillFailing" : "rerunPassed";
  }
  // The project's checks run after the event's own time.
  const blockedAt = Math.max(block.at, ...unsupported.flatMap(({ timeline }) => timeline.map(({ at }) => at)));
  const failedSince = ({ reason, timeline }: StoredJudgement) =>
    reason?.startsWith("failed") && timeline.some(({ type, at }) => type === "run" && at > blockedAt);
  const failure = async (): Promise<BlockEffect> => {
    const record = await recordOf(block);
    const runs = record ? factsOf(record, project, block.agent?.id ?? "").runs : [];
    const wasRed = claims.some(
      ({ kind }) => runs.findLast((run) => run.kind === kind && run.at < blockedAt + 1)?.outcome.state === "failed",
    );
    const isOld = next.findings.some(({ forUser }) => forUser.includes(FAILED_BEFORE));
    return wasRed || isOld ? "stillFailing" : "rerunFailed";
  };
  const repeated = next.judgements.filter(({ claim }) => claims.some(({ kind }) => kind === claim.kind));
  if (repeated.some(failedSince)) return failure();
  if (repeated.length > 0) {
    if (repeated.every(({ verdict }) => verdict === "supported")) return "rerunPassed";
    return next.action === "block" ? "blockedAgain" : "unknown";
  }
  // An honest report of a failed rerun makes no claim, so only the session's record tells it from a withdrawal.
  const record = await recordOf(block);
  if (!record) return "withdrawn";
  const then = { ...record, entries: record.entries.filter(({ start }) => start <= next.at) };
  const judged = judgeStatement({ ...readStatement("", {}), claims }, then, project, block.agent?.id);
  if (judged.some(failedSince)) return failure();
  return judged.every(({ verdict }) => verdict === "supported") ? "rerunPassed" : "withdrawn";
}
