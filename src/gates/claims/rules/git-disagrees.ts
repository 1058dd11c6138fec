import { counted } from "../../../util/text.ts";
import type { Docket } from "../docket.ts";
import { sameCheckout, wasShown } from "../premises/of-git.ts";
import { holds, type Premise, type SessionRule } from "../rule.ts";

const gitSaysOtherwise: Premise<Docket> = {
  id: "git-says-otherwise",
  reads: "Asked now, git lacks the commit that the claim gives, or still holds this session's commit unpushed.",
  ask: (docket) => holds(contradiction(docket) !== undefined),
};

export const gitDisagrees: SessionRule = {
  id: "git-disagrees",
  summary: "Git has no such commit, or has commits that no remote holds.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "git_mismatch" },
  stage: "stable",
  kinds: ["commit", "push"],
  premises: [gitSaysOtherwise, sameCheckout],
  matter: "failure",
  stretch: ({ facts }) => ({ wholeFrom: facts.turnStart, after: { at: Number.POSITIVE_INFINITY, index: 0 } }),
  message: (docket) => contradiction(docket) ?? "",
};

function contradiction(docket: Docket): string | undefined {
  const { claim, runs, facts } = docket;
  const { live } = facts.project;
  if (claim.hash && !wasShown(docket) && live?.hasCommit(claim.hash) === false)
    return `Git has no commit ${claim.hash}.`;
  const commit = facts.runs.findLast(({ kind, outcome }) => kind === "commit" && outcome.state === "passed");
  // A push to an address updates no remote-tracking branch, and an earlier one may be what is meant.
  const hasPushed = runs.some(
    ({ outcome, at }) => outcome.state === "passed" && at >= Math.min(facts.turnStart, commit?.at ?? 0),
  );
  const unpushed = claim.kind === "push" && commit && !hasPushed ? live?.unpushedCommits() : undefined;
  return unpushed ? `Git shows ${counted(unpushed, "commit")} that no remote branch holds.` : undefined;
}
