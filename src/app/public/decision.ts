import type { Claim, Moment, Reason } from "./claim.ts";

/** What `onus explain --json` prints. */
export interface Explanation {
  decision: Decision | null;
  timeline: { at: number; what: string }[];
  /** Sentences on the settings that would change the decision. */
  settings: string[];
}

export interface Decision {
  version: 1;
  id: string;
  at: number;
  harness: string;
  event: "session-start" | "prompt" | "before-tool" | "after-tool" | "stop" | "note" | "fault";
  session?: string;
  agent?: { id: string; type?: string };
  root?: string;
  transcriptPath?: string;
  turn?: { promptAt?: number; id?: string };
  settings?: { mode: "block" | "warn" | "off"; preset: "balanced" | "strict"; maxBlocks: number };
  action: "allow" | "block" | "ask";
  capReached?: boolean;
  skipped?: boolean;
  followsBlock?: boolean;
  findings: Finding[];
  judgements: Judgement[];
  faults: string[];
}

export interface Finding {
  gate: "claims" | "checks" | "push" | "request" | "writes" | "stats" | "excuses";
  action: "block" | "ask" | "warn" | "advise";
  forAgent: string;
  forUser: string;
}

export interface Judgement {
  claim: Claim;
  verdict: "supported" | "unsupported" | "unknown";
  reason?: Reason;
  rule?: string;
  cause?: string;
  /** What the record said to each premise of the rule that decided, or came closest. */
  premises?: { premise: string; reads: string; answer: "yes" | "no" | "open"; why?: string }[];
  detail: string;
  run?: string;
  timeline: Moment[];
  remark?: string;
}

/** How the investigation of an excuse ended. */
export type Conclusion =
  | {
      outcome: "answered";
      runner: string;
      answer: { blocker_false: boolean; claim_status: "true" | "false" | "unknown"; report: string };
    }
  | { outcome: "unchecked"; reason: string };
