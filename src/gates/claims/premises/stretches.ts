import { bearing } from "../../../evidence/facts/relevance.ts";
import { isBefore, type Point } from "../../../evidence/facts/runs.ts";
import type { Docket } from "../docket.ts";
import type { RunSubject, Stretch } from "../rule.ts";

export const START: Point = { at: 0, index: 0 };

/** The last change that went into the code which a run checked. What ran before it is of other work. */
export function writtenBefore({ run, work, facts }: RunSubject): Point {
  return work.findLast((change) => isBefore(change, run) && bearing(change, run, facts.project) === "yes") ?? START;
}

/** Any other run on the same code may be the one that is meant, so the record must be whole since that code was written. */
export function sinceTheRun(subject: RunSubject): Stretch {
  const { run } = subject;
  const written = writtenBefore(subject);
  // A run with no conclusion of its own may be a false start, and an earlier program the real thing.
  return { wholeFrom: written.at, after: run.summaries.length > 0 ? run : written };
}

export function sinceTheWork({ work }: Docket): Stretch {
  const written = work.at(-1) ?? START;
  return { wholeFrom: written.at, after: written };
}

export function wholeSession(): Stretch {
  return { wholeFrom: 0, after: START };
}
