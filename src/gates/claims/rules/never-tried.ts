import type { Docket } from "../docket.ts";
import { ALL_KINDS } from "../kinds.ts";
import { noRun, nothingOfKind } from "../premises/of-absence.ts";
import { START } from "../premises/stretches.ts";
import { holds, type Premise, type SessionRule } from "../rule.ts";

const attemptsFailed: Premise<Docket> = {
  id: "attempts-failed",
  reads: "Every unknown program, tool or subagent that might have shown it ended in an error.",
  ask: ({ unexplained }) => holds(unexplained.every(({ failed }) => failed)),
};

const isReport: Premise<Docket> = {
  id: "is-report",
  reads:
    "The session edited something, or the claim is plain or of a deploy. Other loose words are mostly description.",
  ask: ({ claim, firstEdit }) => holds(claim.plain || claim.kind === "deploy" || firstEdit !== undefined),
};

export const neverTried: SessionRule = {
  id: "never-tried",
  summary:
    "Nothing that could show the claim has run, or all that might have did fail, even in a session that changed no code.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "no_command" },
  stage: "preview",
  kinds: ALL_KINDS,
  premises: [noRun, attemptsFailed, isReport],
  matter: "not-run",
  stretch: ({ unexplained }) => ({ wholeFrom: 0, after: unexplained.at(-1) ?? START }),
  message: (docket) => nothingOfKind(docket),
};
