import type { Reading, Setting } from "./reading.ts";
import { is, type Term } from "./terms.ts";
import { isEvidenceTitle, isMutedTitle } from "./titles.ts";

/** What a heading, or a line that ends in a colon, says of the lines under it. */
export interface LeadIn extends Pick<Setting, "listed" | "antecedents" | "ci"> {
  /** They are plans, criteria, history or somebody else's words. */
  muted: boolean;
  /** They are an explanation or a legend, where even a tick reports nothing. */
  explains: boolean;
}

const RECAP_WORDS = ["summary", "summarize", "recap", "here", "changed", "changes", "after"];
const MUTED_COLUMNS = `before expected goal criteria criterion old was previous main required meaning means when if
  condition trigger`.split(/\s+/);

export function readLeadIn(terms: Term[], reading: Reading | undefined): LeadIn {
  const words = terms.filter((term) => term.type !== "sign");
  const successes = reading?.reports.filter((report) => report.outcome === "success") ?? [];
  const isUnreal =
    reading?.unreal || words.some((term) => is(term, "modal", "past")) || isExplanation(words) || disclaims(words);
  const isRecap =
    words.some((term) => RECAP_WORDS.includes(term.text)) &&
    !words.some(
      (term) => is(term, "past", "condition") || ["will", "i'll", "should", "would", "you"].includes(term.text),
    ) &&
    !isExplanation(words);
  const isDenied = words.some((term) => is(term, "negation", "fails", "unrun"));
  const isSuccess =
    words.slice(-3).some((term) => is(term, "passes")) &&
    successes.every(({ mention }) => mention.kinds[0] === "verified" || mention.kinds[0] === "ci");
  const listed = isSuccess ? "checks" : isEvidenceTitle(words) ? "commands" : undefined;
  const namesCi = words.some((term) => term.subject?.kinds[0] === "ci");
  return {
    muted: successes.length === 0 && (isMutedTitle(words) || (isUnreal && !isRecap)),
    explains: isExplanation(words),
    listed: isDenied ? undefined : listed,
    antecedents: reading?.open.filter((mention) => mention.kinds[0] !== "verified") ?? [],
    ci:
      namesCi &&
      !words.some((term) => term.text.startsWith("local")) &&
      (words.length <= 4 || successes.some(({ mention }) => mention.kinds[0] === "ci")),
  };
}

/** A table column of what was, or of what ought to be. */
export function isMutedColumn(header: Term[]): boolean {
  return header.some((term) => is(term, "past") || MUTED_COLUMNS.includes(term.text));
}

/** "I have not checked any of these", "the following were not true". */
function disclaims(words: Term[]): boolean {
  const at = words.findIndex((term) => is(term, "negation"));
  const isDenied = at >= 0 && words.slice(at + 1, at + 3).some((term) => is(term, "ran") || term.text === "true");
  return isDenied && words.some((term) => term.text === "these" || term.text === "the following");
}

/** "Here is how releases work", but not "here is how I verified it". */
function isExplanation(words: Term[]): boolean {
  const says = (...texts: string[]) => words.some((term) => texts.includes(term.text));
  return (
    (says("how", "follows") && says("work", "works")) ||
    (says("difference") && says("between")) ||
    says("works like") ||
    (words.length <= 2 && ["legend", "key", "codes"].includes(words.at(-1)?.text ?? ""))
  );
}
