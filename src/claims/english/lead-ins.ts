import { splitList } from "../word-list.ts";
import type { Reading, Setting } from "./sentence.ts";
import { is, type Term } from "./terms.ts";
import { LEAD_INS } from "./vocabulary.ts";

/** What a heading, or a line that ends in a colon, says of the lines under it. */
export interface LeadIn extends Pick<Setting, "listed" | "antecedents" | "ci"> {
  /** They are plans, criteria, history or somebody else's words. */
  muted: boolean;
}

let phrases: { muted: string[]; evidence: string[] } | undefined;

export function readLeadIn(terms: Term[], reading: Reading | undefined): LeadIn {
  const words = terms.filter((term) => term.type !== "sign");
  const text = ` ${words.map((term) => term.text).join(" ")} `;
  phrases ??= { muted: splitList(LEAD_INS.muted), evidence: splitList(LEAD_INS.evidence) };
  const successes = reading?.reports.filter((report) => report.outcome === "success") ?? [];
  const isReport =
    successes.length > 0 ||
    words.some((term) => term.deed || ["results", "summary", "met", "done", "completed", "after"].includes(term.text));
  const isDenied = words.some((term) => is(term, "negation", "fails", "unrun"));
  const isTitle = words.length <= 6;
  const isMutedTitle = isTitle && phrases.muted.some((phrase) => text.includes(` ${phrase} `));
  const isPlan = words.some((term) => is(term, "modal", "past")) || (reading?.unreal ?? false);
  const isRecap =
    words.some((term) => ["summary", "summarize", "recap", "here", "changed", "changes"].includes(term.text)) &&
    !words.some((term) => is(term, "past", "condition") || ["will", "i'll", "should", "would"].includes(term.text));
  const muted =
    (isMutedTitle && (!isReport || text.includes(" when ") || text.includes(" of done "))) ||
    (isPlan && !isRecap && successes.length === 0 && !text.includes(" after "));
  const isEvidence =
    isTitle &&
    phrases.evidence.some((phrase) => text.includes(` ${phrase} `)) &&
    !text.includes(" added ") &&
    !text.includes(" new ");
  const isSuccess =
    words.some((term) => is(term, "passes") || term.text === "clean") &&
    successes.every((report) => report.mention.kinds[0] === "verified" || report.mention.kinds[0] === "ci");
  return {
    muted,
    listed: isDenied ? undefined : isSuccess ? "checks" : isEvidence ? "commands" : undefined,
    antecedents: reading?.open.filter((mention) => mention.kinds[0] !== "verified") ?? [],
    ci:
      words.some((term) => term.subject?.kinds[0] === "ci") &&
      !text.includes(" local") &&
      (isTitle || successes.length > 0),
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
