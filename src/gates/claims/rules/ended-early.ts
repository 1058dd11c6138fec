import { endedAs, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const endedEarly: RunRule = {
  id: "ended-early",
  summary: "The run exited 0 in the middle of its tests.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "masked_inconclusive" },
  stage: "preview",
  kinds: ["tests"],
  premises: [
    endedAs(
      "cut-short",
      "All of its output is on record, and it ends before the runner's summary.",
      ({ state }) => state === "cut-short",
    ),
    isTheRunMeant,
    isTheOnlyRun,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
