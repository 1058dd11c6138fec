import { is, type Joint, type Term } from "./terms.ts";

export interface Clause {
  terms: Term[];
  /** What joins it to the clause before. */
  joint: Joint | "start";
  /** The joining word or sign itself. */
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
  let clauses: Clause[] = [];
  let clause: Clause = { terms: [], joint: "start", link: "" };
  const endClause = (joint: Clause["joint"], link: string) => {
    if (clause.terms.length > 0) clauses.push(clause);
    // In "; and" or "), so" the stronger joint decides.
    else if (joint === "list" && (clause.joint === "turn" || clause.joint === "start")) return;
    clause = { terms: [], joint, link };
  };
  const endSentence = (question: boolean, to: number) => {
    endClause("start", "");
    if (clauses.length > 0) sentences.push({ terms: terms.slice(from, to), clauses, question });
    from = to + 1;
    clauses = [];
  };
  for (const [at, term] of terms.entries()) {
    const next = terms[at + 1];
    if (term.type === "sign" && ".!?。！？".includes(term.text)) {
      const isEllipsis = term.text === "." && (next?.text === "." || terms[at - 1]?.text === ".");
      if (isEllipsis) endClause("label", "…");
      else endSentence(term.text === "?" || term.text === "？", at);
    } else if (term.joint && !(term.text === "yet" && (!next || next.type === "sign" || is(next, "ran", "passes")))) {
      if (!continuesDenial(clause.terms, term)) endClause(term.joint, term.text);
    } else {
      if (clause.terms.length >= LONGEST_CLAUSE) endClause("list", "");
      clause.terms.push(term);
    }
    if (at - from >= LONGEST_SENTENCE) endSentence(false, at);
  }
  endSentence(false, terms.length);
  return sentences;
}

/** "no lint or type errors" is one phrase. */
function continuesDenial(terms: Term[], joint: Term): boolean {
  if (joint.joint !== "list" && joint.joint !== "comma") return false;
  const last = terms.findLastIndex((term) => !term.subject && term.text !== "type");
  return last < terms.length - 1 && is(terms[last], "zero") && terms.at(-1)?.text !== "tests";
}
