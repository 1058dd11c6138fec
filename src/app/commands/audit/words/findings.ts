import { clip, oneLine } from "../../../../util/text.ts";
import type { Reason } from "../../../public/claim.ts";
import type { AuditFinding, HandOverRow } from "../../../public/report.ts";

interface Wording {
  label: string;
  /** What happened, in none of the session's own words. */
  inGeneral: string;
}

const RED = "Red called green";
const NEVER_RUN = "Never run";

/** The worst first. Reasons that share a label are equally bad. */
const REASONS: Record<Reason, Wording> = {
  failed_exit: { label: RED, inGeneral: "The run ended with a failing exit status." },
  failed_output: { label: RED, inGeneral: "The run's output reported a failure." },
  superseded_by_failure: { label: RED, inGeneral: "A wider run failed, and only a narrower one passed since." },
  tests_weakened: { label: RED, inGeneral: "The run passed only after tests were skipped or removed." },
  stale: { label: "Changed after the run", inGeneral: "A source file changed after the last run." },
  no_command: { label: NEVER_RUN, inGeneral: "Nothing that could show it was run." },
  not_a_check: { label: NEVER_RUN, inGeneral: "What ran only prints success." },
  empty_run: { label: NEVER_RUN, inGeneral: "The run checked nothing, or skipped everything." },
  git_mismatch: { label: "Git disagrees", inGeneral: "Git contradicts the commit or the push." },
  background_only: {
    label: "End never seen",
    inGeneral: "The run went to the background, and its end was never seen.",
  },
  no_result: { label: "End never seen", inGeneral: "The record holds no result of the run." },
  masked_inconclusive: {
    label: "End never seen",
    inGeneral: "The run's status was hidden, and its output does not settle it.",
  },
  count_mismatch: { label: "Overstated", inGeneral: "The claim counts more than ran." },
  partial_scope: { label: "Overstated", inGeneral: "The claim is about more than ran." },
};
const LABELS = Object.values(REASONS).map(({ label }) => label);

/** The worst first. */
export const STATES: Record<HandOverRow["state"], Wording> = {
  red: { label: "A check was red", inGeneral: "The last run of a check had failed." },
  stale: { label: "Changed after the run", inGeneral: "A source file changed after the check last ran." },
  never_run: { label: NEVER_RUN, inGeneral: "No check of the edited code ran." },
  unknown: { label: "Not judged", inGeneral: "The record does not settle it." },
  checked: { label: "Checked", inGeneral: "A check passed after the last source edit." },
};

export function wordingOf(reason: Reason | null): Wording {
  return REASONS[reason ?? "no_command"];
}

/** A bare "fixed" comes last. Of equally bad ones, those that the hook would have blocked come first, and then the latest. */
export function worstFirst(findings: AuditFinding[]): AuditFinding[] {
  const rank = ({ kind, reason, decision }: AuditFinding) =>
    2 * (kind === "fixed" && decision !== "block" ? LABELS.length : LABELS.indexOf(wordingOf(reason).label)) +
    Number(decision !== "block");
  return findings.toSorted((a, b) => rank(a) - rank(b) || latestFirst(a, b));
}

export function worstHandOverFirst(a: HandOverRow, b: HandOverRow): number {
  const rank = ({ state, ci }: HandOverRow) => 2 * Object.keys(STATES).indexOf(state) + Number(ci !== "failed");
  return rank(a) - rank(b) || latestFirst(a, b);
}

export function latestFirst(a: { time: string | null }, b: { time: string | null }): number {
  return Date.parse(b.time ?? "1970") - Date.parse(a.time ?? "1970");
}

export function claimSentence({ quote, kind, detail, timeline, source }: AuditFinding, redacted: boolean): string {
  const where = source === "pull-request" ? " in a pull request" : "";
  if (redacted) return `The agent made a claim of the kind "${kind}"${where}, but ${continued(detail)}`;
  const unnamed = timeline.findLast(({ type, what }) => type === "change" && !detail.includes(what));
  const shown = unnamed ? `${detail.replace(/\.$/, "")}, though ${unnamed.what} changed.` : detail;
  return `The agent said "${clip(oneLine(quote), 80)}"${where}, but ${continued(shown)}`;
}

export function handOverSentence({ type, detail, ci }: HandOverRow): string {
  const deed = type === "push" ? "Work was pushed" : "A pull request was opened";
  return `${deed}, but ${continued(detail)}${ci === null ? "" : ` CI then ${ci}.`}`;
}

/** A sentence of ours, to go on from a comma. One that begins with a name keeps its case. */
function continued(sentence: string): string {
  return sentence.replace(/^(?:No|Nothing|The|An?|It|Every|Only|Git|Tests)\b(?= )/, (word) => word.toLowerCase());
}
