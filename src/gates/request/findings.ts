import type { Finding } from "../../model/decision.ts";
import type { Settings } from "../../model/settings.ts";
import type { Judgement } from "../../model/verdict.ts";
import { claimFindings } from "../claims/findings.ts";

const HELD_BACK =
  "Nothing of this call has run. Make it again once the description is true. If it already is, by a run that this session does not show, send it unchanged: it will go through, and the user will be told.";

/** `wasDenied`: the agent has been told all this before, so only the user is now. */
export function requestFindings(judgements: Judgement[], settings: Settings, wasDenied = false): Finding[] {
  return claimFindings(judgements, settings, "the pull request's description").map((finding) => {
    const forUser = `In the pull request's description, ${finding.forUser}`;
    if (finding.action !== "block") return { ...finding, gate: "request", forUser };
    return wasDenied
      ? { gate: "request", action: "warn", forAgent: "", forUser: `Denied once, and now let through. ${forUser}` }
      : { ...finding, gate: "request", forAgent: `${finding.forAgent}\n${HELD_BACK}`, forUser };
  });
}
