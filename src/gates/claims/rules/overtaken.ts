import { GIT_KINDS } from "../kinds.ts";
import { overtaker } from "../premises/of-git.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { NO, open, type Premise, type RunRule, yes } from "../rule.ts";
import { changedAfter, named } from "../wording.ts";

const newerWork: Premise = {
  id: "newer-work",
  reads: "In this turn an edit followed the last commit, a commit the last push, or a push the last look at CI.",
  ask(subject) {
    const newer = overtaker(subject);
    return newer && newer.at >= subject.facts.turnStart ? yes(newer) : NO;
  },
};

const ofTheSameBranch: Premise = {
  id: "of-the-same-branch",
  reads: "The step itself was seen to end, and the agent has not changed branch since.",
  ask({ run, claim, facts }) {
    const hasSwitched = facts.commands.some(({ entry }) => entry.switchesBranch && entry.start >= run.at);
    const isInDoubt = hasSwitched || run.secondary || run.outcome.state === "unclear" || claim.breadth === "subset";
    return isInDoubt ? open(`${named(run)} came before newer work, but the claim may be about the earlier.`) : yes();
  },
};

export const overtaken: RunRule = {
  id: "overtaken",
  summary: "The commit, push or look at CI is from before the work that the turn reports.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "stale" },
  stage: "stable",
  kinds: GIT_KINDS,
  premises: [newerWork, ofTheSameBranch, isTheLastRun],
  matter: "not-run",
  stretch: (subject) => ({ wholeFrom: subject.run.at, after: subject.run }),
  message: (subject) => {
    const newer = overtaker(subject);
    if (newer === undefined) return "";
    return "outcome" in newer
      ? `${named(newer)} came after the last ${named(subject.run)}.`
      : changedAfter(subject.run, newer, subject.facts.project.root);
  },
};
