import type { Claim } from "../model/claim.ts";

/** What the readers of a message's blocks gather. */
export interface Notes {
  claims: Claim[];
  failures: Failure[];
  notRun: Set<string>;
  retractions: Retraction[];
  weakenedTests: boolean;
  /** The message has told of something that the agent did, so it is no mere plan or explanation. */
  tellsOfWork: boolean;
}

/** A failure that the message tells of. Later words may show that it is over, unless it is said to last. */
export interface Failure {
  kind: string;
  tense: "past" | "present" | "lasting";
  command?: string;
}

/** Where the message takes back what it said of a kind: "Actually, I never ran them." */
export interface Retraction {
  kind: string;
  at: number;
  /** `tallies` undoes only a bare count: "40 tests passed", when "2 tests failed" follows. */
  of: "all" | "tallies";
}

/**
 * What the words around a clause make of it. In a `report` a claim is plain. Where that is `unclear`, it is plain only
 * if it shows by itself that it tells of a run. In `talk` it is loose, and where it is `unreal` there is none.
 */
export type Footing = "report" | "unclear" | "talk" | "unreal";

const FOOTINGS: Footing[] = ["report", "unclear", "talk", "unreal"];
const LONGEST_QUOTE = 120;

export function weakest(...footings: Footing[]): Footing {
  return FOOTINGS.findLast((footing) => footings.includes(footing)) ?? "report";
}

export function makeClaim(message: string, kind: string, start: number, end: number, plain: boolean): Claim {
  const span: Claim["span"] = [start, Math.min(end, start + LONGEST_QUOTE)];
  return { kind, quote: message.slice(...span), span, plain, breadth: "unstated", targets: [], qualified: false };
}
