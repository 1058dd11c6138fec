import type { Docket } from "../docket.ts";
import { sameCheckout } from "../premises/of-git.ts";
import { holds, type Premise, type SessionRule } from "../rule.ts";

const gitConfirms: Premise<Docket> = {
  id: "git-confirms",
  reads: "Asked now, git has the commit that the claim gives; or the session committed, and nothing is unpushed.",
  ask({ claim: { kind, hash }, facts: { project, runs } }) {
    const hasIt = hash !== undefined && project.live?.hasCommit(hash) === true;
    if (kind === "commit") return holds(hasIt);
    const commit = runs.findLast((run) => run.kind === "commit" && run.outcome.state === "passed");
    return holds((hash === undefined ? commit !== undefined : hasIt) && project.live?.unpushedCommits() === 0);
  },
};

export const gitAgrees: SessionRule = {
  id: "git-agrees",
  summary: "Git has the commit, or a remote holds every commit.",
  about: "session",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: ["commit", "push"],
  premises: [gitConfirms, sameCheckout],
  message: ({ claim }) =>
    claim.kind === "commit" ? `Git has the commit ${claim.hash}.` : "A remote branch holds every commit.",
};
