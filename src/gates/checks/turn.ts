import type { Change } from "../../evidence/facts/changes.ts";
import { type Command, type Facts, factsOf } from "../../evidence/facts/facts.ts";
import { isBystander, isInSourceFolder } from "../../evidence/ledger/file-roles.ts";
import { type Entry, type Gap, isLostSubagent } from "../../model/ledger.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { isMeantAsCheck } from "../../tools/resolve.ts";
import { ecosystemOfFile } from "../../tools/runners/index.ts";
import { matchesAny } from "../../util/globs.ts";
import { isInside, relativeTo } from "../../util/paths.ts";
import type { GateContext } from "../gate.ts";
import type { CheckHost, TurnStart } from "./check-run.ts";

export interface Turn extends TurnStart {
  facts: Facts;
  /** Empty for the main agent, who answers for its subagents too. */
  agent: string;
  /** A hook saw it begin. Otherwise nothing shows that the record keeps time with the files. */
  isWatched: boolean;
}

/** File times and a harness's stamps come from different clocks. */
const CLOCK_SLACK_MS = 1_000;
const WRITING_TOOL = /write|edit|create|replace|insert|patch|move|rename|delete|remove|apply|generate/i;

/** Reads the record afresh. */
export async function readTurn(agent: string, context: GateContext, host: CheckHost): Promise<Turn> {
  const { root, settings, files } = context;
  const facts = factsOf(await context.record(true), { root, settings, files, live: await context.live?.() }, agent);
  const start = host.turnStart();
  return { facts, agent, at: start?.at ?? facts.turnStart, tree: start?.tree, isWatched: start !== undefined };
}

/** The checks of a stop whose `when` matches a file that this agent changed in this turn. */
export function dueChecks(turn: Turn, host: CheckHost): ProjectCheck[] {
  const { root, settings, live } = turn.facts.project;
  if (turn.tree !== undefined && live?.fingerprint() === turn.tree) return [];
  const names = changedPaths(turn, host).map((path) => relativeTo(root, path));
  return settings.checks.filter((check) => check.at !== "push" && names.some((name) => concerns(check, name)));
}

/** `name` is a file's path from the project's root. */
export function concerns({ when }: ProjectCheck, name: string): boolean {
  return when.length === 0 || matchesAny(when, name);
}

/** Whether the record shows anything in this span that may have changed the project's files. */
export function mayHaveChanged(facts: Facts, after: number, before = Number.POSITIVE_INFINITY): boolean {
  const entries = [...projectChanges(facts).map(({ entry }) => entry), ...unexplainedSteps(facts)];
  return entries.some(({ start }) => start > after && start < before);
}

/** Whether a file that changed while a check ran can be taken for its output. Source may be anyone's edit. */
export function isByProduct(path: string, root: string): boolean {
  const name = relativeTo(root, path);
  return isBystander(name) || (ecosystemOfFile(name) === undefined && !isInSourceFolder(name));
}

/** Absolute paths of the files that this agent changed in this turn. */
export function changedPaths({ facts, agent, at, tree, isWatched }: Turn, host: CheckHost): string[] {
  const { live, root, files } = facts.project;
  const isOwn = (entry: Entry) => (entry.end ?? entry.start) >= at && (agent === "" || entry.agent === agent);
  const named = projectChanges(facts).filter(({ entry }) => isOwn(entry));
  const unexplained = unexplainedSteps(facts).filter(isOwn);
  // Where the record cannot show what the agent did, the files decide alone.
  const isUnseen = !facts.entries.some((entry) => isOwn(entry) && !isOurs(entry));
  const isBlind = (gap: Gap) => gap.at >= at && (isUnseen || isLostSubagent(gap));
  const hasGap = agent === "" && ((isUnseen && at === 0) || facts.gaps.some(isBlind));
  const byChecks = new Set(host.pastRuns().flatMap(({ startedAt, wrote }) => (startedAt >= at ? wrote : [])));
  const isOwnChange = (path: string) => {
    if (named.some((change) => change.path === path)) return true;
    if (byChecks.has(path) && isByProduct(path, root)) return false;
    if (hasGap || named.some((change) => covers(change.path, path, root))) return true;
    const modifiedAt = unexplained.length > 0 && isWatched ? files.modifiedAt?.(path) : undefined;
    return unexplained.some((entry) => mayHaveWritten(entry, modifiedAt, at));
  };
  const differing = tree === undefined ? undefined : live?.changedSince(tree);
  if (differing !== undefined) return differing.filter(isOwnChange);

  const paths = named.filter(({ how }) => how !== "output").map(({ path }) => path);
  const ignored = live?.ignored(paths) ?? [];
  const unnamed = hasGap || unexplained.length > 0 ? host.modifiedSince(at).filter(isOwnChange) : [];
  return [...paths.filter((path) => !ignored.includes(path)), ...unnamed];
}

function projectChanges({ changes, project }: Facts): Change[] {
  return changes.filter(({ entry, path }) => !isOurs(entry) && isInside(project.root, path));
}

function covers(written: string, path: string, root: string): boolean {
  return isInside(written, path) || matchesAny([relativeTo(root, written)], relativeTo(root, path));
}

/** Scripts, generators and tools, which write files without naming them. */
function unexplainedSteps({ commands, entries, project }: Facts): Entry[] {
  const isCheck = (text: string) => project.settings.checks.some(({ run }) => run.trim() === text.trim());
  const mayWrite = ({ part: { invocation }, resolution }: Command["parts"][number]) =>
    invocation.writes.some(({ path, uncertain }) => uncertain || path.includes("$")) ||
    (invocation.role === "executes" &&
      invocation.program !== "git" &&
      !isMeantAsCheck(resolution) &&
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
