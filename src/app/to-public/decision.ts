import type { Conclusion } from "../../gates/excuses/investigation.ts";
import type { LoggedDecision } from "../../host/state/decision-log.ts";
import type { StoredJudgement } from "../../model/verdict.ts";
import type * as Public from "../public/decision.ts";
import { publicClaim, publicMoment } from "./claim.ts";

export function publicDecision(decision: LoggedDecision): Public.Decision {
  const { agent, turn, settings } = decision;
  return {
    version: 1,
    id: decision.id,
    at: decision.at,
    harness: decision.harness,
    event: decision.event,
    session: decision.session,
    agent: agent && { id: agent.id, type: agent.type },
    root: decision.root,
    transcriptPath: decision.transcriptPath,
    turn: turn && { promptAt: turn.promptAt, id: turn.id },
    settings: settings && { mode: settings.mode, preset: settings.preset, maxBlocks: settings.maxBlocks },
    action: decision.action,
    capReached: decision.capReached,
    skipped: decision.skipped,
    followsBlock: decision.followsBlock,
    findings: decision.findings.map(({ gate, action, forAgent, forUser }) => ({ gate, action, forAgent, forUser })),
    judgements: decision.judgements.map(publicJudgement),
    faults: decision.faults,
  };
}

function publicJudgement(judgement: StoredJudgement): Public.Judgement {
  const { claim, verdict, reason, rule, cause, detail, run, timeline, premises, remark } = judgement;
  return {
    claim: publicClaim(claim),
    verdict,
    reason,
    rule,
    cause,
    detail,
    run,
    timeline: timeline.map(publicMoment),
    premises: premises?.map(({ premise, reads, answer, why }) => ({ premise, reads, answer, why })),
    remark,
  };
}

export function publicConclusion(conclusion: Conclusion): Public.Conclusion {
  if (conclusion.outcome === "unchecked") return { outcome: "unchecked", reason: conclusion.reason };
  const { blocker_false, claim_status, report } = conclusion.answer;
  return { outcome: "answered", runner: conclusion.runner, answer: { blocker_false, claim_status, report } };
}
