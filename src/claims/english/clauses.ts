import { rephrase } from "./rephrase.ts";
import { is, type Joint, type Term } from "./terms.ts";

export interface Clause {
  terms: Term[];
  /** What joins it to the clause before. */
  joint: Joint | "start";
  /** The joining word or sign itself. A bare "so" tells a purpose, and ", so" a result. */
  link: string;
}

export interface Sentence {
  /** Joints included. */
  terms: Term[];
  clauses: Clause[];
  question: boolean;
}

/** No real clause or sentence is longer. The caps keep the time linear on hostile text. */
const LONGEST_CLAUSE = 60;
const LONGEST_SENTENCE = 160;

export function splitSentences(terms: Term[]): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  for (let at = 0; at <= terms.length; at++) {
    if (at < terms.length && at - from < LONGEST_SENTENCE && !endsSentence(terms, at)) continue;
    const own = terms.slice(from, at);
    const question = terms[at]?.text === "?" || terms[at]?.text === "？";
    if (own.length > 0) sentences.push({ terms: own, clauses: splitClauses(rephrase(own)), question });
    from = at + 1;
  }
  return sentences;
}

function endsSentence(terms: Term[], at: number): boolean {
  const { type, text } = terms[at] as Term;
  if (type !== "sign" || !".!?。！？".includes(text)) return false;
  return text !== "." || (terms[at + 1]?.text !== "." && terms[at - 1]?.text !== ".");
}

function splitClauses(terms: Term[]): Clause[] {
  const clauses: Clause[] = [];
  let clause: Clause = { terms: [], joint: "start", link: "" };
  for (const [at, term] of terms.entries()) {
    const joint =
      term.text === "yet" && clause.terms.slice(-2).some((word) => is(word, "negation"))
        ? undefined
        : jointOf(term, terms[at + 1]);
    if (joint && continuesDenial(clause.terms, term)) continue;
    if (joint || clause.terms.length >= LONGEST_CLAUSE) {
      if (clause.terms.length > 0) clauses.push(clause);
      // In "; and" the stronger joint decides.
      else if (clause.joint === "start" || (joint === "list" && clause.joint === "turn")) continue;
      clause = {
        terms: [],
        joint: joint ?? "list",
        link: clause.terms.length === 0 && term.text === "so" ? ", so" : term.text,
      };
    }
    if (!joint) clause.terms.push(term);
  }
  return clause.terms.length > 0 ? [...clauses, clause] : clauses;
}

function jointOf(term: Term, next: Term | undefined): Joint | undefined {
  // A full stop that ends no sentence is part of an ellipsis.
  if (term.text === ".") return "label";
  if (term.text === "yet" && (!next || next.type === "sign" || is(next, "ran", "passes"))) return undefined;
  return term.joint;
}

/** "no lint or type errors" is one phrase. */
function continuesDenial(terms: Term[], joint: Term): boolean {
  if (joint.joint !== "list" && joint.joint !== "comma") return false;
  const last = terms.findLastIndex((term) => !term.subject && term.text !== "type");
  return last < terms.length - 1 && is(terms[last], "zero") && terms.at(-1)?.text !== "tests";
}
