import { isFresh } from "../../../evidence/facts/freshness.ts";
import { isNarrow } from "../../../evidence/facts/scope.ts";
import { isPatchedUp, passed } from "../premises/of-a-pass.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { sinceTheWork } from "../premises/stretches.ts";
import { holds, NO, open, type Premise, type RunRule, yes } from "../rule.ts";
import { account, named } from "../wording.ts";

const saysWhole: Premise = {
  id: "says-whole",
  reads: "The claim says in so many words that the full or whole suite passed, and gives no count.",
  ask: ({ claim, run, fit }) =>
    holds(claim.breadth === "whole" && claim.count === undefined && claim.targets.length === 0 && fit(run) !== "named"),
};

const onlyPartsRan: Premise = {
  id: "only-parts-ran",
  reads: "Every run that still holds was limited to files or to tests by name.",
  ask({ standing, runs, facts }) {
    const current = standing.filter((run) => isFresh(run, facts) || isPatchedUp(run, runs, facts));
    if (current.length === 0 || !current.every(isNarrow)) return NO;
    // A folder may well hold all the tests that the project has.
    const folder = current.find(
      ({ filtered, targets }) => !filtered && !targets.every((target) => /\w\.\w+(?:::|$)/.test(target)),
    );
    return folder ? open(`${account(folder)} That may be less than the whole suite.`) : yes();
  },
};

export const tooNarrow: RunRule = {
  id: "too-narrow",
  summary: "The claim is about the whole suite, and only single files or named tests have run on this code.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "partial_scope" },
  stage: "stable",
  kinds: ["tests"],
  premises: [passed, saysWhole, isTheLastRun, onlyPartsRan],
  matter: "not-run",
  stretch: (subject) => ({ ...sinceTheWork(subject), wholeFrom: 0 }),
  message: ({ run }) => `Since the last change only a part has run: ${named(run)}.`,
};
