import type { Action, Settings } from "../../model/settings.ts";
import type { StoredJudgement } from "../../model/verdict.ts";
import { SOFT_KINDS } from "./kinds.ts";

/** How much a preset asks of a claim. Rules see this, and never the preset. */
export interface Standard {
  /** A loose claim is held to the record as a plain one is. */
  looseCounts: boolean;
  /** Lint with warnings is not clean, and a fix needs a success whose exit status was seen. */
  exacting: boolean;
}

export function standardOf({ preset }: Settings): Standard {
  return { looseCounts: preset === "strict", exacting: preset === "strict" };
}

/** Whether a rule's accusation is a verdict. Otherwise it leaves the claim `unknown`. */
export function isInForce({ id, stage }: { id: string; stage: string }, { preset, rules }: Settings): boolean {
  return stage === "stable" || preset === "strict" || (rules?.[id] ?? "off") !== "off";
}

/** What a verdict leads to. Where the settings name both its kind and its rule, the milder action holds. */
export function actionFor(judgement: StoredJudgement, { claims, rules, preset }: Settings): Action {
  if (judgement.verdict !== "unsupported") return "off";
  const { claim, rule, reason } = judgement;
  const chosen = [claims[claim.kind]?.action, rule && rules?.[rule]];
  const mildest = (["off", "warn", "block"] as const).find((action) => chosen.includes(action));
  if (mildest) return mildest;
  if (preset === "strict" || !SOFT_KINDS.includes(claim.kind)) return "block";
  if (reason === "failed_exit" || reason === "failed_output") return "block";
  // "Fixed" mostly means "edited", which the person can see for themselves.
  return claim.kind === "verified" ? "warn" : "off";
}
