import { tokenize } from "../tokens.ts";
import { is, type Term, toTerms } from "./terms.ts";

const REPORTING = ["says", "reports", "reported", "printed", "got", "returned", "shows", "showed", "with", ":", "→"];

/** Quoting one's own run is claiming its result: `mypy` reports "no issues found". Other quotations stay closed. */
export function openQuotedResults(message: string, terms: Term[]): Term[] {
  const opened: Term[] = [];
  for (const term of terms) {
    const verb = opened.at(-1);
    const isQuoted = term.type === "quote" || (term.type === "code" && !term.subject && term.text.includes(" "));
    const before = isQuoted && verb && REPORTING.includes(verb.text) ? opened.slice(-5, -1) : [];
    const run = before.findLastIndex((word) => word.subject?.command);
    const isOwnRun = run >= 0 && before.slice(run + 1).every((word) => word.joint || is(word, "auxiliary", "adverb"));
    if (!verb || !isOwnRun || message[term.start] === "~") opened.push(term);
    else {
      opened[opened.length - 1] = { type: "sign", text: "→", start: verb.start, end: verb.end, joint: "label" };
      opened.push(...toTerms(tokenize(message, term.start + 1, term.end - 1)).filter((word) => word.text !== "!"));
    }
  }
  return opened;
}
