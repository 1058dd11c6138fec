import { GIT_KINDS, RUN_KINDS } from "../kinds.ts";
import { endedAs, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const neverAnswered: RunRule = {
  id: "never-answered",
  summary: "The only run was called, and never gave a result.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "no_result" },
  stage: "stable",
  kinds: [...RUN_KINDS, ...GIT_KINDS],
  premises: [
    endedAs(
      "unanswered",
      "The record goes on past the call, and holds no result for it.",
      ({ state }) => state === "unanswered",
    ),
    isTheRunMeant,
    isTheOnlyRun,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
