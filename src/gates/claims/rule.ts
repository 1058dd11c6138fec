import type { Change } from "../../evidence/facts/changes.ts";
import type { Point, Run } from "../../evidence/facts/runs.ts";
import type { Reason } from "../../model/verdict.ts";
import type { Docket } from "./docket.ts";

/** What the record says to one question. `open` is neither yes nor no. */
export type Answer = { is: "yes"; shownBy: (Run | Change)[] } | { is: "no" } | { is: "open"; why: string };

/** A claim with one run that it may be about. */
export interface RunSubject extends Docket {
  run: Run;
}

export interface Premise<Subject extends Docket = RunSubject> {
  id: string;
  /** The premise as a sentence, for the manual and for `onus explain`. */
  reads: string;
  ask(subject: Subject): Answer;
}

/** The stretch of the session that an accusation rests on. */
export interface Stretch {
  /** Nothing may be missing from the record from this time on. */
  wholeFrom: number;
  /** What our hooks saw is enough, should there be no transcript. */
  journalSuffices?: boolean;
  /** Nothing unexplained may have run after this point. */
  after: Point;
}

interface Basis<Subject extends Docket> {
  /** The name of its file, its cases and its entry in the manual. */
  id: string;
  /** What it proves, in one sentence. */
  summary: string;
  /** A preview rule accuses only under `strict`, or where the settings name it. */
  stage: "preview" | "stable";
  /** `own` stands for every kind that a project adds. */
  kinds: readonly string[];
  premises: readonly [Premise<Subject>, ...Premise<Subject>[]];
  message(subject: Subject): string;
}

interface Support {
  concludes: { verdict: "supported" };
}

export interface Accusation<Subject extends Docket> {
  concludes: { verdict: "unsupported"; reason: Reason };
  /** What a reply would have to own up to, for this rule to spare it. */
  matter: "failure" | "not-run" | "count" | "weakening" | "regression";
  /** Asked only once the rule's own premises hold. */
  stretch(subject: Subject): Stretch;
}

/** Asked once for each run that the claim may be about. */
export type RunRule = { about: "run" } & Basis<RunSubject> & (Support | Accusation<RunSubject>);
/** Asked once for the claim: it is about absence, or about what git says. */
export type SessionRule = { about: "session" } & Basis<Docket> & (Support | Accusation<Docket>);
export type Rule = RunRule | SessionRule;

export const NO: Answer = { is: "no" };

export function yes(...shownBy: (Run | Change)[]): Answer {
  return { is: "yes", shownBy };
}

export function open(why: string): Answer {
  return { is: "open", why };
}

export function holds(condition: boolean, ...shownBy: (Run | Change)[]): Answer {
  return condition ? yes(...shownBy) : NO;
}
