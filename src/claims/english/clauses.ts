import type { Joint } from "./lexicon.ts";
import { fits, holds } from "./pattern.ts";
import { is, type Term } from "./terms.ts";

export interface Clause {
  terms: Term[];
  /** What joins it to the clause before. */
  joint: Joint | "start";
  /** The joining word or sign itself. A bare "so" tells a purpose, and ", so" a result. */
  link: string;
  /** What stands in brackets in it or right after it. */
  asides: Clause[];
}

export interface Sentence {
  /** Joints and brackets included. */
  terms: Term[];
  clauses: Clause[];
  question: boolean;
}

/** No real clause or sentence is longer. The caps keep the time linear on hostile text. */
const LONGEST_CLAUSE = 60;
const LONGEST_SENTENCE = 160;

/** "…with all tests passing" is a clause of its own. */
const WITH_RESULT = [
  "Every|the|Number+ Name* Check Adverb* passing|green Any*",
  "Zero Check|type errors|warnings Any*",
];

export function splitSentences(terms: Term[]): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  for (let at = 0; at <= terms.length; at++) {
    if (at < terms.length && at - from < LONGEST_SENTENCE && !endsSentence(terms, at)) continue;
    const own = terms.slice(from, at);
    const question = terms[at]?.text === "?" || terms[at]?.text === "？";
    if (own.length > 0) sentences.push({ terms: own, clauses: joinPhrases(splitClauses(own)), question });
    from = at + 1;
  }
  return sentences;
}

function endsSentence(terms: Term[], at: number): boolean {
  const { type, text } = terms[at] as Term;
  if (type !== "sign" || !".!?。！？".includes(text)) return false;
  if (["incl", "e.g", "i.e", "vs"].includes(terms[at - 1]?.text ?? "")) return false;
  return text !== "." || (terms[at + 1]?.text !== "." && terms[at - 1]?.text !== ".");
}

type RawClause = Clause & { opener?: Term };

function splitClauses(terms: Term[]): RawClause[] {
  const clauses: RawClause[] = [];
  let clause: RawClause = { terms: [], joint: "start", link: "", asides: [] };
  const begin = (joint: Joint, link: string, opener?: Term) => {
    const isEmpty = clause.terms.length === 0;
    if (!isEmpty) clauses.push(clause);
    // In "; and" the stronger joint decides.
    else if (clause.joint === "start" || (joint === "list" && clause.joint !== "comma")) return;
    clause = { terms: [], joint, link: isEmpty && link === "so" ? ", so" : link, asides: [], opener };
  };
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] as Term;
    const joint = jointOf(term, terms[at + 1]);
    if (term.text === "(" && term.type === "sign") {
      const end = closingBracket(terms, at);
      const inner = terms
        .slice(at + 1, end)
        .map((word) => (word.joint === "aside" ? { ...word, joint: "comma" as const, text: "," } : word));
      const host = clause.terms.length > 0 ? clause : (clauses.at(-1) ?? clause);
      if (host.terms.length === 0) host.terms.push(...inner.slice(0, LONGEST_CLAUSE));
      else host.asides.push(...joinPhrases(splitClauses(inner)));
      at = end;
    } else if (joint) begin(joint, term.text, term);
    else if (clause.terms.length === 1 && relaysOutput(clause.terms, terms.slice(at, at + 4))) {
      begin("label", ":");
      if (["that", "with"].includes(terms[at + 1]?.text ?? "")) at++;
    } else if (
      clause.terms.length === 2 &&
      fits(clause.terms, "validation|verification passed") &&
      fits(terms.slice(at, at + 2), "with|via Command")
    )
      begin("label", ":");
    else if (term.text === "with" && fits(terms.slice(at + 1, at + 8), ...WITH_RESULT)) begin("comma", ",");
    else {
      if (startsNextMark(clause.terms, term) || clause.terms.length >= LONGEST_CLAUSE) begin("turn", ";");
      clause.terms.push(term);
    }
  }
  return clause.terms.length > 0 ? [...clauses, clause] : clauses;
}

/** "`ruff` says all checks passed" reads as "`ruff`: all checks passed". */
function relaysOutput([before]: Term[], rest: Term[]): boolean {
  return (
    before?.subject?.command !== undefined &&
    fits(rest, "says|reports|reported|shows|gives|executed|ran|finished that|with? Every|Number Any+")
  );
}

/** "Build ✅ Lint ✅" and "✅ Build ✅ Lint" are two clauses each. */
function startsNextMark(before: Term[], term: Term): boolean {
  if (is(term, "tick", "cross")) return fits(before, "Tick|Cross Check");
  return term.subject !== undefined && fits(before, "Check Tick|Cross");
}

function closingBracket(terms: Term[], open: number): number {
  let depth = 0;
  for (let at = open; at < terms.length; at++) {
    if (terms[at]?.joint === "aside") depth += terms[at]?.text === "(" ? 1 : -1;
    if (depth === 0) return at;
  }
  return terms.length;
}

function jointOf(term: Term, next: Term | undefined): Joint | undefined {
  // A full stop that ends no sentence is part of an ellipsis.
  if (term.text === "." && term.type === "sign") return next?.text === "." ? "label" : undefined;
  if (term.text === "yet" && (!next || next.type === "sign" || is(next, "ran", "passes", "preposition") || next.deed))
    return undefined;
  return term.joint;
}

/** Mends the noun phrases that a list word divides: "no lint or type errors", "tests in api and web". */
function joinPhrases(pieces: RawClause[]): Clause[] {
  const clauses: Clause[] = [];
  for (const piece of pieces) {
    const last = clauses.at(-1);
    const isListed = piece.joint === "list" || piece.joint === "comma";
    if (last && piece.opener && isListed && last.terms.length < LONGEST_CLAUSE && continues(last.terms, piece)) {
      last.terms.push(piece.opener, ...piece.terms);
      last.asides.push(...piece.asides);
    } else clauses.push(piece);
  }
  return clauses;
}

function continues(before: Term[], { terms, joint }: Clause): boolean {
  if (fits(before, "Any* Zero Name* Trouble"))
    return joint === "list" && fits(terms, "Check|type? Trouble Adverb*") && !holds(terms, "Zero");
  if (fits(before, "Any* Zero Check|type|And+")) return !holds(before, "tests") && holds(terms, "Trouble|Check");
  if (fits(before, "Every|Determiner|Number|Whole* unit|integration|e2e|end-to-end|And|Number+")) {
    return fits(terms, "Name|end-to-end* Check Any*") && terms.some((term) => term.subject?.kinds[0] === "tests");
  }
  if (fits(before, "Any* Negation Adverb* Ran Any* Check"))
    return fits(terms, "Determiner? Name? Check Adverb*") && joint === "list";
  if (joint === "list" && fits(before, "Every|the|both Name+") && !holds(before, "Check|Work|Product")) {
    return fits(terms, "Name+ tests|specs|suites Any*");
  }
  const isInPlace = fits(before, "Any* Check Any* in|for|across|under Determiner|both* Name|And+");
  return isInPlace && !holds(terms, "Check|Trouble|Number") && fits(terms, "Name Container? Adverb* Passes?");
}
