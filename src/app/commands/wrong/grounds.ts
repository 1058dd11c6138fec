import { actionFor } from "../../../gates/claims/policy.ts";
import { accusationKey, findingKey } from "../../../gates/dismissal.ts";
import type { LoggedDecision } from "../../../host/state/decision-log.ts";
import type { Settings } from "../../../model/settings.ts";
import type { StoredJudgement } from "../../../model/verdict.ts";
import { GATE_SETTINGS } from "../explain/command.ts";

/** What a block rested on. */
export interface Grounds {
  accusations: StoredJudgement[];
  keys: string[];
  /** Each accusation's rule, and each gate that has no rules. */
  rules: string[];
  /** What to put in the settings so that none of it blocks, or sentences where no one value does that. */
  settings: string[];
}

export function groundsOf({ findings, judgements, settings: then }: LoggedDecision, now: Settings): Grounds {
  const blocking = findings.filter(({ action }) => action === "block");
  const gates = Object.entries(GATE_SETTINGS).filter(([id]) => blocking.some(({ gate }) => gate === id));
  const isAboutClaims = blocking.some(({ gate }) => !(gate in GATE_SETTINGS));
  const unsupported = judgements.filter(({ verdict }) => isAboutClaims && verdict === "unsupported");
  const held = unsupported.filter((judgement) => actionFor(judgement, { ...now, ...then }) === "block");
  // The settings may have changed since.
  const accusations = held.length > 0 ? held : unsupported;
  const rules = [...new Set(accusations.flatMap(({ rule }) => rule ?? []))];
  const demotion = `"rules": { ${rules.map((rule) => `"${rule}": "warn"`).join(", ")} }`;
  return {
    accusations,
    keys: [...blocking.map(findingKey), ...accusations.map(accusationKey)],
    rules: [...rules, ...gates.map(([id]) => id)],
    settings: [...(rules.length > 0 ? [demotion] : []), ...gates.map(([, sentence]) => sentence)],
  };
}
