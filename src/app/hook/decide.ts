import { statSync } from "node:fs";
import { combine, type Occasion } from "../../gates/combine.ts";
import { findingKey } from "../../gates/dismissal.ts";
import type { GateEntry } from "../../gates/registry.ts";
import type { InForce } from "../../host/settings/snapshot.ts";
import { currentTurn, noteRelease, takeBlock } from "../../host/state/block-counts.ts";
import type { LoggedDecision } from "../../host/state/decision-log.ts";
import type { Decision } from "../../model/decision.ts";
import type { StopEvent } from "../../model/event.ts";
import { gateContext } from "./gate-context.ts";
import type { Occurrence } from "./occurrence.ts";
import { runGates } from "./run-gates.ts";

export interface GatesResult {
  decision: Decision;
  facts: Pick<
    LoggedDecision,
    "findings" | "judgements" | "turn" | "settings" | "capReached" | "skipped" | "followsBlock"
  >;
  /** It belongs in the decision log. */
  noteworthy: boolean;
}

/** Runs the gates, and holds what they find against the person's waiver and the turn's budget of blocks. */
export async function decide(occurrence: Occurrence, gates: GateEntry[], inForce: InForce): Promise<GatesResult> {
  const { event, folder, faults } = occurrence;
  const { mode, preset, maxBlocks } = inForce.settings;
  const agent = event.agent?.id ?? "";
  const turn = folder === undefined ? undefined : currentTurn(folder, agent);
  const context = gateContext(occurrence, inForce);
  const { judgements, ...found } = await runGates(turn?.prompt?.skipsProof ? [] : gates, event, context, faults);
  const findings = found.findings.filter((finding) => !context.isDismissed?.(findingKey(finding)));

  // Onus may have been installed after the prompt was sent. A gate that needs no record must work without one.
  const objects = findings.some(({ action }) => action !== "advise");
  const prompt = objects ? await context.prompt() : undefined;
  const skipped = Boolean(turn?.prompt?.skipsProof || prompt?.skipsProof);

  const { type, cannotBlock } = event;
  const occasion: Occasion = { mode: skipped ? "off" : mode, type, cannotBlock, subagent: agent !== "" };
  const sendsBack = event.type === "stop" && combine(findings, occasion).action === "block";
  const capReached = sendsBack && !withinBudget(occurrence, event, prompt?.at, maxBlocks) && !faults.stateLost;
  const decision = combine(findings, { ...occasion, capReached, degraded: faults.stateLost });

  const followsBlock = event.type === "stop" && turn?.sentBack === true;
  if (folder && decision.action !== "block" && (followsBlock || capReached)) {
    faults.store(() => noteRelease(folder, agent));
  }
  return {
    decision,
    facts: {
      turn: { promptAt: turn?.prompt?.at ?? prompt?.at, id: event.turnId },
      settings: { mode, preset, maxBlocks },
      findings,
      judgements,
      capReached,
      skipped,
      followsBlock,
    },
    noteworthy: findings.length > 0 || judgements.length > 0 || followsBlock,
  };
}

function withinBudget(
  { folder, faults }: Occurrence,
  { agent, continued, turnId, transcriptPath }: StopEvent,
  promptAt: number | undefined,
  maxBlocks: number,
): boolean {
  // With no session to count under, the harness's own flag is all that stands between us and a loop.
  if (folder === undefined) return maxBlocks > 0 && !continued;
  const mark = { agent: agent?.id ?? "", continued, turnId, promptAt, transcriptBytes: sizeOf(transcriptPath) };
  return faults.store(() => takeBlock(folder, mark, maxBlocks)) === true;
}

function sizeOf(path: string | undefined): number | undefined {
  try {
    return path === undefined ? undefined : statSync(path).size;
  } catch {
    return undefined;
  }
}
