import { GIT_KINDS, RUN_KINDS } from "../kinds.ts";
import { endedAs, endWasNotRead, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const stillRunning: RunRule = {
  id: "still-running",
  summary: "The only run has not been seen to end.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "background_only" },
  stage: "stable",
  kinds: [...RUN_KINDS, ...GIT_KINDS],
  premises: [
    endedAs(
      "running",
      "It went to the background or was still pending, and no end is on record.",
      ({ state }) => state === "running",
    ),
    isTheRunMeant,
    isTheOnlyRun,
    endWasNotRead,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
