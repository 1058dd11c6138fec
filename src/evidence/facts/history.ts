import type { Summary } from "../../model/check.ts";
import type { Entry, Gap, RunEntry, RunPart, SessionRecord, ToolEntry } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { type Resolution, type ResolvedPart, resolve } from "../../tools/resolve.ts";
import { isInside } from "../../util/paths.ts";
import { LOST_SUBAGENT } from "../ledger/record.ts";
import { type Change, editChanges, shellChanges } from "./changes.ts";
import { type Run, runsIn } from "./runs.ts";

/** The record as one agent may be held to it, classified. Every list is oldest first. */
export interface History {
  project: Project;
  entries: Entry[];
  commands: Command[];
  runs: Run[];
  changes: Change[];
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
const EXECUTING_TOOL = /exec|run|shell|bash|terminal|command|test|build|lint|check|monitor|task/i;

export function historyOf(record: SessionRecord, project: Project, agent: string): History {
  const entries = visibleTo(agent, record.entries).filter(({ state }) => state !== "denied");
  const logs = logReads(entries);
  const history: History = {
    project,
    entries,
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
    if (original.type === "edit" && mayChange) history.changes.push(...editChanges(original));
    const entry = original.type === "tool" ? asRun(original, project.root) : original;
    if (entry?.type !== "run") continue;
    const parts = entry.parts.map((part) => {
      const resolution = resolved(part, project);
      return {
        part,
        resolution: isThrowaway(part, entry, history)
          ? { ...resolution, named: [], hidden: [], isThrowaway: true }
          : resolution,
      };
    });
    history.commands.push({ entry, parts });
    history.runs.push(...runsIn(entry, parts, (part) => loggedSummaries(entry, part, logs)));
    if (mayChange) history.changes.push(...shellChanges(entry, parts));
    if (entry.opaque) history.gaps.push({ at: entry.start, why: "a command line could not be parsed" });
  }
  // A subagent's record is complete for itself, whatever became of its siblings'.
  if (agent !== "")
    history.gaps = history.gaps.filter(
      ({ why }) => why !== LOST_SUBAGENT || entries.some((entry) => entry.type === "subagent" && entry.agent === agent),
    );
  return history;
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
function isThrowaway({ invocation }: RunPart, { parts }: RunEntry, { changes, project }: History): boolean {
  const script = [invocation.path, ...invocation.args.slice(0, 2)].find((word) => word.startsWith("/"));
  if (script === undefined || isInside(project.root, script)) return false;
  return [...changes, ...parts.flatMap((part) => part.invocation.writes)].some(({ path }) => path === script);
}

/** A tool that runs things counts as an unknown program: its summaries are evidence, and it may hide a check. */
function asRun(tool: ToolEntry, cwd: string): RunEntry | undefined {
  const action = tool.name.split("__").at(-1) ?? "";
  if (!EXECUTING_TOOL.test(action) || /^(?:get|list|read|search|fetch)/i.test(action)) return undefined;
  const hints = tool.input === "" ? ["check"] : [];
  const args = [
    action,
    ...hints,
    ...(tool.input.match(/\b(?:\w{0,8}test|lint|build|typecheck|tsc|check|deploy)\b/g) ?? []),
  ].join("/");
  const invocation = {
    program: "",
    path: tool.name,
    args: [args],
    cwd,
    text: tool.name,
    role: "executes" as const,
    writes: [],
    reads: [],
  };
  const facts = tool.facts ?? { summaries: [], echoed: [], tail: "", unrecorded: true };
  return {
    ...tool,
    type: "run",
    command: tool.name,
    cwd,
    parts: [{ ...facts, invocation, status: "hidden", view: "whole", shared: false }],
  };
}

interface LogRead {
  at: number;
  path: string;
  /** Absent where the file was written anew. */
  summaries?: Summary[];
}

function logReads(entries: Entry[]): LogRead[] {
  return entries.flatMap((entry): LogRead[] => {
    const at = entry.start;
    if (entry.type === "read")
      return entry.facts?.summaries.length ? [{ at, path: entry.path, summaries: entry.facts.summaries }] : [];
    if (entry.type === "edit") return entry.edits.map(({ path }) => ({ at, path }));
    if (entry.type !== "run") return [];
    return entry.parts.flatMap(({ invocation: { role, reads, writes }, summaries }) => [
      ...(role === "inert" && summaries.length > 0 ? reads.map((path) => ({ at, path, summaries })) : []),
      ...writes.map(({ path }) => ({ at, path })),
    ]);
  });
}

/** The last look at a run's log, before anything else wrote to it. */
function loggedSummaries(entry: RunEntry, part: RunPart, logs: LogRead[]): Summary[] {
  const file = part.invocation.outputFile ?? entry.outputFile;
  let summaries: Summary[] = [];
  for (const log of file === undefined ? [] : logs) {
    if (log.at <= entry.start || log.path !== file) continue;
    if (log.summaries === undefined) break;
    summaries = log.summaries;
  }
  return summaries;
}
