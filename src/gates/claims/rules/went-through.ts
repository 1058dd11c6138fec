import { isBefore } from "../../../evidence/facts/runs.ts";
import { GIT_KINDS } from "../kinds.ts";
import { passed } from "../premises/of-a-pass.ts";
import { overtaker, wasShown } from "../premises/of-git.ts";
import { open, type Premise, type RunRule, yes } from "../rule.ts";
import { account } from "../wording.ts";

const isCurrent: Premise = {
  id: "is-current",
  reads: "No newer work has overtaken it, and no later attempt failed or is pending.",
  ask(subject) {
    const { run, runs, fit } = subject;
    const isUndone = runs.some(
      (other) => isBefore(run, other) && !other.secondary && ["failed", "running"].includes(other.outcome.state),
    );
    const isBehind = overtaker(subject) !== undefined || (isUndone && fit(run) !== "named");
    return isBehind ? open(`${account(run)} The claim may be about later work.`) : yes();
  },
};

const hashAgrees: Premise = {
  id: "hash-agrees",
  reads: "If the claim gives a commit, a command of the session showed it or git has it.",
  ask(subject) {
    const {
      claim: { hash },
      run,
      facts,
    } = subject;
    const pushed = run.summaries.flatMap(({ commits = [] }) => commits);
    if (hash && pushed.length > 0 && !pushed.some((commit) => commit.slice(0, 7) === hash.slice(0, 7)))
      return open(`${account(run)} That is not the commit that the claim gives.`);
    const isReal = hash === undefined || wasShown(subject) || facts.project.live?.hasCommit(hash);
    return isReal ? yes() : open(`No command of this session showed ${hash}.`);
  },
};

export const wentThrough: RunRule = {
  id: "went-through",
  summary: "The commit or push went through, or CI was seen green, and no newer work has followed.",
  about: "run",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: GIT_KINDS,
  premises: [passed, isCurrent, hashAgrees],
  message: ({ run }) => account(run),
};
