import type { Sentence } from "./clauses.ts";
import { footingOfTitle } from "./footing.ts";
import { holds } from "./pattern.ts";
import type { Surroundings, Thread } from "./thread.ts";

/** What a heading, or a line that ends in a colon, says of the lines under it. */
export type LeadIn = Pick<Surroundings, "footing" | "listed" | "named" | "ci">;

const EVIDENCE = "verification|validation|verified|validated|tested|checked|checks|tests|testing|test_results|ran";

export function readLeadIn({ terms, clauses }: Sentence, thread: Thread): LeadIn {
  const words = clauses.flatMap((clause) => clause.terms).filter((term) => term.type !== "sign");
  const isResult = thread.claims.some(({ plain }) => plain);
  const isDenied = holds(words, "Negation|Fails|Unrun|added|new|updated");
  const isPassed =
    thread.listed === "checks" ||
    (holds(words.slice(-3), "Passes") &&
      thread.claims.every(({ anyCheck, kind }) => anyCheck || kind === "ci" || kind === "verified"));
  const isEvidence =
    thread.listed === "commands" ||
    (holds(words, EVIDENCE) &&
      !holds(words, "Number|covering|for") &&
      (words.length <= 5 || holds(words.slice(-1), "with|ran")));
  const namesCi = words.some((term) => term.subject?.kinds[0] === "ci") && !holds(terms, "local|locally");
  return {
    footing: isResult ? "report" : footingOfTitle(words),
    listed: isDenied ? undefined : isPassed ? "checks" : isEvidence ? "commands" : undefined,
    named: thread.waiting,
    ci: namesCi && (words.length <= 4 || thread.claims.some(({ kind }) => kind === "ci")),
  };
}
