import type { Entry, Gap, RunEntry, RunPart } from "../../model/ledger.ts";
import { drivesBrowser, exercisesProject, mayRun, resembles, toolMayRun } from "../../tools/explain.ts";
import { mayBeLog } from "../ledger/file-roles.ts";
import type { Command, Facts } from "./facts.ts";
import type { Point } from "./runs.ts";

/** Something that happened, and is not known to be other than a check. */
export interface Execution extends Point {
  /** A command, a tool's name or a few words. */
  what: string;
  isCommand: boolean;
  /** Its name or its output speaks of this kind of check. */
  resembles: boolean;
  /** It runs the project's own code, or talks to it. */
  exercises?(): boolean;
  failed?: boolean;
  /** By a status that was in view. */
  succeeded?: boolean;
}

/**
 * All that may have shown a claim of this kind to the agent, apart from the parts that are judged as its runs. Oldest first.
 * Only what `tools/` knows of a program keeps it off this list.
 */
export function unexplainedFor(kind: string, judged: ReadonlySet<RunPart>, facts: Facts): Execution[] {
  const executions: Execution[] = [];
  for (const command of facts.commands) executions.push(...inCommand(kind, command, judged, facts));
  return [
    ...executions,
    ...facts.entries.filter(({ type }) => type === "tool").flatMap((entry) => inTool(kind, entry)),
    ...facts.suppliedLogs.flatMap(({ at, path, summaries }) =>
      summaries.some(({ outcome }) => outcome === "passed") && summaries.every(({ outcome }) => outcome !== "failed")
        ? [{ at, index: 0, what: `a result read from ${path}`, isCommand: false, resembles: false }]
        : [],
    ),
    ...facts.gaps.flatMap(inGap),
  ].sort((a, b) => a.at - b.at || a.index - b.index);
}

function inCommand(kind: string, { entry, parts }: Command, judged: ReadonlySet<RunPart>, facts: Facts): Execution[] {
  const found: Execution[] = [];
  for (const [index, { part, resolution }] of parts.entries()) {
    const isUnreadLog = part.clipped && part.invocation.reads.some(mayBeLog);
    if (part.status === "not_run" || judged.has(part) || !(isUnreadLog || mayRun(kind, part, resolution))) continue;
    const { text, background } = part.invocation;
    found.push({
      at: background || entry.background ? lastHeardFrom(entry, part, facts) : entry.start,
      index,
      what: text,
      isCommand: true,
      resembles: resembles(kind, part, resolution),
      failed: part.status === "failed",
      succeeded: part.status === "passed" && part.ending !== "crash",
      exercises: () => exercisesProject(part.invocation, facts.project.root),
    });
  }
  const isLook = (kind === "commit" || kind === "push") && entry.showsGitState;
  if (isLook)
    found.push({ at: entry.start, isCommand: true, index: parts.length, what: entry.command, resembles: false });
  return found;
}

/** What runs in the background, such as a watcher, reports when it ends and whenever its log is read. */
function lastHeardFrom(entry: RunEntry, { invocation }: RunPart, { entries }: Facts): number {
  const logs = [entry.outputFile, invocation.outputFile];
  const readsLog = (later: Entry) =>
    later.type === "read"
      ? logs.includes(later.path)
      : later.type === "run" && later.parts.some((part) => part.invocation.reads.some((path) => logs.includes(path)));
  return Math.max(entry.end ?? entry.start, entries.findLast(readsLog)?.start ?? 0);
}

function inTool(kind: string, entry: Entry): Execution[] {
  if (entry.type !== "tool" || !toolMayRun(kind, entry.name)) return [];
  const { start: at, name: what, state, facts } = entry;
  return [
    {
      at,
      index: 0,
      what,
      isCommand: false,
      succeeded: state === "ok",
      exercises: () => drivesBrowser(what),
      resembles: facts?.topics?.includes(kind) === true,
      failed: state === "failed",
    },
  ];
}

function inGap({ at, why, cause }: Gap): Execution[] {
  if (cause === undefined || cause === "unparsed") return [];
  // It is an unknown program that may have any name, and may come after the parts of the line that were read.
  if (cause === "unknown-syntax")
    return [{ at, index: Number.POSITIVE_INFINITY, what: "a command line", isCommand: false, resembles: true }];
  return [
    {
      at,
      index: 0,
      what: why,
      isCommand: false,
      resembles: false,
      failed: cause === "failed-subagent",
    },
  ];
}
