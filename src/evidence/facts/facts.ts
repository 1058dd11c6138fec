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
import { kept } from "../../util/remembered.ts";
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

interface Classified extends Pick<Facts, "runs" | "changes"> {
  parts: ResolvedPart[];
}

/** An audit judges many stops of one session, and sessions repeat their commands. */
const resolutions = new WeakMap<Project, Map<string, Resolution>>();
const classifications = new WeakMap<Project, WeakMap<RunEntry, Classified>>();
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
    const { parts, runs, changes } = classified(entry, facts, logs);
    facts.commands.push({ entry, parts });
    facts.runs.push(...runs);
    if (mayChange) facts.changes.push(...changes);
    if (entry.opaque)
      facts.gaps.push({ at: entry.start, why: "a command line could not be read in full", cause: entry.opaque });
  }
  // A subagent's record is complete for itself, whatever became of its siblings'.
  if (agent !== "" && !entries.some((entry) => entry.type === "subagent" && entry.agent === agent))
    facts.gaps = facts.gaps.filter((gap) => !isLostSubagent(gap));
  return facts;
}

function foldersOf(entries: Entry[], root: string): string[] {
  const all = new Set<string>();
  for (const entry of entries)
    if (entry.type === "run") for (const { invocation } of entry.parts) all.add(invocation.cwd);
  const isApart = (folder: string) =>
    isAbsolute(folder) && !isInside(root, folder) && !isInside(folder, root) && !TEMPORARY.test(folder);
  return [root, ...[...all].filter(isApart).sort((a, b) => a.length - b.length)];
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

/** Classifies a command line once for all the stops after it, unless the rest of the record has a say. */
function classified(entry: RunEntry, facts: Facts, logs: LogRead[]): Classified {
  const { project } = facts;
  const classify = (): Classified => {
    const parts = entry.parts.map((part) => {
      const resolution = resolved(part, project);
      return { part, resolution: isThrowaway(part, entry, facts) ? { ...resolution, named: [] } : resolution };
    });
    const runs = runsIn(entry, parts, (part) => loggedSummaries(entry, part, logs));
    return { parts, runs, changes: shellChanges(entry, parts, project) };
  };
  const restsOnOthers = (part: RunPart) =>
    isThrowaway(part, entry, facts) || loggedSummaries(entry, part, logs).length > 0;
  if (entry.parts.some(restsOnOthers)) return classify();
  return kept(
    kept(classifications, project, () => new WeakMap()),
    entry,
    classify,
  );
}

function resolved({ invocation, echoed }: RunPart, project: Project): Resolution {
  const key = [invocation.cwd, invocation.text, invocation.shadowed, ...invocation.args, ...echoed].join("\n");
  return kept(
    kept(resolutions, project, () => new Map()),
    key,
    () => resolve(invocation, echoed, project),
  );
}

/** A script that the agent wrote outside the project is not the project's check, whatever it is called. */
function isThrowaway({ invocation }: RunPart, { parts }: RunEntry, { changes, project }: Facts): boolean {
  const script = [invocation.path, invocation.args[0], invocation.args[1]].find((word) => word?.startsWith("/"));
  if (script === undefined || isInside(project.root, script)) return false;
  const isScript = ({ path }: { path: string }) => path === script;
  return changes.some(isScript) || parts.some((part) => part.invocation.writes.some(isScript));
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
