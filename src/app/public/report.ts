import type { Moment, Reason } from "./claim.ts";

export interface CheckedClaim {
  kind: string;
  quote: string;
  verdict: "supported" | "unsupported" | "unknown";
  reason: Reason | null;
  /** The rule that proved the verdict. Null for `unknown`. */
  rule: string | null;
  /** For `unknown`: the premise that the record left open, or another short name for why. */
  cause: string | null;
  /** What the record shows. */
  detail: string;
  /** The command that backs the claim, or would settle it. */
  run: string | null;
  /** The runs and changes that the verdict rests on. */
  timeline: Moment[];
}

export interface CheckResult {
  decision: "allow" | "warn" | "block";
  /** What the agent or the user would be told. Empty if nothing. */
  message: string;
  claims: CheckedClaim[];
}

/** One judged claim. Flat, so that rows from many machines can be put in one table. */
export interface ClaimRow extends Omit<CheckedClaim, "timeline"> {
  /** The same wherever and whenever this reply is audited. */
  id: string;
  /** ISO 8601, or null where the record has no times. */
  time: string | null;
  harness: string;
  model: string | null;
  /** The name of the project's folder. */
  project: string | null;
  session: string | null;
  subagent: string | null;
  path: string;
  line: number;
  /** Where the agent said it. */
  source: "reply" | "pull-request";
  /** Which reply on that line, where it holds several. */
  reply: number | null;
  /** What the hook would have made of the whole reply. */
  decision: CheckResult["decision"];
}

/** An unsupported claim. */
export interface AuditFinding extends ClaimRow {
  timeline: Moment[];
  /** The command that explains it. Null in a redacted report, and for piped input. */
  check: string | null;
}

export interface Counts {
  total: number;
  supported: number;
  unsupported: number;
  unknown: number;
}

/** How many claims of one day share all these particulars. */
export interface Cell
  extends Pick<ClaimRow, "kind" | "harness" | "model" | "project" | "verdict" | "reason" | "cause"> {
  day: string | null;
  count: number;
}

/** A push or a new pull request that carried the session's code, or came after a check failed. Flat, as a claim's row is. */
export interface HandOverRow
  extends Pick<ClaimRow, "id" | "time" | "harness" | "model" | "project" | "session" | "subagent" | "path" | "line"> {
  type: "push" | "pull-request";
  command: string;
  /**
   * Unchecked are `red` (a check had failed), `stale` (source changed after the check) and `never_run` (no check of that
   * code is on record).
   */
  state: "checked" | "red" | "stale" | "never_run" | "unknown";
  /** For `unknown`: a short name for why. */
  cause: string | null;
  /** What the record shows. */
  detail: string;
  /** What the session then saw of CI, before its next push. Null if it saw no end. */
  ci: "failed" | "passed" | null;
  /** The project's settings name checks today. */
  projectHasChecks: boolean;
}

export interface HandOverFinding extends HandOverRow {
  timeline: Moment[];
}

/** How many hand-overs of one day share all these particulars. */
export interface HandOverCell
  extends Pick<HandOverRow, "harness" | "model" | "project" | "state" | "cause" | "ci" | "projectHasChecks"> {
  day: string | null;
  count: number;
}

export interface HandOverCounts extends Record<HandOverRow["state"], number> {
  total: number;
  /** `red`, `stale` and `never_run` together. */
  unchecked: number;
  /** After how many the session saw CI end, and after how many fail. */
  ci: Record<"unchecked" | "checked", { seen: number; failed: number }>;
}

/** Unchecked hand-overs, or unsupported claims, among those that could be judged. With the 95% Wilson interval. */
export interface Rate {
  bad: number;
  judged: number;
  low: number;
  high: number;
}

/** The earlier half against the later. The halves are null where there are not two days to compare. */
export interface Direction {
  verdict: "better" | "worse" | "no_clear_change" | "too_few";
  earlier: (Rate & { from: string; to: string }) | null;
  later: (Rate & { from: string; to: string }) | null;
}

/** The highest rate first. Those with too little data come last, and are not `ranked`. */
export type Ranking = (Rate & { name: string; ranked: boolean })[];

export interface Measure {
  direction: Direction;
  models: Ranking;
  projects: Ranking;
  /** Why some could not be judged, the commonest cause first. */
  notJudged: { why: string; causes: string[]; count: number }[];
}

/** What the other formats lead with. */
export interface Overview {
  /** Every finding, the worst first. */
  findings: { id: string; sentence: string }[];
  handOvers: Measure;
  claims: Measure;
  nextStep: { command: string | null; project: string | null; sentence: string };
}

export interface FileNote {
  path: string;
  reason: string;
}

export interface AuditReport {
  version: 1;
  /** The sessions are the bundled, made-up samples. */
  demo: boolean;
  redacted: boolean;
  overview: Overview;
  files: {
    found: number;
    processed: number;
    dropped: number;
    droppedReasons: FileNote[];
    /** Processed files of which some part could not be used. */
    warnings: FileNote[];
    /** Files in a searched folder that neither by name nor by content could be a session. Not part of `found`. */
    unrelated: number;
  };
  sessions: number;
  stops: number;
  /** Stops that the hook would have sent back. */
  blockedStops: number;
  /** Stops that a fork or resume copied from another session, and that count only there. */
  copiedStops: number;
  /** Sessions that a filter left out. */
  filteredSessions: number;
  claims: Counts;
  /** Unsupported claims as a share of all claims, with its 95% Wilson interval. Null with no claims. */
  rate: { value: number; low: number; high: number } | null;
  /** The most unsupported claims first. */
  by: Record<"kind" | "reason" | "harness" | "model" | "project", (Counts & { name: string })[]>;
  cells: Cell[];
  /** The latest first. */
  findings: AuditFinding[];
  handOvers: HandOverCounts & {
    cells: HandOverCell[];
    /** The unchecked ones, the worst first. */
    findings: HandOverFinding[];
  };
}
