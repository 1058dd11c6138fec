import type { Facts } from "../../evidence/facts/facts.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import { type CheckResult, resultKey } from "../../model/check-result.ts";
import { isCheckKind } from "../../model/claim.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";
import { DEFAULT_CHECK_SECONDS } from "../../model/settings.ts";
import { isInside, relativeTo } from "../../util/paths.ts";
import { agentRuns, secondsOf, treeSeenBy } from "./agent-runs.ts";
import { isCheck } from "./definition.ts";

/** What a command line showed of the tests, builds, linters and type checks that the settings do not list. */
export function unlistedResults(entry: RunEntry, facts: Facts): CheckResult[] {
  const { root, settings } = facts.project;
  const tree = treeSeenBy(entry, facts);
  if (tree === undefined) return [];
  const isUnlisted = ({ invocation }: RunPart) =>
    invocation.program !== "git" &&
    !invocation.remote &&
    isInside(root, invocation.cwd) &&
    !settings.checks.some((check) => isCheck(check, invocation, root));
  return entry.parts.filter(isUnlisted).flatMap((part) => {
    const { text, cwd } = part.invocation;
    const runs = facts.runs.filter((run) => run.part === part && isCheckKind(run.kind));
    const status = statusOf(runs);
    const folder = cwd === root ? undefined : relativeTo(root, cwd);
    const check = { run: text, cwd: folder, when: [], timeoutSeconds: DEFAULT_CHECK_SECONDS };
    const seen = status && agentRuns(check, facts).find((run) => run.entry === entry && run.isLast);
    if (!seen || (status === "passed" && !seen.passed)) return [];
    return {
      check: resultKey(check),
      command: text,
      cwd: folder,
      tree,
      status,
      by: "agent",
      at: entry.start,
      seconds: secondsOf(entry),
      counts: seen.counts,
      failure: seen.failure,
      kinds: runs.filter(({ secondary }) => !secondary).map(({ kind }) => kind),
      narrowed: runs.some(({ targets, filtered }) => filtered || targets.length > 0),
    };
  });
}

function statusOf(runs: Run[]): CheckResult["status"] | undefined {
  if (runs.some(({ outcome }) => outcome.state === "failed")) return "failed";
  return runs.length > 0 && runs.every(({ outcome }) => outcome.state === "passed") ? "passed" : undefined;
}
