import type { Command, Facts } from "../../evidence/facts/facts.ts";
import type { CheckResult, Failure } from "../../model/check-result.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { isMeantAsCheck } from "../../tools/resolve.ts";
import { isCheck } from "./definition.ts";
import { countsOf, failureOf } from "./failure.ts";
import { isOurs, mayHaveChanged } from "./turn.ts";

export interface AgentRun {
  entry: RunEntry;
  passed: boolean;
  counts?: CheckResult["counts"];
  failure?: Failure;
  /** Nothing later in its line can have changed the tree, so the line's fingerprint is the run's. */
  isLast: boolean;
}

/** The agent's runs of exactly this check whose outcome is plain, in lines that change nothing else. */
export function agentRuns(check: ProjectCheck, facts: Facts): AgentRun[] {
  const { root } = facts.project;
  return facts.commands.flatMap((command): AgentRun[] => {
    const { entry } = command;
    const { parts, state } = entry;
    if (isOurs(entry) || entry.background || (state !== "ok" && state !== "failed")) return [];
    if (isCheck(check, { text: entry.command, cwd: entry.cwd }, root))
      return [runOf(entry, parts, state === "ok", true)];
    const part = parts.find(({ invocation }) => isCheck(check, invocation, root));
    if (!part || part.invocation.shadowed || part.invocation.background || part.invocation.remote) return [];
    const others = parts.filter((other) => other !== part);
    if (others.some(({ invocation }) => invocation.writes.some(({ how }) => how !== "output"))) return [];
    const failed = part.status === "failed" || part.summaries.some(({ outcome }) => outcome === "failed");
    const isLast = command.parts.slice(parts.indexOf(part) + 1).every(leavesSource);
    return failed || (isLast && hasPassed(part, command, facts)) ? [runOf(entry, [part], !failed, isLast)] : [];
  });
}

/** The fingerprint of the line's end, unless another call may have changed files while it ran. */
export function treeSeenBy({ tree, start, end = start }: RunEntry, facts: Facts): string | undefined {
  return tree?.root === facts.project.root && !mayHaveChanged(facts, start, end) ? tree.id : undefined;
}

/** A call that was journalled on completion does not show how long it took. */
export function secondsOf({ start, end = start }: RunEntry): number | undefined {
  return end - start > 1 ? (end - start) / 1000 : undefined;
}

function leavesSource({ part: { invocation }, resolution }: Command["parts"][number]): boolean {
  if (invocation.role === "inert" || invocation.program === "git") return true;
  return isMeantAsCheck(resolution) && resolution.rewrites.length + resolution.writes.length === 0;
}

/** Behind `| tail` the status is lost. The summary then speaks for the whole check only if that is one program. */
function hasPassed(part: RunPart, { parts }: Command, { runs }: Facts): boolean {
  if (part.status !== "hidden") return part.status === "passed";
  const own = runs.filter((run) => run.part === part && !run.secondary);
  const isOneProgram = parts.find((resolved) => resolved.part === part)?.resolution.programs === 1;
  return isOneProgram && own.length > 0 && own.every(({ outcome }) => outcome.state === "passed");
}

function runOf(entry: RunEntry, parts: RunPart[], passed: boolean, isLast: boolean): AgentRun {
  const summaries = parts.flatMap((part) => part.summaries);
  const failure = failureOf(summaries);
  // Without a count, nothing would show that a list from part of the output is incomplete.
  const isCut = failure.count === undefined && parts.some(({ view, clipped }) => view !== "whole" || clipped);
  const seen = isCut ? { names: [] } : failure;
  return { entry, passed, isLast, counts: countsOf(summaries), failure: passed ? undefined : seen };
}
