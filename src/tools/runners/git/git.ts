import type { RunnerCall } from "../call.ts";
import { type LineContext, type LineReport, start, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

/** Subcommands that may run any program. */
const RUNNING = "bisect rebase submodule hook filter-branch";
const PLAIN =
  "add am apply archive blame branch cat-file check-ignore checkout cherry-pick clean clone commit config describe diff fetch for-each-ref grep init log ls-files ls-remote ls-tree merge merge-base mv pull push reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref stash status switch tag worktree";

export const git: Tool = {
  name: "git",
  ecosystem: "any",
  valueOptions: "-C -c --git-dir --work-tree -m --message -F --file --author --date -X -o --push-option",
  idleOptions: "--dry-run",
  checks(call) {
    if (call.is("commit")) return [record("commit", call)];
    if (call.is("push")) return call.has("-n") ? [] : [record("push", call)];
    const commits = call.is("merge cherry-pick revert am") || (call.is("rebase") && !call.has("-x --exec"));
    if (commits && !call.has("--abort --quit --no-commit --squash") && !(call.has("-n") && !call.is("merge"))) {
      return [{ kind: "commit", runner: "git commit", implied: true }];
    }
    return call.is(PLAIN) || (call.is(RUNNING) && call.has("--abort")) ? [] : undefined;
  },
  readers: [
    {
      kind: "commit",
      runner: "git commit",
      rules: [
        total("] ", /^\[(?:detached HEAD|[^\s\]]+)(?: \([^)]+\))? ([\da-f]{7,40})\] /, readCommit),
        total("Merge made by ", /^Merge made by the '\w+' strategy\.$/, "passed"),
        // `git status` says the same after a commit, and then it is no verdict on one.
        total(
          " to commit",
          /^(?:nothing to commit|nothing added to commit|no changes added to commit)\b/,
          (_, { has }) => (has(" changed, ") || has(" changed\n") ? undefined : { outcome: "empty", ambiguous: true }),
        ),
        total("Automatic merge failed", /^Automatic merge failed; /, "failed"),
        total("error: could not ", /^error: could not (?:apply|revert) [\da-f]{7}/, "failed"),
        total("Aborting commit", /^Aborting commit/, "failed"),
        total("Author identity unknown", /^Author identity unknown$/, "failed"),
        total("failed to write commit", /^fatal: failed to write commit object$/, "failed"),
        total("Committing is not possible", /^error: Committing is not possible/, "failed"),
        total("husky - ", /^husky - (?:pre-commit|commit-msg) (?:script failed|hook exited)/, "failed"),
      ],
    },
    {
      kind: "push",
      runner: "git push",
      accumulates: true,
      rules: [
        start("To ", /^To (?:\S+[:/]\S+|\S+\.git)$/),
        total(
          " -> ",
          /^(?:[+*] +)?(?:[\da-f]{7,}\.{2,3}([\da-f]{7,})|\[new (?:branch|tag|reference)\]) +(\S+) +-> (\S+)(?: +\(forced update\))?$/,
          ([, commit, source = "", destination = ""], { previous, has }) => {
            const pushed: LineReport = { outcome: "passed", commits: commit ? [commit] : [] };
            // A fetch lists refs in the same way, under `From` and into `origin/...`.
            if (previous().startsWith("To ")) return pushed;
            const fetched = has("From ") || destination.endsWith(`/${source}`) || destination === "FETCH_HEAD";
            return fetched || destination.startsWith("origin/") ? undefined : pushed;
          },
        ),
        total("Everything up-to-date", /^Everything up-to-date$/, "passed"),
        total("rejected]", /^! +\[(?:remote )?rejected\] /, (_, { previous, has }) =>
          has("From ") && !previous().startsWith("To ") ? undefined : "failed",
        ),
        total("failed to push", /^error: failed to push some refs/, "failed"),
        total(
          "fatal: ",
          /^fatal: (?:The current branch \S+ has no upstream branch|No configured push destination)/,
          "failed",
        ),
        total("Permission to ", /^(?:remote|ERROR): Permission to \S+ denied/, "failed"),
        total(
          "fatal: ",
          /^fatal: (?:Authentication failed|Could not read from remote|could not read Username|unable to access ')/,
          () => ({ outcome: "failed", ambiguous: true }),
        ),
      ],
    },
  ],
};

function record(kind: "commit" | "push", call: RunnerCall): Proof {
  const hooksBypassed =
    call.has("--no-verify") ||
    (kind === "commit" && call.hasLetter("n")) ||
    call.values("-c").includes("core.hooksPath=/dev/null");
  return {
    kind,
    runner: `git ${kind}`,
    ...((call.hasLetter("q") || call.has("--quiet")) && { silentOnSuccess: true }),
    ...(hooksBypassed && { hooksBypassed }),
  };
}

function readCommit([, hash = ""]: string[], { indented, next }: LineContext): "passed" | undefined {
  // Logs put a process id in the same place, so digits alone need git's next line as well.
  const isHash = /[a-f]/.test(hash) || /^(?:\d+ files? changed|Date: |Author: )/.test(next());
  return isHash && !indented ? "passed" : undefined;
}
