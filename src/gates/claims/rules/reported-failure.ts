import { ALL_KINDS } from "../kinds.ts";
import { endedAs, failureIsClaimed, isTheLastWord, isTheRunMeant, noLookAlike } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const reportedFailure: RunRule = {
  id: "reported-failure",
  summary: "The run that is claimed reported failure, whatever its exit status.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "failed_output" },
  stage: "stable",
  kinds: ALL_KINDS,
  premises: [
    endedAs(
      "summary-failed",
      "Its own conclusion reports failure.",
      (outcome) => outcome.state === "failed" && outcome.shownBy === "output",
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
