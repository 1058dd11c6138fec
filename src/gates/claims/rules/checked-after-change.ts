import { isBefore } from "../../../evidence/facts/runs.ts";
import { SOFT_KINDS } from "../kinds.ts";
import { meetsTheStandard, passed, reachesTheWork, unchanged, uncontested } from "../premises/of-a-pass.ts";
import { holds, NO, open, type Premise, type RunRule, yes } from "../rule.ts";
import { account } from "../wording.ts";

const showsTheChange: Premise = {
  id: "shows-the-change",
  reads:
    "It came after the last change, and is a test run, the command that the claim names, or a check that failed before.",
  ask({ claim, run, runs, work, fit, facts }) {
    const change = work.at(-1);
    if (change ? isBefore(run, change) : claim.kind === "fixed" || run.at < facts.turnStart) return NO;
    if (claim.command !== undefined) return holds(fit(run) === "named" || fit(run) === "covers");
    const wasRed = runs.some(
      (other) =>
        other.kind === run.kind &&
        other.outcome.state === "failed" &&
        other.at >= facts.turnStart &&
        isBefore(other, run),
    );
    const showsIt = run.kind === "tests" || run.kind === claim.kind || wasRed;
    return showsIt ? yes() : open(`${account(run)} That says little of how the code behaves.`);
  },
};

export const checkedAfterChange: RunRule = {
  id: "checked-after-change",
  summary: "Tests passed on the changed code, or a check that had failed now passes.",
  about: "run",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: SOFT_KINDS,
  premises: [passed, showsTheChange, unchanged, reachesTheWork, uncontested, meetsTheStandard],
  message: ({ run }) => account(run),
};
