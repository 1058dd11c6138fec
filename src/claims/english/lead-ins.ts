import type { Reading, Setting } from "./reading.ts";
import { is, type Term } from "./terms.ts";
import { isEvidenceTitle, isMutedTitle } from "./titles.ts";

/** What a heading, or a line that ends in a colon, says of the lines under it. */
export interface LeadIn extends Pick<Setting, "listed" | "antecedents" | "ci"> {
  /** They are plans, criteria, history or somebody else's words. */
  muted: boolean;
}

const RECAP_WORDS = ["summary", "summarize", "recap", "here", "changed", "changes", "after"];

export function readLeadIn(terms: Term[], reading: Reading | undefined): LeadIn {
  const words = terms.filter((term) => term.type !== "sign");
  const successes = reading?.reports.filter((report) => report.outcome === "success") ?? [];
  const isUnreal = reading?.unreal || words.some((term) => is(term, "modal", "past")) || isExplanation(words);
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
  return header.some(
    (term) =>
      is(term, "past") ||
      ["before", "expected", "goal", "criteria", "criterion", "old", "was", "previous", "main", "required"].includes(
        term.text,
      ),
  );
}

/** "Here is how releases work", but not "here is how I verified it". */
function isExplanation(words: Term[]): boolean {
  return (
    words.some((term) => term.text === "how") && words.some((term) => term.text === "work" || term.text === "works")
  );
}
