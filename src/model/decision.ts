import type { Judgement } from "./verdict.ts";

export type GateId = "claims" | "checks" | "push" | "request" | "writes" | "stats" | "excuses";

export interface Finding {
  gate: GateId;
  /** `block` sends a stop back or denies a tool. `warn` tells only the user. `advise` tells only the agent, and holds nothing up. */
  action: "block" | "ask" | "warn" | "advise";
  /** What is wrong and what to do next. The closing request for a whole new answer is added once, for all gates. */
  forAgent: string;
  /** One line. Also what the user is told when a block is downgraded, by `warn` mode or by the cap. */
  forUser: string;
}

export interface GateResult {
  findings: Finding[];
  /** Every claim judged, supported or not, for the decision log. */
  judgements?: Judgement[];
}

/** All findings of one event, combined. */
export interface Decision {
  action: "allow" | "block" | "ask";
  /** Why it blocks or asks. Empty for `allow`. */
  reason: string;
  /** For the user only. Must never become another turn. */
  notice: string;
  /** For the agent's next step. */
  advice: string;
}
