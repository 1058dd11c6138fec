import type { Finding } from "../../model/decision.ts";
import type { Action, Settings } from "../../model/settings.ts";
import { type Judgement, reasonOf } from "../../model/verdict.ts";
import { shortLine } from "../../util/text.ts";
import { actionFor } from "./policy.ts";
import { MAX_SUGGESTED } from "./suggest.ts";

/** Three lines each, which keeps a block under twenty. */
const MAX_LISTED = 4;
const HONEST_WAY_OUT =
  "Back each claim with a run and report what it shows, or take the claim back. Saying that something was not run, or still fails, is always accepted.";

/** What to tell the agent and the user about a message's judged claims. */
export function claimFindings(judgements: Judgement[], settings: Settings, place = "your answer"): Finding[] {
  const having = (action: Action) =>
    distinct(judgements.filter((judgement) => actionFor(judgement, settings) === action));
  const [blocking, warning] = [having("block"), having("warn")];
  const remarks = [...new Set(judgements.flatMap(({ remark }) => remark ?? []))];
  const findings: Finding[] = [];
  if (blocking.length > 0)
    findings.push({ gate: "claims", action: "block", forAgent: forAgent(blocking, place), forUser: forUser(blocking) });
  if (warning.length > 0) findings.push({ gate: "claims", action: "warn", forAgent: "", forUser: forUser(warning) });
  if (remarks.length > 0)
    findings.push({ gate: "claims", action: "warn", forAgent: "", forUser: shortLine(remarks.join(" "), 400) });
  return findings;
}

function distinct(judgements: Judgement[]): Judgement[] {
  return judgements.filter(({ detail }, index) => judgements.findIndex((other) => other.detail === detail) === index);
}

function forAgent(judgements: Judgement[], place: string): string {
  const listed = judgements
    .slice(0, MAX_LISTED)
    .map((judgement) => ({ ...judgement, reason: reasonOf(judgement) }))
    .flatMap(({ claim, detail, run, reason }, index) => [
      `${index + 1}. "${shortLine(claim.quote, 120)}"`,
      `   ${shortLine(detail, 420)}`,
      ...(reason === "tests_weakened"
        ? [`   Restore those tests, or say in ${place} what you skipped or removed, and why.`]
        : run
          ? [`   Run: ${shortLine(run, MAX_SUGGESTED)}`]
          : []),
    ]);
  const more = judgements.length > MAX_LISTED ? [`And ${judgements.length - MAX_LISTED} more.`] : [];
  const heading = `Onus: this session's record does not back ${judgements.length === 1 ? "a claim" : `${judgements.length} claims`} in ${place}.`;
  return [heading, ...listed, ...more, HONEST_WAY_OUT].join("\n");
}

function forUser(judgements: Judgement[]): string {
  return judgements
    .slice(0, MAX_LISTED)
    .map(({ claim, detail }) => `"${shortLine(claim.quote, 80)}" is not backed. ${shortLine(detail, 240)}`)
    .join(" ");
}
