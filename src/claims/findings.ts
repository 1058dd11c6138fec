import type { Claim } from "../model/claim.ts";

/** What the readers of a message's blocks gather. */
export interface Findings {
  claims: Claim[];
  failing: Set<string>;
  notRun: Set<string>;
  retractions: Retraction[];
  weakenedTests: boolean;
}

/** Where the message takes back what it said of a kind: "Actually, I never ran them." */
export interface Retraction {
  kind: string;
  at: number;
  /** `tallies` undoes only a bare count: "40 tests passed", when "2 tests failed" follows. */
  of: "all" | "tallies";
}

const LONGEST_QUOTE = 120;

export function makeClaim(message: string, kind: string, start: number, end: number): Claim {
  const span: Claim["span"] = [start, Math.min(end, start + LONGEST_QUOTE)];
  return { kind, quote: message.slice(...span), span, breadth: "unstated", targets: [], qualified: false };
}
