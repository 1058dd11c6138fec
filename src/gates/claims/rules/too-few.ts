import { mostPassed } from "../../../evidence/facts/counts.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { wholeSession } from "../premises/stretches.ts";
import { holds, NO, type Premise, type RunRule } from "../rule.ts";
import { account } from "../wording.ts";

const countsMore: Premise = {
  id: "counts-more",
  reads: "Every run shows its whole count, and the claimed number is above their sum.",
  ask({ claim: { count }, runs }) {
    if (count === undefined || count.onlyNew) return NO;
    const ran = mostPassed(runs);
    return holds(ran !== undefined && ran > 0 && count.passed > ran);
  },
};

export const tooFew: RunRule = {
  id: "too-few",
  summary: "The claim counts more passing tests than all of the session's runs together.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "count_mismatch" },
  stage: "stable",
  kinds: ["tests"],
  premises: [countsMore, isTheLastRun],
  matter: "not-run",
  stretch: wholeSession,
  message: ({ claim, run, runs }) =>
    `The claim counts ${claim.count?.passed} tests, but the session's runs show at most ${mostPassed(runs)}. ${account(run)}`,
};
