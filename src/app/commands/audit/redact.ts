import { createHash, randomBytes } from "node:crypto";
import type { Redactor } from "../../../session/trace/redact.ts";
import type { Moment } from "../../public/claim.ts";
import type { AuditFinding, FileNote, HandOverFinding } from "../../public/report.ts";
import { whyNotJudged } from "./words/causes.ts";
import { STATES, wordingOf } from "./words/findings.ts";

/** Writes digests as proof-of-done does. With one salt, equal texts can be matched across runs, machines and tools. */
export function redactor(salt: string | undefined): Redactor {
  const prefix = salt || randomBytes(16).toString("hex");
  return (text) => {
    const digest = createHash("sha256").update(`${prefix}${text}`).digest("hex").slice(0, 12);
    const surrogatePairs = text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0;
    return `h:${digest}:len=${text.length - surrogatePairs}`;
  };
}

/** Lists every field, so that a new one cannot get through unconsidered. */
export function redactClaim(claim: AuditFinding, hide: Redactor): AuditFinding {
  return {
    ...redactPlace(claim, hide),
    source: claim.source,
    reply: claim.reply,
    kind: claim.kind,
    quote: hide(claim.quote),
    verdict: claim.verdict,
    reason: claim.reason,
    rule: claim.rule,
    cause: claim.cause,
    detail: inGeneral(claim),
    run: claim.run === null ? null : hide(claim.run),
    timeline: redactTimeline(claim.timeline, hide),
    decision: claim.decision,
    check: null,
  };
}

export function redactHandOver(handOver: HandOverFinding, hide: Redactor): HandOverFinding {
  return {
    ...redactPlace(handOver, hide),
    type: handOver.type,
    command: hide(handOver.command),
    state: handOver.state,
    cause: handOver.cause,
    detail: STATES[handOver.state].inGeneral,
    ci: handOver.ci,
    projectHasChecks: handOver.projectHasChecks,
    timeline: redactTimeline(handOver.timeline, hide),
  };
}

function redactPlace(row: AuditFinding | HandOverFinding, hide: Redactor) {
  const hidden = (text: string | null) => (text === null ? null : hide(text));
  return {
    id: hide(row.id),
    time: row.time,
    harness: row.harness,
    // A model may be named by a path, or by a cloud resource with an account number in it.
    model: row.model !== null && /^arn:|^[/~]|\\|\/.*\//.test(row.model) ? hide(row.model) : row.model,
    project: hidden(row.project),
    session: hidden(row.session),
    subagent: hidden(row.subagent),
    path: hide(row.path),
    line: row.line,
  };
}

function redactTimeline(timeline: Moment[], hide: Redactor): Moment[] {
  return timeline.map(({ type, what, at, line }) => ({ type, what: hide(what), at, line }));
}

function inGeneral({ verdict, reason, cause }: AuditFinding): string {
  if (verdict === "supported") return "The record backs it.";
  return verdict === "unknown" ? `Not judged: ${whyNotJudged(cause)}.` : wordingOf(reason).inGeneral;
}

/** A reason is in our own words, up to a colon. What follows may quote anything. */
export function redactNote({ path, reason }: FileNote, hide: Redactor): FileNote {
  return { path: hide(path), reason: reason.split(": ")[0] ?? "" };
}
