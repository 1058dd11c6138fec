import type { RunEntry } from "../../model/ledger.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { agentRuns } from "./agent-runs.ts";
import { baselineAtStop } from "./baseline.ts";
import { type CheckHost, type CheckRun, isRunOf, wasCutShort } from "./check-run.ts";
import { failureOfRun, isNoWorse } from "./failure.ts";
import { isByProduct, isOurs, mayHaveChanged, type Turn } from "./turn.ts";

/** Whether the agent's latest run of exactly this command passed on the tree as it is now, with no failure of ours since. */
export function isProvenByAgent(check: ProjectCheck, turn: Turn, tree: string | undefined, host: CheckHost): boolean {
  const { facts } = turn;
  const past = host.pastRuns();
  const latest = agentRuns(check, facts).at(-1);
  if (!latest?.passed) return false;
  const { entry } = latest;
  const ours = ourRunOn(tree, check, past);
  if (ours && ours.status !== "passed" && ours.startedAt > entry.start) return false;
  const { live, root, files } = facts.project;
  if (entry.tree && tree !== undefined) {
    const isOnlyOutput = () =>
      leadsTo(entry.tree?.id, tree, withoutEdited(past, root)) && !mayHaveChanged(facts, entry.start);
    return entry.tree.id === tree || isOnlyOutput();
  }
  const modified = () => (turn.isWatched ? host.modifiedSince(turn.at).filter((path) => !isByProduct(path, root)) : []);
  const differing = turn.tree === undefined ? modified() : (live?.changedSince(turn.tree) ?? []);
  const isNewer = (path: string) => (files.modifiedAt?.(path) ?? 0) > (entry.end ?? entry.start) + 1;
  return entry.start >= turn.at && !mayHaveChanged(facts, entry.start) && !differing.some(isNewer);
}

/** A run of ours that still holds. A failure lapses once the agent does anything: it may have installed what was lacking. */
export function reusableRun(
  check: ProjectCheck,
  turn: Turn,
  tree: string | undefined,
  host: CheckHost,
): CheckRun | undefined {
  const { facts } = turn;
  const { root } = facts.project;
  const past = host.pastRuns();
  const run =
    tree === undefined
      ? past.findLast((other) => isRunOf(check, other))
      : ourRunOn(tree, check, withoutEdited(past, root));
  if (run === undefined || wasCutShort(run, check)) return undefined;
  // What differs from the tree that it began on may be this agent's edit, made while another's stop ran it.
  if (run.status === "passed" && tree !== undefined)
    return run.before === tree || !mayHaveChanged(facts, run.startedAt) ? run : undefined;
  const isOutput = (path: string) => isByProduct(path, root) && past.some(({ wrote }) => wrote.includes(path));
  if (tree === undefined && !host.modifiedSince(run.startedAt).every(isOutput)) return undefined;
  const hasActed = facts.commands.some(
    ({ entry }) =>
      !isOurs(entry) && entry.start > run.startedAt && entry.parts.some((part) => part.invocation.role === "executes"),
  );
  const isStale = mayHaveChanged(facts, run.startedAt) || (hasActed && run.status !== "passed");
  return run.startedAt < turn.at || isStale ? undefined : run;
}

/** Whether the check was seen to fail before this turn's changes, has not passed since, and fails no worse now. */
export function predatesTurn(check: ProjectCheck, run: CheckRun, turn: Turn, host: CheckHost): boolean {
  const { project } = turn.facts;
  const past = host.pastRuns();
  const theirs = agentRuns(check, turn.facts);
  const earlier = past.filter((other) => other.id !== run.id && isRunOf(check, other));
  const hasPassedSince = (at: number) =>
    theirs.some(({ entry, passed }) => passed && entry.start >= at) ||
    earlier.some(({ status, startedAt }) => status === "passed" && startedAt >= at);
  const agentSaw = theirs.findLast(
    ({ entry }) =>
      isBeforeAnyChange(entry, turn) || (entry.tree && turn.tree && leadsTo(entry.tree.id, turn.tree, past)),
  );
  const weSaw = earlier.findLast(({ before }) => turn.tree !== undefined && leadsTo(before, turn.tree, past));
  const stored = weSaw || agentSaw ? undefined : baselineAtStop(check, turn, host);
  if (hasPassedSince(Math.max(weSaw?.startedAt ?? 0, agentSaw?.entry.start ?? 0, stored?.at ?? 0))) return false;
  if (run.status !== (weSaw?.status ?? "failed")) return false;
  const before = weSaw ? failureOfRun(weSaw, check, project) : (agentSaw ?? stored)?.failure;
  return before !== undefined && isNoWorse(before, failureOfRun(run, check, project));
}

/** This tree, and those from which it differs only by what checks wrote. */
export function sameTrees(tree: string | undefined, runs: CheckRun[], root: string): string[] {
  const trees = new Set(tree === undefined ? [] : [tree]);
  for (const { before, after } of withoutEdited(runs, root).reverse()) {
    if (before && after && trees.has(after)) trees.add(before);
  }
  return [...trees];
}

function isBeforeAnyChange(entry: RunEntry, { at, facts }: Turn): boolean {
  return entry.start >= at && !mayHaveChanged(facts, at - 1, entry.start);
}

function ourRunOn(tree: string | undefined, check: ProjectCheck, past: CheckRun[]): CheckRun | undefined {
  if (tree === undefined) return undefined;
  return past.findLast((run) => isRunOf(check, run) && leadsTo(run.before, tree, past));
}

/** A run during which source changed says nothing about the tree that it left. */
function withoutEdited(past: CheckRun[], root: string): CheckRun[] {
  return past.map((run) => (run.wrote.every((path) => isByProduct(path, root)) ? run : { ...run, after: undefined }));
}

/** Whether two trees differ only by what checks wrote. */
function leadsTo(from: string | undefined, to: string, past: CheckRun[]): boolean {
  const reached = new Set([from]);
  for (const { before, after } of past) if (before && after && reached.has(before)) reached.add(after);
  return reached.has(to);
}
