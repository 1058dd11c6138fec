import { closeSync, constants, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";

export const DAY_MS = 86_400_000;

export function codexHome(env: Env): string {
  return env.CODEX_HOME || join(homeFolder(env), ".codex");
}

export function sessionFolders(home: string): string[] {
  return [join(home, "sessions"), join(home, "archived_sessions")];
}

/** The Codex folder that a rollout lies in, unless it was copied elsewhere. */
export function homeOf(path: string): string | undefined {
  const folder = dirname(path);
  if (basename(folder) === "archived_sessions") return dirname(folder);
  const sessions = dirname(dirname(dirname(folder)));
  return basename(sessions) === "sessions" ? dirname(sessions) : undefined;
}

/** A thread's id holds the time of its start, which names its folder to within a day: folders go by local time. */
export function findRollout(threadId: string, home: string | undefined, beside?: string): string | undefined {
  const start = startOf(threadId);
  const days = home && start ? [0, -DAY_MS, DAY_MS].map((shift) => dayFolder(home, start + shift)) : [];
  const folders = [...(beside ? [dirname(beside)] : []), ...days, ...(home ? [join(home, "archived_sessions")] : [])];
  for (const folder of folders) {
    const found = rolloutsIn(folder).find((path) => basename(path).includes(`${threadId}.jsonl`));
    if (found) return found;
  }
  return undefined;
}

/** The time in a version 7 UUID. */
export function startOf(threadId: string): number | undefined {
  const time = Number(`0x${threadId.slice(0, 8)}${threadId.slice(9, 13)}`);
  return threadId[14] === "7" && time > 0 ? time : undefined;
}

export function dayFolder(home: string, time: number): string {
  return join(home, "sessions", ...new Date(time).toISOString().slice(0, 10).split("-"));
}

/** Newest first. */
export function rolloutsIn(folder: string): string[] {
  try {
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.includes(".jsonl")) : [];
    return names
      .sort()
      .reverse()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** As much of a file's first line as `bytes` hold. Empty when it cannot be read. */
export function firstLine(path: string, bytes: number): string {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const buffer = Buffer.allocUnsafe(bytes);
    const read = buffer.subarray(0, readSync(file, buffer, 0, bytes, 0));
    const end = read.indexOf("\n");
    return read.toString("utf8", 0, end < 0 ? read.length : end);
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
