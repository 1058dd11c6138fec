import { type Count, isArgument, readCount } from "./mentions.ts";
import { is, type Term } from "./terms.ts";

/** What a clause says of a check. */
export interface Predicate {
  outcome: "success" | "failure" | "notRun";
  at: number;
  last: number;
  /** Index of the term that it is said of. Without this or `kinds`, that lies outside the clause. */
  subject?: number;
  /** Kinds that the predicate names itself: "compiles", "no type errors". */
  kinds?: string[];
  /** It means success only of a check that was just named: "ok", "no issues", a tick. */
  weak?: boolean;
  /** A pronoun stands for its subject. */
  pronoun?: Term;
  count?: Count;
}

type Binding = Pick<Predicate, "subject" | "pronoun" | "count">;

/** What the predicate at `at` is said of. Undefined when that is no check: "the request passes". */
export function bindLeft(terms: Term[], at: number): Binding | undefined {
  const binding: Binding = {};
  let before = at - 1;
  for (; before >= 0; before--) {
    const term = terms[before] as Term;
    if (term.subject && !(term.checkVerb && is(terms[before - 1], "pronoun") && !is(terms[before - 1], "every"))) {
      return { subject: findGoverningHead(terms, before) ?? before, count: binding.count };
    }
    if (term.type === "number") binding.count ??= readCount(terms, before);
    else if (is(term, "pronoun")) binding.pronoun = term;
    else if (term.text === "packages" && is(terms[before - 1], "every")) continue;
    else if (!isTransparent(term) && !(binding.count && is(term, "narrowing", "neutral", "determiner"))) {
      if (term.text !== "out" && !(binding.pronoun && is(term, "narrowing", "determiner", "ran"))) break;
    }
  }
  if (before < 0) return binding;
  const subject = findGoverningHead(terms, before + 1);
  if (subject !== undefined) return { subject };
  // One unknown word may follow a tool: "linting reveals no issues", "the Cypress flows pass".
  const tool = terms[before - 1]?.subject;
  const isInflected = isUnlisted(terms[before]) && /(?:s|ed)$/.test(terms[before]?.text ?? "");
  const isOfTool = is(terms[at], "zero") ? tool && tool.kinds[0] !== "tests" : is(terms[at], "passes") && tool?.command;
  if (isInflected && isOfTool) return { subject: before - 1 };
  // "I confirmed they pass", "with all 12 passing".
  const isEmbedded =
    is(terms[before], "speaker", "governor", "condition") || ["with", "at"].includes(terms[before]?.text ?? "");
  const isPrinted = binding.count && ["printed", "reporting", "showing", "says"].includes(terms[before]?.text ?? "");
  return (isEmbedded || isPrinted) && (binding.pronoun || binding.count) ? binding : undefined;
}

export function isUnlisted(term: Term | undefined): boolean {
  return term?.type === "word" && !term.roles && !term.subject && term.text !== "to";
}

function isTransparent(term: Term): boolean {
  if (term.type === "sign" || isArgument(term) || term.text === "to" || term.text === "yet") return true;
  return is(term, "auxiliary", "adverb", "negation", "modal", "past", "fine", "finished");
}

/** The head of a long noun phrase that reaches to `end`: "the tests for the new build cache". */
function findGoverningHead(terms: Term[], end: number): number | undefined {
  for (let at = end - 1; at >= 0 && end - at <= 14; at--) {
    const term = terms[at] as Term;
    const isInRelative =
      terms
        .slice(Math.max(at - 8, 0), at)
        .some((word, index, words) => is(word, "relative") && words[index - 1]?.subject) ||
      is(terms[at - 1], "relative") ||
      is(term, "relative");
    const datesFailure = term.text === "before" && is(terms[at - 1], "fails");
    if ((is(term, "passes", "condition") && !datesFailure) || (is(term, "governor", "verb") && !isInRelative)) break;
    const next = terms[at + 1] as Term;
    const opensPhrase =
      is(next, "preposition", "relative") ||
      next.type === "code" ||
      isArgument(next) ||
      (next.text === "to" && ["push", "deploy"].includes(term.subject?.kinds[0] ?? ""));
    if (!term.subject || !opensPhrase) continue;
    const isObject = terms.slice(0, at).some((word) => is(word, "ran", "verb") || word.deed);
    if (!isObject || !terms[end]?.subject) return at;
  }
  return undefined;
}
