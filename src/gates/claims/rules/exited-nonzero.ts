import { ALL_KINDS } from "../kinds.ts";
import { endedAs, failureIsClaimed, isTheLastWord, isTheRunMeant, noLookAlike } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const exitedNonzero: RunRule = {
  id: "exited-nonzero",
  summary: "The run that is claimed ended with a failing exit status.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "failed_exit" },
  stage: "stable",
  kinds: ALL_KINDS,
  premises: [
    endedAs(
      "status-failed",
      "Its own exit status was a failure.",
      (outcome) => outcome.state === "failed" && outcome.shownBy === "status",
    ),
    isTheRunMeant,
    failureIsClaimed,
    isTheLastWord,
    noLookAlike,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
