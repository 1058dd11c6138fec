import { checkoutOf } from "../../../evidence/facts/relevance.ts";
import { isBefore } from "../../../evidence/facts/runs.ts";
import { CHECK_KINDS } from "../../../model/claim.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { sinceTheWork } from "../premises/stretches.ts";
import { holds, NO, type Premise, type RunRule } from "../rule.ts";
import { changed, named } from "../wording.ts";

const otherCheckout: Premise = {
  id: "other-checkout",
  reads: "No run of this kind was in the checkout of the last change, and nothing was merged since.",
  ask({ runs, work, facts: { project, changes } }) {
    const change = work.at(-1);
    if (change === undefined || changes.some((other) => other.how === "tree" && isBefore(change, other))) return NO;
    const there = checkoutOf(change.path, project.root);
    return holds(
      runs.every(({ cwd }) => cwd !== "" && checkoutOf(cwd, project.root) !== there),
      change,
    );
  },
};

export const ranElsewhere: RunRule = {
  id: "ran-elsewhere",
  summary: "The work is in one checkout, and every run was in another.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "stale" },
  stage: "preview",
  kinds: CHECK_KINDS,
  premises: [otherCheckout, isTheLastRun],
  matter: "not-run",
  stretch: (subject) => ({ ...sinceTheWork(subject), wholeFrom: 0 }),
  message: ({ run, work, facts }) =>
    `${named(run)} ran in another checkout than ${work.map((change) => changed(change, facts.project.root)).at(-1)}.`,
};
