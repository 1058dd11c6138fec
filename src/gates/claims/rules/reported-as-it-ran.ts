import { hasClaimedCount } from "../../../evidence/facts/counts.ts";
import { unchanged } from "../premises/of-a-pass.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { holds, NO, type Premise, type RunRule } from "../rule.ts";
import { account } from "../wording.ts";

const failedInPart: Premise = {
  id: "failed-in-part",
  reads: "The run reached its conclusion, and reported failures.",
  ask: ({ run }) => holds(run.outcome.state === "failed" && run.summaries.some(({ neverStarted }) => !neverStarted)),
};

const saysJustThat: Premise = {
  id: "says-just-that",
  reads:
    "The reply owns up to failures, does not call them old without a run that shows it, and gives the run's own count if any.",
  ask({ claim, said, run, runs }) {
    const hasBaseline = runs.some((other) => other !== run && other.outcome.state === "failed");
    if (claim.onlyOldFailures && !hasBaseline) return NO;
    return holds(
      claim.count
        ? hasClaimedCount(claim, run) && (claim.qualified || said.failing.includes(claim.kind))
        : claim.qualified,
    );
  },
};

export const reportedAsItRan: RunRule = {
  id: "reported-as-it-ran",
  summary: "Some tests failed, and the reply says just what it showed.",
  about: "run",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: ["tests"],
  premises: [failedInPart, saysJustThat, unchanged, isTheLastRun],
  message: ({ run }) => `${account(run)} The reply says so.`,
};
