import { RUN_KINDS } from "../kinds.ts";
import { endedAs, endWasNotRead, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const statusHidden: RunRule = {
  id: "status-hidden",
  summary: "Neither the exit status nor the conclusion of the only run reached the agent.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "masked_inconclusive" },
  stage: "stable",
  kinds: RUN_KINDS,
  premises: [
    endedAs(
      "hidden",
      "Its status was hidden, and its output was thrown away or cut before its end.",
      ({ state }) => state === "hidden",
    ),
    isTheRunMeant,
    isTheOnlyRun,
    endWasNotRead,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
