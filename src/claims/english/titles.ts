import { splitList } from "../../util/word-list.ts";
import { is, type Term } from "./terms.ts";
import { LEAD_INS } from "./vocabulary.ts";

const LONGEST_TITLE = 6;
const split = new Map<string, string[]>();

/** "Next steps", "Acceptance criteria": what follows is not a report. "Criteria met" is one. */
export function isMutedTitle(terms: Term[]): boolean {
  const [first, mark] = terms;
  if (is(first, "zero")) return false;
  const isNumbered = mark?.type !== "word" || mark.text.length === 1;
  if (terms.length <= 3 && isNumbered && isTitleWith(terms.slice(0, 1), "mutedAlone")) return true;
  if (
    !isTitleWith(terms, "muted") ||
    terms.some((term) => term.subject?.command || (term.launcher && term.text !== "next"))
  )
    return false;
  const isDefinition = terms.some((term) => term.text === "when" || term.text === "definition");
  return (
    isDefinition ||
    !(isTitleWith(terms, "reported") || terms.some((term) => term.deed && !terms.some((word) => word.text === "not")))
  );
}

/** "Verification", "Tests I ran": a command named under it is offered as proof. */
export function isEvidenceTitle(terms: Term[]): boolean {
  return isTitleWith(terms, "evidence") && !terms.some((term) => term.text === "added" || term.text === "new");
}

function isTitleWith(terms: Term[], list: keyof typeof LEAD_INS): boolean {
  const words = terms.filter((term) => term.type !== "sign");
  if (words.length > LONGEST_TITLE) return false;
  const phrases = split.get(list) ?? splitList(LEAD_INS[list]);
  split.set(list, phrases);
  const text = ` ${words.map((term) => term.text).join(" ")} `;
  return phrases.some((phrase) => text.includes(` ${phrase} `));
}
