import { isObject } from "../../util/json.ts";

/** One excuse to look into. */
export interface Question {
  /** Clipped, with secrets masked. */
  claim: string;
  prompt: string;
}

export interface InvestigatorAnswer {
  blocker_false: boolean;
  claim_status: "true" | "false" | "unknown";
  /** A model's words, from files that anyone may have written. */
  report: string;
}

export type Conclusion =
  { outcome: "answered"; runner: string; answer: InvestigatorAnswer } | { outcome: "unchecked"; reason: string };

export interface Concluded {
  claim: string;
  /** The subagent that wrote the tag. */
  agent?: string;
  conclusion: Conclusion;
}

/** One session's investigations, as the acting agent sees them. */
export interface Investigations {
  /** When each claim was last asked about, by its key. */
  asked(): Promise<Map<string, number>>;
  /** Returns at once: the work is done by another process. */
  start(questions: (Question & { key: string })[]): Promise<void>;
  /** Takes what has ended and can be told to this agent now. Nothing is given twice. */
  collect(): Promise<Concluded[]>;
  /** A line for whoever reads the hook's stderr. */
  remark(line: string): void;
}

export const CLAIM_STATUSES = ["true", "false", "unknown"] as const;

export function asAnswer(value: unknown): InvestigatorAnswer | undefined {
  if (!isObject(value)) return undefined;
  const { blocker_false, report } = value;
  const claim_status = CLAIM_STATUSES.find((status) => status === value.claim_status);
  const valid = typeof blocker_false === "boolean" && claim_status && typeof report === "string" && report.trim();
  return valid ? { blocker_false, claim_status, report } : undefined;
}
