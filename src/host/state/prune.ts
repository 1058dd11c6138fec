import { lstatSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { namesIn, replaceFile } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

interface Area {
  folder: string;
  /** Only names that we give: ONUS_HOME may point at a folder that holds other things too. */
  names: RegExp;
  days: number;
  megabytes: number;
}

interface Item {
  path: string;
  bytes: number;
  changedAt: number;
}

const DAY_MS = 86_400_000;
const TIME_ALLOWED_MS = 1_000;

/** Approvals and install records are not listed, and so are never removed. */
const AREAS: Area[] = [
  { folder: "compiled", names: /^[0-9a-f]{16}-v\d/, days: 30, megabytes: 20 },
  { folder: "decisions", names: /^\d{4}-\d\d-\d\d\.jsonl$/, days: 90, megabytes: 50 },
  { folder: "backups/v1", names: /^\d{4}-[\d.T-]+Z-[0-9a-f]{16}-/, days: 365, megabytes: 50 },
  { folder: "cases", names: /^[0-9a-f]{8}\.(?:jsonl|settings\.json)$/, days: 90, megabytes: 20 },
  { folder: "checks", names: /^[0-9a-f]{16}$/, days: 30, megabytes: 50 },
  { folder: "repositories", names: /^[0-9a-f]{16}$/, days: 90, megabytes: 50 },
  { folder: "workspaces", names: /^[0-9a-f]{16}$/, days: 30, megabytes: 500 },
  { folder: "sessions", names: /^[0-9a-f]{16}$/, days: 30, megabytes: 500 },
  { folder: "sieves", names: /^[0-9a-f-]{36}$/, days: 1, megabytes: 1 },
  { folder: "investigations/open", names: /^[0-9a-f]{16}$/, days: 30, megabytes: 20 },
  { folder: "investigations/delivered", names: /^\d+-\d-[0-9a-f]{16}$/, days: 30, megabytes: 5 },
  { folder: "investigations/staging", names: /^\d+-\d-[0-9a-f]{16}$/, days: 1, megabytes: 5 },
  { folder: "investigations/workers", names: /^\d+-\d+$/, days: 1, megabytes: 1 },
];

/** Removes old state, if that was last done more than `everyDays` ago. What time does not allow waits for next time. */
export function pruneIfDue(env: Env, now: number, everyDays: number): void {
  const mark = join(stateFolder(env), "pruned");
  const last = statSync(mark, { throwIfNoEntry: false })?.mtimeMs;
  if (last !== undefined && Math.abs(now - last) < everyDays * DAY_MS) return;
  replaceFile(mark, "");
  const deadline = Date.now() + TIME_ALLOWED_MS;
  for (const area of AREAS) pruneArea(join(stateFolder(env), area.folder), area, now, deadline);
}

function pruneArea(folder: string, { names, days, megabytes }: Area, now: number, deadline: number): void {
  const kept: Item[] = [];
  for (const name of namesIn(folder).filter((candidate) => names.test(candidate))) {
    if (Date.now() > deadline) break;
    const item = measure(join(folder, name));
    if (now - item.changedAt > days * DAY_MS) remove(item);
    else kept.push(item);
  }
  let bytes = 0;
  for (const item of kept.sort((first, second) => second.changedAt - first.changedAt)) {
    bytes += item.bytes;
    // What changed today may belong to a session that is still going.
    if (bytes > megabytes * 2 ** 20 && now - item.changedAt > DAY_MS) remove(item);
  }
}

/** Appending to a file does not touch its folder, so a folder is as new as the newest thing in it. */
function measure(path: string): Item {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const item = { path, bytes: stats?.size ?? 0, changedAt: stats?.mtimeMs ?? Date.now() };
  for (const name of stats?.isDirectory() ? namesIn(path) : []) {
    const inner = measure(join(path, name));
    item.bytes += inner.bytes;
    item.changedAt = Math.max(item.changedAt, inner.changedAt);
  }
  return item;
}

function remove({ path }: Item): void {
  rmSync(path, { recursive: true, force: true });
}
