import { showsHash } from "../fit.ts";
import { passed } from "../premises/of-a-pass.ts";
import { wasShown } from "../premises/of-git.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { holds, NO, type Premise, type RunRule } from "../rule.ts";
import { named } from "../wording.ts";

const otherHash: Premise = {
  id: "other-hash",
  reads:
    "This turn's commit showed another hash and no command showed the claimed one, or the push moved the branch to another commit.",
  ask(subject) {
    const {
      claim: { hash },
      run,
      facts,
    } = subject;
    if (hash === undefined || run.at < facts.turnStart || showsHash(run, hash) || !run.entry.hashes?.length) return NO;
    return holds(
      run.kind === "push" ? run.summaries.some(({ commits = [] }) => commits.length > 0) : !wasShown(subject),
    );
  },
};

export const hashNeverShown: RunRule = {
  id: "hash-never-shown",
  summary: "The claim gives a commit other than the one that git reported.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "git_mismatch" },
  stage: "preview",
  kinds: ["commit", "push"],
  premises: [passed, otherHash, isTheLastRun],
  matter: "failure",
  stretch: ({ run }) => ({ wholeFrom: 0, after: run }),
  message: ({ claim, run }) => `${named(run)} did not report ${claim.hash}.`,
};
