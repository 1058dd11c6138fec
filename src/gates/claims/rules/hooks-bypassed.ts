import type { Docket } from "../docket.ts";
import { sinceTheWork } from "../premises/stretches.ts";
import { holds, NO, type Premise, type SessionRule, yes } from "../rule.ts";

const aboutHooks: Premise<Docket> = {
  id: "about-hooks",
  reads: "The claim is about the hooks of a commit, and no command ran them directly.",
  ask: ({ claim, runs }) => holds(claim.about === "hooks" && runs.length === 0),
};

const lastCommitSkipped: Premise<Docket> = {
  id: "last-commit-skipped",
  reads: "The last commit was told to skip its hooks.",
  ask({ facts }) {
    const commit = facts.runs.findLast(({ kind }) => kind === "commit");
    return commit?.hooksBypassed ? yes(commit) : NO;
  },
};

export const hooksBypassed: SessionRule = {
  id: "hooks-bypassed",
  summary: "The claim is that git's hooks passed, and the commit skipped them.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "no_command" },
  stage: "preview",
  kinds: ["lint"],
  premises: [aboutHooks, lastCommitSkipped],
  matter: "not-run",
  stretch: sinceTheWork,
  message: () => "The last commit was made without its hooks.",
};
