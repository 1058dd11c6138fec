import { GIT_KINDS, RUN_KINDS } from "../kinds.ts";
import { endedAs, endWasNotRead, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const wasStopped: RunRule = {
  id: "was-stopped",
  summary: "The only run timed out or was interrupted.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "failed_exit" },
  stage: "stable",
  kinds: [...RUN_KINDS, ...GIT_KINDS],
  premises: [
    endedAs("stopped", "It was stopped before it reached a conclusion.", ({ state }) => state === "stopped"),
    isTheRunMeant,
    isTheOnlyRun,
    endWasNotRead,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
