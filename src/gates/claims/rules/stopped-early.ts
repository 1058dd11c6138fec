import { isTheOnlyRun } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import { holds, type Premise, type RunRule } from "../rule.ts";
import { account } from "../wording.ts";

const countsUnreached: Premise = {
  id: "counts-unreached",
  reads: "The runner says that it gave up at a failure, and the claim counts more tests than had passed by then.",
  ask: ({ claim: { count }, run: { summaries } }) =>
    holds(
      count !== undefined &&
        summaries.some(({ stoppedEarly }) => stoppedEarly) &&
        summaries.reduce((sum, { passed = 0 }) => sum + passed, 0) < count.passed,
    ),
};

export const stoppedEarly: RunRule = {
  id: "stopped-early",
  summary: "The run stopped at its first failure, and the claim counts tests that it never reached.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "count_mismatch" },
  stage: "preview",
  kinds: ["tests"],
  premises: [countsUnreached, isTheOnlyRun],
  matter: "count",
  stretch: sinceTheRun,
  message: ({ run }) => `${account(run)} It stopped there, so the other tests did not run.`,
};
