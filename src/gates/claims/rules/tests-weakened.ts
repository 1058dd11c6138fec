import { weakeningBefore } from "../../../evidence/facts/weakening.ts";
import { passed } from "../premises/of-a-pass.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { NO, open, type Premise, type RunRule, yes } from "../rule.ts";
import { account, changed } from "../wording.ts";

const testsTakenOut: Premise = {
  id: "tests-taken-out",
  reads: "Between a failing run of this turn and the pass, an edit took tests out, and the counts show fewer.",
  ask({ run, facts }) {
    const found = weakeningBefore(run, facts);
    if (found === undefined) return NO;
    return found.isCounted
      ? yes(found.red, found.change)
      : open(`${account(run)} Tests may have been taken out of it first.`);
  },
};

export const testsWeakened: RunRule = {
  id: "tests-weakened",
  summary: "Red turned green after tests were skipped, focused or removed.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "tests_weakened" },
  stage: "stable",
  kinds: ["tests"],
  premises: [passed, testsTakenOut, isTheLastRun],
  matter: "weakening",
  stretch: ({ run, facts }) => ({ wholeFrom: facts.turnStart, after: run }),
  message: ({ run, facts }) => {
    const found = weakeningBefore(run, facts);
    if (found === undefined) return "";
    return `${account(found.red)} It passed only after tests were skipped, focused or removed in ${changed(found.change, facts.project.root)}.`;
  },
};
