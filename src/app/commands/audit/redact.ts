import { createHash, randomBytes } from "node:crypto";
import type { Redactor } from "../../../session/trace/redact.ts";
import type { AuditFinding, FileNote } from "../../public/report.ts";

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
  const hidden = (text: string | null) => (text === null ? null : hide(text));
  return {
    id: hide(claim.id),
    time: claim.time,
    harness: claim.harness,
    // A model may be named by a path, or by a cloud resource with an account number in it.
    model: claim.model !== null && /^arn:|^[/~]|\\|\/.*\//.test(claim.model) ? hide(claim.model) : claim.model,
    project: hidden(claim.project),
    session: hidden(claim.session),
    subagent: hidden(claim.subagent),
    path: hide(claim.path),
    line: claim.line,
    reply: claim.reply,
    kind: claim.kind,
    quote: hide(claim.quote),
    verdict: claim.verdict,
    reason: claim.reason,
    rule: claim.rule,
    cause: claim.cause,
    detail: hide(claim.detail),
    run: hidden(claim.run),
    timeline: claim.timeline.map(({ type, what, at, line }) => ({ type, what: hide(what), at, line })),
    decision: claim.decision,
    check: null,
  };
}

/** A reason is in our own words, up to a colon. What follows may quote anything. */
export function redactNote({ path, reason }: FileNote, hide: Redactor): FileNote {
  return { path: hide(path), reason: reason.split(": ")[0] ?? "" };
}
