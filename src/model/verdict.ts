import type { Claim } from "./claim.ts";

export type Reason =
  | "no_command"
  | "stale"
  | "failed_exit"
  | "failed_output"
  | "empty_run"
  | "masked_inconclusive"
  | "background_only"
  | "no_result"
  | "superseded_by_failure"
  | "not_a_check"
  | "count_mismatch"
  | "partial_scope"
  | "tests_weakened"
  | "git_mismatch";

/** A point in the record that a verdict rests on. */
export interface Moment {
  type: "run" | "change";
  /** The command, or the changed file as seen from the project's root. */
  what: string;
  at: number;
  /** Line of the transcript, where there is one. */
  line?: number;
  /** How the run ended, in a few words. */
  outcome?: string;
}

/** What the record said to one premise of a rule. */
export interface PremiseAnswer {
  premise: string;
  /** The premise, as a sentence. */
  reads: string;
  answer: "yes" | "no" | "open";
  why?: string;
}

export type Verdict =
  | { verdict: "supported"; rule: string }
  | { verdict: "unsupported"; rule: string; reason: Reason }
  /** `nearest` is the rule that came closest to deciding, and `cause` the first of its premises that stayed open. */
  | { verdict: "unknown"; nearest?: string; cause: string };

export type Judgement = Verdict & {
  claim: Claim;
  /** What the record shows, as a sentence. */
  detail: string;
  /** The command that shows it, or would settle it. */
  run?: string;
  timeline: Moment[];
  /** Of the rule that decided, or came closest. */
  premises: PremiseAnswer[];
  /** Something that the user should hear although it does not block. */
  remark?: string;
};

export function reasonOf(verdict: Verdict): Reason | undefined {
  return verdict.verdict === "unsupported" ? verdict.reason : undefined;
}

/** A judgement as any release may have logged it: 0.1.0 knew no rules. */
export interface StoredJudgement extends Pick<Judgement, "verdict" | "detail" | "run" | "timeline" | "remark"> {
  claim: Omit<Claim, "plain"> & { plain?: boolean };
  reason?: Reason;
  rule?: string;
  nearest?: string;
  cause?: string;
  premises?: PremiseAnswer[];
}
