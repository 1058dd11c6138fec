import { type Entry, type Gap, isLostSubagent, MAX_LOOKS, type SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import { contentHash } from "../../util/hash.ts";
import { isRunner, type Touch } from "./touches.ts";

export interface ReadingAgent {
  project: Project;
  record: SessionRecord;
  /** The acting agent and those above it. */
  agents: string[];
  /** The start of the window in which a read is fresh. */
  since: number;
  now: number;
}

export interface Standing {
  path: string;
  state: "fresh" | "stale" | "changed" | "typed";
  readAt: number;
}

/** A record without timestamps counts from zero. */
const EARLIEST_DATE = 1e11;

export function lineOfAgents(agent: string, { entries }: SessionRecord): string[] {
  const agents = new Set([agent]);
  for (const child of agents) {
    agents.add(entries.find(({ type, task }) => type === "subagent" && task === child)?.agent ?? "");
  }
  return [...agents];
}

/** Whether a read within the window may be missing from the record. */
export function mayLackReads({ record, agents, since }: ReadingAgent): boolean {
  const isMain = agents.length === 1;
  // Once our hooks have seen anything, they see every read, so a denial can always be met without the transcript.
  const isJournalled = record.prompt !== undefined || record.entries.length > 0;
  const isHarmless = (gap: Gap) => (isLostSubagent(gap) ? isMain : isJournalled && gap.readsSeen);
  if (record.gaps.some((gap) => gap.at >= since && !isHarmless(gap))) return true;
  return record.entries.filter((entry) => isFresh(entry.start, since) && onlyLooks(entry)).length >= MAX_LOOKS;
}

export function isFresh(at: number, since: number): boolean {
  return at >= since || at < EARLIEST_DATE;
}

/** What the agent's latest read of a file is worth. `undefined`: it has not read it. */
export function standingOf(path: string, touches: Touch[], reader: ReadingAgent): Standing | undefined {
  const own = touches.filter((touch) => touch.path === path);
  const read = own.findLast(({ how, agent }) => how === "read" && reader.agents.includes(agent));
  if (!read) return undefined;
  const standing = (state: Standing["state"]) => ({ path, state, readAt: read.at });
  if (isTyped(path, touches, reader)) return standing("typed");
  const isRewritten = own.findLastIndex(({ how }) => how !== "read") > own.indexOf(read);
  const isAsRead = () =>
    read.content !== undefined && read.content === contentHash(reader.project.files.read(path) ?? "");
  if (isRewritten || (modifiedAfter(path, read.at, reader) && !isAsRead())) return standing("changed");
  return standing(isFresh(read.at, reader.since) ? "fresh" : "stale");
}

/** Follows copies back to their source. */
function isTyped(path: string, touches: Touch[], reader: ReadingAgent): boolean {
  const typed = new Map<string, number>();
  for (const touch of touches) {
    if (touch.how === "read") continue;
    if (touch.how === "typed" || touch.sources?.some((source) => typed.has(source))) typed.set(touch.path, touch.at);
    else typed.delete(touch.path);
  }
  const typedAt = typed.get(path);
  if (typedAt === undefined) return false;
  // A runner may write its report by an option or a setting, which no command line shows.
  const { project, record } = reader;
  const ranSince = record.entries.some(
    (entry) =>
      entry.type === "run" &&
      entry.start > typedAt &&
      entry.parts.some(({ invocation }) => isRunner(invocation, project)),
  );
  return !(ranSince && modifiedAfter(path, typedAt, reader) !== false);
}

function modifiedAfter(path: string, at: number, { project: { files }, now }: ReadingAgent): boolean | undefined {
  const modifiedAt = files.modifiedAt?.(path);
  if (modifiedAt === undefined || at < EARLIEST_DATE) return undefined;
  // A file dated in the future could never be read late enough.
  if (modifiedAt > now + 60_000) return undefined;
  // Some records keep only whole seconds.
  return modifiedAt > at + (at % 1000 < 1 ? 1000 : 20);
}

function onlyLooks(entry: Entry): boolean {
  if (entry.type !== "run") return entry.type === "read";
  return entry.parts.every(({ invocation }) => invocation.role === "inert" && invocation.writes.length === 0);
}
