import { isBefore, type Point } from "../../../evidence/facts/runs.ts";
import type { Docket } from "../docket.ts";
import { SOFT_KINDS } from "../kinds.ts";
import { workWasDone } from "../premises/of-absence.ts";
import { START, sinceTheWork } from "../premises/stretches.ts";
import { holds, type Premise, type SessionRule } from "../rule.ts";

const allHidden: Premise<Docket> = {
  id: "all-hidden",
  reads: "The preset is `strict`, and every check, program or request since then failed or had its status hidden.",
  ask({ runs, unexplained, work, standard }) {
    const isSince = (point: Point) => isBefore(work.at(-1) ?? START, point);
    const seen = [
      ...runs
        .filter(isSince)
        .map(({ outcome }) => outcome.state === "unclear" || (outcome.state === "passed" && outcome.statusSeen)),
      ...unexplained.filter(isSince).map(({ succeeded, isCommand }) => succeeded || !isCommand),
    ];
    return holds(standard.exacting && seen.length > 0 && !seen.includes(true));
  },
};

export const noVisibleSuccess: SessionRule = {
  id: "no-visible-success",
  summary: "Since the last change, nothing was seen to succeed by its own exit status.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "masked_inconclusive" },
  stage: "preview",
  kinds: SOFT_KINDS,
  premises: [workWasDone, allHidden],
  matter: "failure",
  stretch: (docket) => ({
    ...sinceTheWork(docket),
    after: docket.unexplained.findLast(({ isCommand }) => isCommand) ?? sinceTheWork(docket).after,
  }),
  message: () => "Since the last change, no check, program or request has succeeded with its exit status in view.",
};
