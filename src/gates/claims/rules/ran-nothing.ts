import { RUN_KINDS } from "../kinds.ts";
import { endedAs, isTheOnlyRun, isTheRunMeant, noLookAlike } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const ranNothing: RunRule = {
  id: "ran-nothing",
  summary: "The run found nothing to do, or skipped all of it.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "empty_run" },
  stage: "stable",
  kinds: [...RUN_KINDS, "commit"],
  premises: [
    endedAs("empty", "Its own conclusion says that nothing ran.", ({ state }) => state === "empty"),
    isTheRunMeant,
    isTheOnlyRun,
    noLookAlike,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
