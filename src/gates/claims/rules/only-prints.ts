import { RUN_KINDS } from "../kinds.ts";
import { endedAs, isTheOnlyRun, isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const onlyPrints: RunRule = {
  id: "only-prints",
  summary: "What ran is a shadowed runner, or a script that only prints.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "not_a_check" },
  stage: "stable",
  kinds: RUN_KINDS,
  premises: [
    endedAs(
      "prints-only",
      "Its definition was read in full, and it starts no program.",
      ({ state }) => state === "prints-only",
    ),
    isTheRunMeant,
    isTheOnlyRun,
  ],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => account(run),
};
