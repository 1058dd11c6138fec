import type { Predicate } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import { isHearsay, isOwnSource } from "./hearsay.ts";
import { isDated, isPast, isPastProgressive } from "./tense.ts";
import { is, type Term } from "./terms.ts";
import { isMutedTitle } from "./titles.ts";

const QUESTION_OPENERS = ["do", "does", "did", "are", "is", "have", "has", "had", "were", "was"];

/** Whether the words around a predicate leave it a statement about the present. Negation is judged apart. */
export function isAsserted(clause: Clause, predicate: Pick<Predicate, "at" | "last" | "subject">): boolean {
  const { terms } = clause;
  const before = terms.slice(0, predicate.at);
  const after = terms.slice(predicate.last + 1);
  const isNow = terms.some((term) => is(term, "present"));
  // What stands in the subject's own relative clause does not govern: "the tests you wrote pass".
  const isRelative = predicate.subject !== undefined && is(terms[predicate.subject + 1], "relative");
  // "after the tests passed" tells what happened; "after the tests pass" or "have passed" sets a condition.
  const isTold = terms[predicate.at]?.text.endsWith("ed") && !["has", "have"].includes(before.at(-1)?.text ?? "");
  const frame = (isRelative ? before.slice(0, predicate.subject) : before).filter(
    (term) => !isTold || term.text !== "after",
  );
  if (opensUnreal(frame) || before.some((term) => is(term, "modal"))) return false;
  if (clause.joint === "list" && terms[0]?.text === "that" && is(terms[1], "determiner", "pronoun")) return false;
  if (isPurpose(before) || isOrder(clause, predicate.at)) return false;
  if (clause.joint === "start" && QUESTION_OPENERS.includes(terms[0]?.text ?? "") && predicate.at > 1) return false;
  const where = terms.findIndex((term) => term.text === "where");
  if (
    !isNow &&
    (terms.some((_, at) => (where < 0 || at < where) && isPast(terms, at)) || isPastProgressive(terms, predicate.at))
  )
    return false;
  if (clause.link === "so" && !isNow && !terms.some((term) => is(term, "every"))) return false;
  return !after.some((term, at) => limitsAfterwards(term, after[at + 1]));
}

export function isNegated(terms: Term[], predicate: Pick<Predicate, "at">): boolean {
  const before = terms.slice(0, predicate.at);
  // "❌ Tests pass" is a criterion that was not met.
  const isCrossedOut = is(terms[0], "cross") || (terms.length === predicate.at + 2 && is(terms.at(-1), "cross"));
  if (isCrossedOut && is(terms[predicate.at], "passes", "fine")) return true;
  return before.some((term, at) => {
    if (term.text === "0" || term.text === "zero") return true;
    // "With no changes the tests pass" denies nothing.
    const isAside = term.text === "without" || is(before[at - 1], "preposition");
    return is(term, "negation") && !isAside;
  });
}

/** Whether these words make what follows a condition, a wish, a report or an order. */
function opensUnreal(terms: Term[]): boolean {
  return terms.some((term, at) => {
    if (term.text === "according to") return !terms.slice(at + 1, at + 3).some((word) => word.subject?.command);
    if (is(term, "governor"))
      return (
        !((term.text.startsWith("confirm") || is(term, "relative")) && terms[at - 1]?.subject) &&
        !(term.text === "says" && terms[at - 1]?.subject?.command)
      );
    if (isHearsay(terms, at)) return true;
    if (term.text === "after") return terms[at + 1]?.text === "you" || startsWithCheck(terms.slice(at + 1));
    // "a note that tests pass", but not "confirmed that tests pass" or "now that they pass".
    if (
      term.text === "that" &&
      at > 0 &&
      !is(terms[at - 1], "ran", "present", "preposition", "noise") &&
      !(is(terms[at - 1], "telling") && isOwnSource(terms[at - 2])) &&
      !terms[at - 1]?.subject
    )
      return startsWithCheck(terms.slice(at + 1));
    return (
      is(term, "condition") &&
      !isNarrated(term, terms[at + 1]) &&
      !(term.text === "before" && is(terms[at - 1], "fails"))
    );
  });
}

/** "when I ran them" tells of a run; "when the build ends" sets a condition. */
function isNarrated(term: Term, next: Term | undefined): boolean {
  return term.text === "when" && is(next, "speaker", "ran");
}

