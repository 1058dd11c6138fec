import { is, type Term } from "./terms.ts";

const FORMER = [
  "old",
  "older",
  "previous",
  "prior",
  "original",
  "earlier",
  "parent",
  "base",
  "unpatched",
  "unmodified",
];

/** "previously failing tests" describes the tests; "previously passed" dates the result. */
export function isPast(terms: Term[], at: number): boolean {
  const term = terms[at] as Term;
  const next = terms[at + 1];
  if (term.text === "before") return !next;
  if (
    term.text === "baseline" &&
    at > 0 &&
    !["on", "at"].some((word) => terms.slice(Math.max(at - 2, 0), at).some(({ text }) => text === word))
  )
    return at === 1;
  if (isOldSetting(terms, at) || isYear(terms, at)) return true;
  if (!is(term, "past") || is(next, "fails", "unrun", "trouble")) return false;
  if (term.text === "had") return is(next, "passes", "auxiliary", "adverb");
  return !terms.slice(Math.max(at - 3, 0), at).some((word) => is(word, "fails") || word.text === "added");
}

export function isPastProgressive(terms: Term[], at: number): boolean {
  const isPastTense = ["was", "were"].includes(
    terms.slice(Math.max(at - 3, 0), at).findLast((term) => is(term, "verb"))?.text ?? "",
  );
  const isOnTrunk = terms[at + 1]?.text === "on" && ["main", "master"].includes(terms[at + 2]?.text ?? "");
  return (
    (isPastTense && terms[at]?.text.endsWith("ing")) || (isOnTrunk && (isPastTense || terms[at]?.text === "passed"))
  );
}

/** "Last night", "In the previous commit", "Two commits back". */
export function isDated(terms: Term[]): boolean {
  if (is(terms[0], "past") || ["ago", "commits back"].includes(terms.at(-1)?.text ?? "")) return true;
  if (terms.length === 2 && isYear(terms, 1)) return true;
  return ["in", "on", "at"].includes(terms[0]?.text ?? "") && terms.some((term) => FORMER.includes(term.text));
}

function isYear(terms: Term[], at: number): boolean {
  const text = terms[at]?.text ?? "";
  return (
    terms[at - 1]?.text === "in" && text.length === 4 && text >= "1990" && text < "2100" && terms[at + 1]?.text !== "ms"
  );
}

/** "were green on the old schema". */
function isOldSetting(terms: Term[], at: number): boolean {
  if (!FORMER.includes(terms[at]?.text ?? "") || !["on", "in", "at", "under"].includes(terms[at - 2]?.text ?? ""))
    return false;
  return terms.some(
    (term) =>
      ["was", "were", "ran", "built"].includes(term.text) ||
      (term.text.endsWith("ed") && (is(term, "passes", "fine") || term.checkVerb)),
  );
}
