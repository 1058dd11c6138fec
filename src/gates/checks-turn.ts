import type { Change } from "../evidence/changes.ts";
import type { Command, History } from "../evidence/history.ts";
import { LOST_SUBAGENT } from "../evidence/record.ts";
import type { CheckRun, TurnStart } from "../model/check-run.ts";
import { matchesAny } from "../model/globs.ts";
import type { Entry, Gap } from "../model/ledger.ts";
import { isInside, relativeTo } from "../model/paths.ts";
import type { ProjectCheck } from "../model/settings.ts";

export interface Turn extends TurnStart {
  history: History;
  /** Empty for the main agent, who answers for its subagents too. */
  agent: string;
}

/** File times and a harness's stamps come from different clocks. */
const CLOCK_SLACK_MS = 1_000;
const WRITING_TOOL = /write|edit|create|replace|insert|patch|move|rename|delete|remove|apply|generate/i;

/** The checks whose `when` matches a file that this agent changed in this turn. */
export function dueChecks(turn: Turn, pastRuns: CheckRun[]): ProjectCheck[] {
  const { root, settings } = turn.history.project;
  const paths = changedPaths(turn, pastRuns).map((path) => relativeTo(root, path));
  return settings.checks.filter(({ when }) => paths.some((path) => when.length === 0 || matchesAny(when, path)));
}

/** Whether the record shows anything in this span that may have changed the project's files. */
export function mayHaveChanged(history: History, after: number, before = Number.POSITIVE_INFINITY): boolean {
  const entries = [...projectChanges(history).map(({ entry }) => entry), ...unexplainedSteps(history)];
  return entries.some(({ start }) => start > after && start < before);
}

function changedPaths({ history, agent, at, tree }: Turn, pastRuns: CheckRun[]): string[] {
  const { live, root } = history.project;
  const isOwn = (entry: Entry) => (entry.end ?? entry.start) >= at && (agent === "" || entry.agent === agent);
  const named = projectChanges(history).filter(({ entry }) => isOwn(entry));
  const differing = tree === undefined ? undefined : live?.changedSince(tree);
  if (differing === undefined) {
    const paths = named.filter(({ how }) => how !== "output").map(({ path }) => path);
    const ignored = live?.ignored(paths) ?? [];
    return paths.filter((path) => !ignored.includes(path));
  }
  const unexplained = unexplainedSteps(history).filter(isOwn);
  // Where the record cannot show what the agent did, the fingerprint decides alone.
  const isUnseen = !history.entries.some((entry) => isOwn(entry) && !isOurs(entry));
  const isBlind = (gap: Gap) => gap.at >= at && (isUnseen || gap.why === LOST_SUBAGENT);
  const hasGap = agent === "" && history.gaps.some(isBlind);
  const byChecks = new Set(pastRuns.filter(({ startedAt }) => startedAt >= at).flatMap(({ wrote }) => wrote));
  return differing.filter((path) => {
    if (named.some((change) => change.path === path)) return true;
    if (byChecks.has(path)) return false;
    if (hasGap || named.some((change) => covers(change.path, path, root))) return true;
    const modifiedAt = unexplained.length > 0 ? live?.modifiedAt(path) : undefined;
    return unexplained.some((entry) => mayHaveWritten(entry, modifiedAt, at));
  });
}

function projectChanges({ changes, project }: History): Change[] {
  return changes.filter(({ entry, path }) => !isOurs(entry) && isInside(project.root, path));
}

function covers(written: string, path: string, root: string): boolean {
  return isInside(written, path) || matchesAny([relativeTo(root, written)], relativeTo(root, path));
}

/** Scripts, generators and tools, which write files without naming them. */
function unexplainedSteps({ commands, entries, project }: History): Entry[] {
  const isCheck = (text: string) => project.settings.checks.some(({ run }) => run.trim() === text.trim());
  const mayWrite = ({ part: { invocation }, resolution }: Command["parts"][number]) =>
    invocation.writes.some(({ path, uncertain }) => uncertain || path.includes("$")) ||
    (invocation.role === "executes" &&
      invocation.program !== "git" &&
      resolution.checks.length + resolution.named.length === 0 &&
      !isCheck(invocation.text));
  return [
    ...commands
      .filter(({ entry, parts }) => !entry.by && !isCheck(entry.command) && (entry.opaque || parts.some(mayWrite)))
      .map(({ entry }) => entry),
    ...entries.filter((entry) => entry.type === "tool" && WRITING_TOOL.test(entry.name)),
  ];
}

function mayHaveWritten({ start, end, state }: Entry, modifiedAt: number | undefined, turnStart: number): boolean {
  // A deleted file has no time, and a moved or unpacked one keeps an old one.
  if (modifiedAt === undefined || modifiedAt < turnStart || end === undefined) return true;
  // A call that was journalled on completion does not show when it began.
  const began = end > start ? start : turnStart;
  return modifiedAt >= began - CLOCK_SLACK_MS && (state === "background" || modifiedAt <= end + CLOCK_SLACK_MS);
}

export function isOurs(entry: Entry): boolean {
  return entry.type === "run" && entry.by === "onus";
}
