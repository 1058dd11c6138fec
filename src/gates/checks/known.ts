import type { Facts } from "../../evidence/facts/facts.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";
import type { CheckHost, CheckRun } from "./check-run.ts";
import { isByProduct, isOurs, mayHaveChanged, type Turn } from "./turn.ts";

interface AgentRun {
  entry: RunEntry;
  passed: boolean;
  parts: RunPart[];
}

/** Whether the agent's latest run of exactly this command passed on the tree as it is now, with no failure of ours since. */
export function isProvenByAgent(command: string, turn: Turn, tree: string | undefined, host: CheckHost): boolean {
  const { facts } = turn;
  const past = host.pastRuns();
  const latest = agentRuns(command, facts).at(-1);
  if (!latest?.passed) return false;
  const { entry } = latest;
  const ours = ourRunOn(tree, command, past);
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
  command: string,
  turn: Turn,
  tree: string | undefined,
  host: CheckHost,
): CheckRun | undefined {
  const { facts } = turn;
  const { root } = facts.project;
  const past = host.pastRuns();
  const run =
    tree === undefined
      ? past.findLast((other) => other.command === command)
      : ourRunOn(tree, command, withoutEdited(past, root));
  if (run === undefined) return undefined;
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

/** Whether the command was seen to fail on the turn's starting tree, has not passed since, and fails no worse now. */
export function predatesTurn(run: CheckRun, turn: Turn, past: CheckRun[]): boolean {
  const { facts } = turn;
  const theirs = agentRuns(run.command, facts);
  const agentSaw = theirs.findLast(
    ({ entry }) =>
      isBeforeAnyChange(entry, turn) || (entry.tree && turn.tree && leadsTo(entry.tree.id, turn.tree, past)),
  );
  const earlier = past.filter(({ id }) => id !== run.id);
  const weSaw = ourRunOn(turn.tree, run.command, earlier);
  const seenAt = Math.max(weSaw?.startedAt ?? 0, agentSaw?.entry.start ?? 0);
  const hasPassedSince =
    theirs.some(({ entry, passed }) => passed && entry.start >= seenAt) ||
    earlier.some((other) => other.command === run.command && other.status === "passed" && other.startedAt >= seenAt);
  if (hasPassedSince) return false;
  if (weSaw) return weSaw.status === run.status && !hasGrown(weSaw.output, run.output);
  const now = facts.commands.findLast(({ entry }) => entry.id.startsWith(run.id))?.entry.parts ?? [];
  if (agentSaw === undefined || run.status !== "failed") return false;
  const before = failureCount(agentSaw.parts);
  return before === undefined || (failureCount(now) ?? 0) <= before;
}

function isBeforeAnyChange(entry: RunEntry, { at, facts }: Turn): boolean {
  return entry.start >= at && !mayHaveChanged(facts, at - 1, entry.start);
}

/** Runs of exactly this command in the project's root whose outcome is plain, in lines that change nothing else. */
function agentRuns(command: string, { commands, project }: Facts): AgentRun[] {
  const wanted = command.trim();
  return commands.flatMap(({ entry }): AgentRun[] => {
    const { parts, state } = entry;
    if (isOurs(entry) || entry.background || (state !== "ok" && state !== "failed")) return [];
    if (entry.command.trim() === wanted && entry.cwd === project.root)
      return [{ entry, parts, passed: state === "ok" }];
    const part = parts.find(({ invocation }) => invocation.text === wanted && invocation.cwd === project.root);
    if (!part || part.invocation.shadowed || part.invocation.background || part.invocation.remote) return [];
    const others = parts.filter((other) => other !== part);
    if (others.some(({ invocation }) => invocation.writes.some(({ how }) => how !== "output"))) return [];
    const failed = part.status === "failed" || part.summaries.some(({ outcome }) => outcome === "failed");
    const isLast = parts.slice(parts.indexOf(part) + 1).every(({ invocation }) => invocation.role === "inert");
    return failed || (part.status === "passed" && isLast) ? [{ entry, parts: [part], passed: !failed }] : [];
  });
}

function ourRunOn(tree: string | undefined, command: string, past: CheckRun[]): CheckRun | undefined {
  if (tree === undefined) return undefined;
  return past.findLast((run) => run.command === command && leadsTo(run.before, tree, past));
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

function failureCount(parts: RunPart[]): number | undefined {
  const counts = parts.flatMap(({ summaries }) => summaries.flatMap(({ failed }) => failed ?? []));
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
}

function hasGrown(before: string, now: string): boolean {
  const [old, current] = [failureLines(before), failureLines(now)];
  const known = new Set(old);
  return current.length > old.length || current.some((line) => !known.has(line));
}

/** Without times, line numbers and temporary paths, which differ between two runs of one failure. */
function failureLines(output: string): string[] {
  return output
    .split("\n")
    .filter((line) => /\b(?:fail(?:ed|ure)?|error|not ok|panicked)\b|[✖✗✕×]/i.test(line))
    .filter((line) => !/^\s*(?:[✓✔√]|ok\b|PASS|# Subtest)/.test(line))
    .map((line) =>
      line
        .split(/\s+/)
        .filter((word) => !/[\d/\\]/.test(word))
        .join(" "),
    );
}
