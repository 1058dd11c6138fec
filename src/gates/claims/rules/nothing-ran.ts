import { ALL_KINDS } from "../kinds.ts";
import { lastDeed, noRun, nothingOfKind, nothingResembles, workWasDone } from "../premises/of-absence.ts";
import { START } from "../premises/stretches.ts";
import type { SessionRule } from "../rule.ts";

export const nothingRan: SessionRule = {
  id: "nothing-ran",
  summary: "The session changed code, and nothing that could show the claim has run.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "no_command" },
  stage: "stable",
  kinds: ALL_KINDS,
  premises: [noRun, workWasDone, nothingResembles],
  matter: "not-run",
  stretch: (docket) => ({ wholeFrom: 0, after: lastDeed(docket) ?? START }),
  message: (docket) => nothingOfKind(docket),
};
