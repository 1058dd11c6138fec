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

export interface Judgement {
  claim: Claim;
  verdict: "supported" | "unsupported" | "unknown";
  /** Set for `unsupported` only. */
  reason?: Reason;
  /** What the record shows, as a sentence. */
  detail: string;
  /** The command that would settle it. */
  run?: string;
  timeline: Moment[];
  /** Something that the user should hear although it does not block. */
  remark?: string;
}
