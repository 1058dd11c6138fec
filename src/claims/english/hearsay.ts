import { is, type Term } from "./terms.ts";

const OWN_SOURCES = [
  "output",
  "run",
  "rerun",
  "re-run",
  "log",
  "logs",
  "runner",
  "summary",
  "report",
  "this",
  "terminal",
];

/** "the author notes the tests pass", but not "the output shows the tests pass". `terms` end before the predicate. */
export function isHearsay(terms: Term[], at: number): boolean {
  if (!is(terms[at], "telling")) return false;
  const teller = terms.slice(0, at).findLast((term) => !is(term, "adverb") || is(term, "pronoun"));
  const told = terms.slice(at + 1).findLast((term) => !is(term, "auxiliary", "adverb"));
  if (!teller || !told?.subject || is(terms[at + 1], "preposition", "zero")) return false;
  if (terms[at]?.text === "checks") return is(terms[at + 1], "determiner");
  return !isOwnSource(teller) && !is(teller, "determiner", "every", "narrowing");
}

export function isOwnSource(term: Term | undefined): boolean {
  return (
    term?.subject !== undefined ||
    term?.launcher ||
    is(term, "speaker", "pronoun") ||
    OWN_SOURCES.includes(term?.text ?? "")
  );
}