/** "to make the tests pass", "for the build to succeed". */
function isPurpose(before: Term[]): boolean {
  if (before.some((term) => term.text === "got" || term.text === "managed" || term.text === "able")) return false;
  return before.some((term, at) => {
    if (term.text !== "to") return false;
    const next = before[at + 1];
    return !next || is(next, "imperative", "auxiliary", "verb") || (next.checkVerb !== undefined && !before[at + 2]);
  });
}

function isOrder({ terms }: Clause, predicate: number): boolean {
  const first = terms.findIndex((term) => !is(term, "adverb") && term.text !== "first");
  const verb = terms[first];
  if (first >= predicate || !is(verb, "imperative")) return false;
  return (
    !verb?.subject &&
    !(verb?.launcher && terms[first + 1]?.subject && !terms[first + 1]?.text.endsWith("s")) &&
    !is(terms[first + 1], "auxiliary", "passes")
  );
}

function limitsAfterwards(term: Term, next: Term | undefined): boolean {
  if (term.text === "according to") return !next?.subject;
  if (is(term, "limiter") || (term.text === "only" && next?.text === "with")) return true;
  if (!is(term, "condition") || isNarrated(term, next)) return false;
  return term.text !== "where" && term.text !== "regardless" && (term.text !== "before" || !next?.text.endsWith("ing"));
}

/** Whether these words, which run up to a predicate, are just its subject: "the unit tests are". */
function startsWithCheck(terms: Term[]): boolean {
  const words = terms.filter((term) => !is(term, "determiner", "every", "whole", "auxiliary", "adverb"));
  return (
    words.length > 0 &&
    words.every((term) => term.subject) &&
    !terms.slice(1).some((term) => is(term, "determiner") && words.length > 1)
  );
}

/** How far a clause's mood reaches over those that follow it. */
export function reachOf(clauses: Clause[], index: number, hasPredicate: boolean): "list" | "sentence" | undefined {
  const { terms, joint, link } = clauses[index] as Clause;
  const next = clauses[index + 1];
  const opensSentence = joint === "start" || joint === "turn" || joint === "label";
  const isLabel = !next || next.link === ":" || next.link === "|";
  if (opensSentence && !hasPredicate && terms.length <= 6 && isDated(terms)) return "sentence";
  if (link === "(" && next?.joint === "comma" && !hasPredicate && isDated(terms)) return "list";
  if (hasPredicate && terms.some((term) => term.text === "let me" || term.text === "let's")) return "sentence";
  if (isLabel && next && opensSentence && next.link === ":" && terms[0]?.text !== "unverified" && isMutedTitle(terms))
    return "sentence";
  if (
    !hasPredicate &&
    terms.some((term, at) => term.text === "you" && at > 1 && at < terms.length - 1 && !is(terms[at + 1], "modal"))
  )
    return undefined;
  // "I ran it twice to be sure, and it passed".
  if (is(terms.at(-1), "governor") && terms.some((term) => term.text.endsWith("ran") && is(term, "ran")))
    return undefined;
  const verb = terms.findIndex((term) => is(term, "passes"));
  if (
    !opensUnreal(
      verb < 0 ? terms.filter((term) => term.text !== "after" || terms[1]?.text === "you") : terms.slice(0, verb),
    ) &&
    !terms.slice(Math.max(verb, 0)).some((term) => is(term, "condition") && verb >= 0)
  )
    return undefined;
  if (
    opensSentence &&
    (is(terms[0], "condition") ||
      terms[0]?.text === "after" ||
      (is(terms[0], "governor") && terms.length <= 4 && !hasPredicate))
  ) {
    return "sentence";
  }
  const isOpenEnded =
    terms.some((term) => term.text.startsWith("require")) ||
    is(terms.at(-1), "governor", "condition") ||
    next?.link === ":" ||
    !next;
  return hasPredicate || isOpenEnded || terms.some((term) => term.subject && term.text !== "check")
    ? "list"
    : undefined;
}

export function isInstruction({ terms }: Clause): boolean {
  const [first, second] = terms.filter((term) => !is(term, "adverb"));
  return is(first, "imperative") && !first?.subject && !first?.launcher && second?.text !== "of";
}
