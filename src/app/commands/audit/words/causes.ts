import { isListed } from "../../../../util/tables.ts";

export const UNREADABLE = "something ran that Onus cannot read";

/** The engine's causes are many and fine. A reader needs a few. */
const CAUSES: [why: string, causes: string][] = [
  ["the record does not show how the run ended", "end-was-not-read is-the-last-word is-the-only-run"],
  ["what ran does not settle it", "run-unclear"],
  [UNREADABLE, "nothing-unexplained nothing-resembles no-look-alike"],
  ["a part of the session's record is missing", "record-whole"],
  ["it may be about work done elsewhere or earlier", "work-was-done same-checkout of-the-same-branch hash-agrees"],
  ["something changed after the run, and may not matter", "unchanged is-current not-weakened"],
  ["the run may cover less than was claimed", "covers-the-claim reaches-the-work shows-the-change only-parts-ran"],
  ["it may be about another run", "is-the-run-meant failure-is-claimed no-run not-rerun not-answered"],
  ["the runs disagree", "uncontested rules-disagree"],
  ["the reply hedges, or owns up", "plain not-disclosed"],
  ["only a rule in preview speaks against it", "preview-rule"],
];

export function whyNotJudged(cause: string | null): string {
  return CAUSES.find(([, causes]) => isListed(causes, cause ?? ""))?.[0] ?? "the record shows it neither way";
}
