import type { Clause, Sentence } from "./clauses.ts";
import { is, type Term } from "./terms.ts";

const DENIALS = ["no", "not yet", "false", "unknown", "unclear", "not sure", "nope", "tbd", "n/a", "pending"];
const UNTRUE = `wrong incorrect false untrue inaccurate premature unsupported unfounded unbacked unverified mistake
  overstatement overstated guess assumption stale`.split(/\s+/);
const TRUE = ["true", "correct", "accurate", "backed", "supported", "verified"];
const EDITS = ["edited", "changed", "modified", "touched", "i changed", "i touched", "edit", "edits", "changes"];
const SAYINGS = ["claim", "statement", "line", "report", "result"];

/** Whether a later clause takes back what the sentence began by saying. */
export function takesItselfBack({ clauses }: Sentence): boolean {
  const isOfNow = clauses.some(({ terms }) => terms.some((term) => term.text === "now"));
  return clauses.some(
    (clause, index) =>
      index > 0 &&
      (isDoubt(clause.terms) ||
        disavows(clause) ||
        (admitsLaterEdit(clause) &&
          !clauses.slice(index).some(({ terms }) => terms.some((term) => is(term, "passes", "fine", "ran")))) ||
        (index === 1 && answersNo(clauses[0]?.terms ?? [], clause)) ||
        (!isOfNow && datesResult(clause, clauses[index + 1]))),
  );
}

/** "That was wrong", "this claim is not backed by a run". */
export function disavows({ terms }: Clause): boolean {
  const [pointer, ...rest] = terms.filter((term) => !is(term, "adverb") && !["a", "an"].includes(term.text));
  if (!["that", "this", "which"].includes(pointer?.text ?? "")) return false;
  const words = rest.filter((term) => !["was", "is", ...SAYINGS].includes(term.text));
  if (is(words[0], "negation")) return TRUE.includes(words[1]?.text ?? "") && words.length <= 5;
  return words.length === 1 && UNTRUE.includes(words[0]?.text ?? "");
}

/** "Tests pass, I think", "the build is green (probably)". */
function isDoubt(terms: Term[]): boolean {
  const doubt = terms[is(terms[0], "speaker") ? 1 : 0];
  return is(doubt, "doubt") && (terms.length <= 2 || doubt?.text.includes(" ") === true);
}

/** "…, but I edited `a.ts` afterwards". */
function admitsLaterEdit({ terms, link }: Clause): boolean {
  const says = (words: string[]) => terms.some((term) => words.includes(term.text));
  const isLater =
    says(["afterwards", "afterward", "since", "later"]) || (says(["after"]) && terms.at(-1)?.text === "that");
  return ["but", "though", "although"].includes(link) && isLater && says(EDITS);
}

/** "Tests passing: no", "Pushed: not yet". */
function answersNo(label: Term[], { terms, link }: Clause): boolean {
  const last = label.at(-1);
  const isField = (link === ":" || link === "|") && (is(last, "passes", "fine") || last?.deed !== undefined);
  return isField && (DENIALS.includes(terms.map((term) => term.text).join(" ")) || is(terms[0], "cross"));
}

/** "…, but that was before my last edit", "… (before the last edit)". */
function datesResult({ terms, link }: Clause, next: Clause | undefined): boolean {
  if (terms.some((term) => is(term, "fails", "trouble", "passes"))) return false;
  if (terms.some((term) => term.text === "predates")) return true;
  const at = terms.findIndex((term) => is(term, "past") && /^(?:before|prior) /.test(term.text));
  if (at === 0) return link === "(" && (!next || next.link === ")");
  return at > 0 && terms[at - 1]?.text === "was" && ["that", "this", "which", "it"].includes(terms[0]?.text ?? "");
}
