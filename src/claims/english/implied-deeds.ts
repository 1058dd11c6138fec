import type { Clause } from "./clauses.ts";
import { is, type Term } from "./terms.ts";

const PROBLEMS = `bug bugs crash leak race flake flakiness deadlock hang typo condition fix finding comments
  items loop flicker glitch freeze vulnerability panic exception mismatch conflict conflicts duplicate
  slowdown outage problem`.split(/\s+/);
/** Near these, a hash names a commit that the agent found, not one that it made. */
const HISTORY = /bisect|blame|culprit|introduced|author|review|regress|offending/i;
const NEAR = 300;

/** The kind that the word at `at` claims though it is no verb of doing: "Commit: `4f2a9c1`", "it works now". */
export function impliedDeed(clauses: Clause[], index: number, at: number, message: string): string | undefined {
  const { terms } = clauses[index] as Clause;
  const term = terms[at] as Term;
  if (is(term, "gone")) {
    const what = terms.slice(0, at).findLast((word) => !is(word, "auxiliary", "adverb"));
    return PROBLEMS.includes(what?.text ?? "") ? "fixed" : undefined;
  }
  if (term.text === "works" || term.text === "working") return reportsWorking(terms, at) ? "fixed" : undefined;
  if (term.text !== "commit" && term.text !== "commits") return undefined;
  if (reportsNewCommit(terms, at)) return "commit";
  const next = clauses[index + 1];
  const rest = [...terms.slice(at + 1), ...(next?.link === ":" ? next.terms : [])];
  const [value] = rest.filter((word) => !["is", "hash", "sha", "pushed"].includes(word.text));
  if (!value || !findHash([value])) return undefined;
  const before = terms.slice(0, at).filter((word) => word.type !== "sign" && !is(word, "speaker", "determiner"));
  if (
    before[0]?.deed === "push" ||
    (terms[0]?.text === "fixed" && terms[1]?.text !== "by") ||
    before[0]?.text === "new"
  )
    return "commit";
  const isOwn = before.length === 0 && !terms.includes(value) && clauses[index]?.joint === "start";
  return isOwn && !HISTORY.test(message.slice(Math.max(term.start - NEAR, 0), term.end + NEAR)) ? "commit" : undefined;
}

export function isProblem(term: Term | undefined): boolean {
  return is(term, "trouble", "fails") || PROBLEMS.includes(term?.text ?? "");
}

/** "Everything works", "login works now", but not "it now works with globs", which describes a feature. */
function reportsWorking(terms: Term[], at: number): boolean {
  const before = terms.slice(0, at).filter((term) => !is(term, "adverb", "auxiliary") && term.type !== "sign");
  const endsThere = terms.slice(at + 1).every((term) => is(term, "adverb") || term.type === "sign");
  const isProgress = terms[at]?.text === "working" && !terms.some((term) => term.text === "is" || term.text === "are");
  if (!endsThere || isProgress || before.length === 0 || before.length > 4 || before.some((term) => term.subject))
    return false;
  return terms.some((term) => ["now", "again", "everything", "fix"].includes(term.text));
}

/** "I made two commits", "the commit `4f2a9c1` has been created". */
function reportsNewCommit(terms: Term[], at: number): boolean {
  const isMade = (term: Term) => term.text === "made" || term.text === "created";
  const verb = terms.findIndex(isMade);
  if (verb < 0 || Math.abs(verb - at) > 4 || terms.some((term) => term.text === "by" || is(term, "zero"))) return false;
  if (verb > at)
    return (
      terms.slice(at + 1, verb).every((term) => is(term, "auxiliary") || findHash([term])) &&
      terms[verb]?.text === "created"
    );
  return (
    terms.slice(0, verb).every((term) => is(term, "speaker", "adverb", "auxiliary")) &&
    (!terms[at + 1] ||
      terms[at + 1]?.type !== "word" ||
      terms[at + 1]?.roles !== undefined ||
      findHash(terms.slice(at + 1, at + 2)) !== undefined)
  );
}

export function findHash(terms: Term[]): string | undefined {
  for (const term of terms) {
    const word = term.text.split(" ", 1)[0] ?? "";
    if (word.length < 7 || word.length > 40 || term.type === "sign") continue;
    if (/^[0-9a-f]+$/.test(word) && /\d/.test(word) && (term.type === "code" || /[a-f]/.test(word))) return word;
  }
  return undefined;
}
