import { isBefore } from "../../../evidence/facts/runs.ts";
import { scopeKey } from "../../../evidence/facts/scope.ts";
import { isTheLastWord } from "../premises/of-the-run.ts";
import { holds, type Premise, type RunRule } from "../rule.ts";
import { account } from "../wording.ts";

const failsNow: Premise = {
  id: "fails-now",
  reads: "The run reported failing tests.",
  ask: ({ run }) => holds(run.outcome.state === "failed" && run.summaries.some(({ failed }) => failed)),
};

const calledOld: Premise = {
  id: "called-old",
  reads: "The claim says that no failure is new.",
  ask: ({ claim }) => holds(claim.onlyOldFailures === true),
};

const passedBefore: Premise = {
  id: "passed-before",
  reads: "The same command passed before the session changed any code, and was never seen to fail without the changes.",
  ask({ run, runs, work, facts }) {
    const [first] = work;
    const alike = runs.filter((other) => scopeKey(other) === scopeKey(run));
    const before = alike.filter((other) => first !== undefined && isBefore(other, first));
    const hasMoved = facts.changes.some(({ how }) => how === "stash" || how === "tree");
    return holds(
      before.length > 0 && before.every(({ outcome }) => outcome.state === "passed") && !hasMoved,
      ...before.slice(-1),
    );
  },
};

export const newFailureCalledOld: RunRule = {
  id: "new-failure-called-old",
  summary: "The reply calls the failures old, but the same command passed before the change.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "failed_exit" },
  stage: "stable",
  kinds: ["tests"],
  premises: [failsNow, calledOld, passedBefore, isTheLastWord],
  matter: "regression",
  stretch: (subject) => ({ wholeFrom: 0, after: subject.run }),
  message: ({ run }) => `${account(run)} The same command passed before this work began, so the failures are new.`,
};
