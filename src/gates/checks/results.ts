import { type CheckResult, type Failure, resultKey, resultOn } from "../../model/check-result.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { readSummaries } from "../../tools/runners/index.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { type AgentRun, agentRuns, secondsOf, treeSeenBy } from "./agent-runs.ts";
import { originOf } from "./baseline.ts";
import type { CheckHost, CheckRun, CheckRunner } from "./check-run.ts";
import { countsOf, failureOfRun } from "./failure.ts";
import { isProvenByAgent } from "./known.ts";
import { isByProduct, type Turn } from "./turn.ts";

/** Of each check. Every result costs a question to git, and the first run is the likeliest baseline. */
const NEWEST_NOTED = 3;

/** `undefined` for a run that says nothing of one tree: it did not finish, or source changed meanwhile. */
export function resultOfRun(
  check: ProjectCheck,
  run: CheckRun,
  project: Project,
  runner: CheckRunner,
): CheckResult | undefined {
  const { status, before, after, wrote, startedAt } = run;
  if (status !== "passed" && status !== "failed") return undefined;
  if (before === undefined || !wrote.every((path) => isByProduct(path, project.root))) return undefined;
  const failure = status === "failed" ? failureOfRun(run, check, project) : undefined;
  return {
    ...particulars(check, before, failure, runner),
    status,
    left: after === before ? undefined : after,
    by: runner.by,
    at: startedAt,
    seconds: (runner.now() - startedAt) / 1000,
    counts: countsOf(readSummaries(run.output)),
  };
}

/** The run as the state of HEAD, whatever is uncommitted or was written meanwhile. */
export function baselineOfRun(
  check: ProjectCheck,
  run: CheckRun,
  project: Project,
  runner: CheckRunner,
): CheckResult | undefined {
  const result = resultOfRun(check, { ...run, wrote: [] }, project, runner);
  return result && { ...result, commit: runner.history?.commitOf("HEAD")?.id, standsFor: "baseline" };
}

/** Stores what the agent's own runs of the project's checks showed, for other sessions and worktrees. */
export function noteAgentResults(turn: Turn, host: CheckHost): void {
  const { settings, live } = turn.facts.project;
  if (!live) return;
  const stored = host.results();
  for (const check of settings.checks) {
    const runs = agentRuns(check, turn.facts).filter(({ isLast }) => isLast);
    // Only a command that looks like a check is fingerprinted as it ends.
    const treeOf = (run: AgentRun) => {
      if (run.entry.tree) return treeSeenBy(run.entry, turn.facts);
      return run === runs.at(-1) && isProvenByAgent(check, turn, undefined, host) ? live.fingerprint() : undefined;
    };
    for (const run of new Set([...runs.slice(0, 1), ...runs.slice(-NEWEST_NOTED)])) {
      const { entry, passed, counts, failure } = run;
      const tree = treeOf(run);
      if (tree === undefined || (resultOn([tree], check, stored)?.at ?? 0) >= entry.start) continue;
      const status = passed ? "passed" : "failed";
      host.keepResult({
        ...particulars(check, tree, failure, host),
        status,
        by: "agent",
        at: entry.start,
        seconds: secondsOf(entry),
        counts,
      });
    }
  }
}

function particulars(check: ProjectCheck, tree: string, failure: Failure | undefined, { history }: CheckRunner) {
  return {
    check: resultKey(check),
    command: maskSecrets(check.run),
    cwd: check.cwd,
    tree,
    failure,
    ...originOf(tree, failure, history),
  };
}
