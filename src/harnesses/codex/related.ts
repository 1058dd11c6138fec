import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { asNumber, asObject, asString, type JsonObject, parseJson } from "../../util/json.ts";
import type { RelatedFile } from "../harness.ts";
import { DAY_MS, dayFolder, findRollout, firstLine, homeOf, rolloutsIn, startOf } from "./rollout-files.ts";

/** A subagent beyond these limits counts as lost, which leaves its time in the session unknown. */
const MAX_DAYS = 60;
const MAX_CANDIDATES = 200;
const MAX_FORKS = 20;
/** Ids come before the instructions, which make up most of a header. */
const ID_BYTES = 2048;
const HEADER_BYTES = 512 * 1024;

export function related(path: string, records: JsonObject[]): RelatedFile[] {
  const header = asObject(records.find(({ type }) => type === "session_meta")?.payload);
  const id = asString(header.id);
  if (id === undefined) return [];
  const spawn = spawnOf(header);
  const rootId = header.session_id === id ? undefined : asString(header.session_id);
  const parent: RelatedFile[] = spawn
    ? [{ relation: "parent", path: pathOf(rootId ?? spawn.parentId, path), agent: id }]
    : [];
  return [...parent, ...history(header, path), ...descendants(id, path)];
}

/** Set for a thread that an agent started. Codex's own helpers, such as its approval reviewer, are not that. */
export function spawnOf(header: JsonObject): { parentId: string; agentType: string } | undefined {
  const spawn = asObject(asObject(asObject(header.source).subagent).thread_spawn);
  const parentId = asString(spawn.parent_thread_id);
  return parentId === undefined ? undefined : { parentId, agentType: asString(spawn.agent_role) ?? "default" };
}

/** A fork may continue a fork. Oldest first. */
function history(header: JsonObject, path: string, depth = 0): RelatedFile[] {
  const base = asObject(header.history_base);
  const baseId = asString(base.thread_id);
  if (baseId === undefined || depth === MAX_FORKS) return [];
  const basePath = pathOf(baseId, path);
  return [
    ...history(headerOf(basePath), basePath, depth + 1),
    { relation: "history", path: basePath, endByte: asNumber(base.end_byte_offset) },
  ];
}

/** A thread that is not found gets a path all the same, so that reading it fails and leaves a gap. */
function pathOf(threadId: string, beside: string): string {
  const home = homeOf(beside);
  const renamed = () =>
    rolloutsIn(dirname(beside))
      .slice(0, MAX_CANDIDATES)
      .find((other) => field(firstLine(other, ID_BYTES), "id") === threadId);
  return (
    findRollout(threadId, home, beside) ??
    (home === undefined ? renamed() : undefined) ??
    join(dirname(beside), `rollout-${encodeURIComponent(threadId)}.jsonl`)
  );
}

/** Only a child's header names its parent, so the opening bytes of rollouts begun during this session are read. */
function descendants(threadId: string, path: string): RelatedFile[] {
  const spawned = candidates(threadId, path).flatMap((other) => {
    const opening = firstLine(other, ID_BYTES);
    const agent = opening.includes('"thread_spawn"') ? field(opening, "id") : undefined;
    if (agent === undefined) return [];
    const agentType = field(opening, "agent_role") ?? "default";
    return [{ path: other, agent, agentType, parentId: field(opening, "parent_thread_id") }];
  });
  const family = new Set([threadId]);
  const found: RelatedFile[] = [];
  for (const member of family) {
    for (const { parentId, ...child } of spawned) {
      if (parentId !== member || family.has(child.agent)) continue;
      family.add(child.agent);
      found.push({ relation: "subagent", ...child });
    }
  }
  return found;
}

function candidates(threadId: string, path: string): string[] {
  const home = homeOf(path);
  const start = startOf(threadId) ?? 0;
  const lastWrite = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? start;
  const folders = new Set<string>();
  const earliest = Math.max(start - DAY_MS, lastWrite - MAX_DAYS * DAY_MS);
  for (let day = lastWrite + DAY_MS; home !== undefined && day >= earliest; day -= DAY_MS)
    folders.add(dayFolder(home, day));
  folders.add(dirname(path));
  const isContemporary = (other: string) => {
    const end = other.lastIndexOf(".jsonl");
    const begun = startOf(other.slice(Math.max(0, end - 36), end));
    return begun === undefined || (begun >= start && begun <= Math.max(lastWrite, start) + DAY_MS);
  };
  return [...folders]
    .flatMap(rolloutsIn)
    .filter((other) => other !== path && isContemporary(other))
    .slice(0, MAX_CANDIDATES);
}

function headerOf(path: string): JsonObject {
  return asObject(asObject(parseJson(firstLine(path, HEADER_BYTES))).payload);
}

/** The first string under this key, in JSON that may be cut off. */
function field(json: string, key: string): string | undefined {
  const at = json.indexOf(`"${key}":`);
  return at < 0 ? undefined : /^ ?"([^"]*)"/.exec(json.slice(at + key.length + 3))?.[1];
}
