import type { Claim } from "../model/claim.ts";

/** What the readers of a message's blocks gather. */
export interface Findings {
  claims: Claim[];
  failing: Set<string>;
  notRun: Set<string>;
  /** Where the message takes back all that it said of a kind: "Actually, I never ran them." */
  retractions: { kind: string; at: number }[];
  weakenedTests: boolean;
}

const LONGEST_QUOTE = 120;

export function makeClaim(message: string, kind: string, start: number, end: number): Claim {
  const span: Claim["span"] = [start, Math.min(end, start + LONGEST_QUOTE)];
  return { kind, quote: message.slice(...span), span, breadth: "unstated", targets: [], qualified: false };
}
