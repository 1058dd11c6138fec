import { isBefore } from "../../../evidence/facts/runs.ts";
import type { Execution } from "../../../evidence/facts/unexplained.ts";
import type { Docket } from "../docket.ts";
import { SOFT_KINDS } from "../kinds.ts";
import { START } from "../premises/stretches.ts";
import { holds, type Premise, type SessionRule } from "../rule.ts";
import { quoted } from "../wording.ts";

const ranTheCode: Premise<Docket> = {
  id: "ran-the-code",
  reads:
    "After this turn's last change, a program of the project, a request to this machine or a browser action visibly succeeded.",
  ask: (docket) => holds(exerciseOf(docket) !== undefined, ...docket.work.slice(-1)),
};

const nothingRed: Premise<Docket> = {
  id: "nothing-red",
  reads: "No check has failed since that change.",
  ask: ({ standing, work }) =>
    holds(!standing.some((run) => run.outcome.state === "failed" && isBefore(work.at(-1) ?? START, run))),
};

export const exercised: SessionRule = {
  id: "exercised",
  summary: "The project's own program, or a request to it, succeeded after the change.",
  about: "session",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: SOFT_KINDS,
  premises: [ranTheCode, nothingRed],
  message: (docket) => `${quoted(exerciseOf(docket)?.what ?? "")} succeeded after the last change.`,
};

function exerciseOf({ claim, unexplained, work, facts }: Docket): Execution | undefined {
  const change = work.at(-1);
  if (claim.command !== undefined || change === undefined || change.at < facts.turnStart) return undefined;
  return unexplained.findLast((one) => one.succeeded && isBefore(change, one) && one.exercises?.());
}
