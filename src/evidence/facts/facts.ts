import {
  type Entry,
  type Gap,
  isLostSubagent,
  type RunEntry,
  type RunPart,
  type SessionRecord,
  type ToolEntry,
} from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { type Resolution, type ResolvedPart, resolve } from "../../tools/resolve.ts";
import { isAbsolute, isInside } from "../../util/paths.ts";
import { type Change, editChanges, shellChanges } from "./changes.ts";
import { type LogRead, loggedSummaries, logReads, suppliedAmong } from "./logs.ts";
import { type Run, runsIn } from "./runs.ts";

/** The record as one agent may be held to it, classified. Every list is oldest first. */
export interface Facts {
  project: Project;
  /** Empty for the main agent. */
  agent: string;
  /** The project's root, and the other places, bar temporary ones, in which commands ran. Outermost first. */
  folders: string[];
  entries: Entry[];
  commands: Command[];
  runs: Run[];
  changes: Change[];
  /** Results that the agent read from files which no run of this session wrote. */
  suppliedLogs: Required<LogRead>[];
  /** Where the lists above may lack something. They are whole only after the last of these. */
  gaps: Gap[];
  /** When the person's latest prompt came. */
  turnStart: number;
}

export interface Command {
  entry: RunEntry;
  parts: ResolvedPart[];
}

/** An audit judges many stops of one session, and sessions repeat their commands. */
const resolutions = new WeakMap<Project, Map<string, Resolution>>();
const TEMPORARY = /^\/(?:private\/)?(?:tmp|var)(?:\/|$)/;
const EXECUTING_TOOL = /exec|run|shell|bash|terminal|command|test|build|lint|check|monitor|task/i;

export function factsOf(record: SessionRecord, project: Project, agent: string): Facts {
  const entries = visibleTo(agent, record.entries).filter(({ state }) => state !== "denied");
  const logs = logReads(entries);
  const facts: Facts = {
    project,
    agent,
    entries,
    folders: foldersOf(entries, project.root),
    suppliedLogs: suppliedAmong(logs, entries),
    commands: [],
    runs: [],
    changes: [],
    gaps: [...record.gaps],
    turnStart: record.prompt?.at ?? 0,
  };
  const ownStart = entries.find((entry) => entry.agent === agent)?.start ?? Number.POSITIVE_INFINITY;
  for (const original of entries) {
    // What the parent changes while a subagent works is not the subagent's doing.
    const mayChange = agent === "" || original.agent === agent || original.start < ownStart;
    if (original.type === "edit" && mayChange) facts.changes.push(...editChanges(original));
    const entry = original.type === "tool" ? asRun(original, project.root) : original;
    if (entry?.type !== "run") continue;
    const parts = entry.parts.map((part) => {
      const resolution = resolved(part, project);
      return { part, resolution: isThrowaway(part, entry, facts) ? { ...resolution, named: [] } : resolution };
    });
    facts.commands.push({ entry, parts });
    facts.runs.push(...runsIn(entry, parts, (part) => loggedSummaries(entry, part, logs)));
    if (mayChange) facts.changes.push(...shellChanges(entry, parts, project));
    if (entry.opaque)
      facts.gaps.push({ at: entry.start, why: "a command line could not be read in full", cause: "unparsed" });
  }
  // A subagent's record is complete for itself, whatever became of its siblings'.
  if (agent !== "")
    facts.gaps = facts.gaps.filter(
      (gap) => !isLostSubagent(gap) || entries.some((entry) => entry.type === "subagent" && entry.agent === agent),
    );
  return facts;
}

function foldersOf(entries: Entry[], root: string): string[] {
  const all = entries.flatMap((entry) =>
    entry.type === "run" ? entry.parts.map(({ invocation }) => invocation.cwd) : [],
  );
  const isApart = (folder: string) =>
    isAbsolute(folder) && !isInside(root, folder) && !isInside(folder, root) && !TEMPORARY.test(folder);
  return [root, ...[...new Set(all)].filter(isApart).sort((a, b) => a.length - b.length)];
}

/** A subagent answers for its own calls and those of subagents that it started, on top of the main agent's. */
function visibleTo(agent: string, entries: Entry[]): Entry[] {
  if (agent === "") return entries;
  const family = new Set(["", agent]);
  for (const entry of entries) {
    if (entry.type !== "subagent" || entry.task === undefined) continue;
    if (entry.agent === agent) family.add(entry.task);
    if (entry.task === agent) family.add(entry.agent);
  }
  return entries.filter((entry) => family.has(entry.agent));
}

function resolved({ invocation, echoed }: RunPart, project: Project): Resolution {
  const known = resolutions.get(project) ?? new Map<string, Resolution>();
  const key = [invocation.cwd, invocation.text, invocation.shadowed, ...invocation.args, ...echoed].join("\n");
  const resolution = known.get(key) ?? resolve(invocation, echoed, project);
  resolutions.set(project, known.set(key, resolution));
  return resolution;
}

/** A script that the agent wrote outside the project is not the project's check, whatever it is called. */
function isThrowaway({ invocation }: RunPart, { parts }: RunEntry, { changes, project }: Facts): boolean {
  const script = [invocation.path, ...invocation.args.slice(0, 2)].find((word) => word.startsWith("/"));
  if (script === undefined || isInside(project.root, script)) return false;
  return [...changes, ...parts.flatMap((part) => part.invocation.writes)].some(({ path }) => path === script);
}

/** The summaries that a tool which runs things printed are evidence. */
function asRun(tool: ToolEntry, cwd: string): RunEntry | undefined {
  const action = tool.name.split("__").at(-1) ?? "";
  const { facts } = tool;
  if (!facts?.summaries.length || !EXECUTING_TOOL.test(action) || /^(?:get|list|read|search|fetch)/i.test(action))
    return undefined;
  const invocation = {
    program: "",
    path: tool.name,
    args: [],
    cwd,
    text: tool.name,
    role: "executes" as const,
    writes: [],
    reads: [],
  };
  return {
    ...tool,
    type: "run",
    command: tool.name,
    cwd,
    parts: [{ ...facts, invocation, status: "hidden", view: "whole", shared: false }],
  };
}
