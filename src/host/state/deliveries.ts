import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../util/hash.ts";
import { asNumber, asObject, type JsonObject, parseJson } from "../../util/json.ts";
import { appendRecord } from "../files/files.ts";
import { isRunning } from "../process/processes.ts";

export interface Delivery {
  key: string;
  /** A later event can have this key too, so only a delivery that overlaps this one in time is the same event. */
  mayRecur: boolean;
  pid: number;
  /** When the process that handles it started. */
  startedAt: number;
}

const VERSION = 1;
/** Some 300 deliveries. Twins arrive within moments of each other, so the cost need not grow with the session. */
const WINDOW_BYTES = 32_768;
/** A process id may be reused, so a hook that was killed must not look busy for ever. */
const LONGEST_START_GAP_MS = 60_000;

/** Announces a delivery, and says whether it is the one to act on. The order of appends settles a race. */
export function claimDelivery(sessionFolder: string, delivery: Delivery): boolean {
  const { pid, startedAt, mayRecur } = delivery;
  const key = shortHash(delivery.key);
  appendRecord(logPath(sessionFolder), { version: VERSION, key, pid, startedAt });
  const records = recentRecords(logPath(sessionFolder), key);
  const own = records.findLastIndex((record) => record.pid === pid && record.startedAt === startedAt);
  const earlier = records.slice(0, Math.max(own, 0)).filter((record) => record.endedAt === undefined);
  return !earlier.some((other) => !mayRecur || overlaps(other, startedAt, records));
}

/** Call before replying: the harness may send the next event as soon as it has the reply. */
export function endDelivery(sessionFolder: string, { key, pid, startedAt, mayRecur }: Delivery, endedAt: number): void {
  if (mayRecur)
    appendRecord(logPath(sessionFolder), { version: VERSION, key: shortHash(key), pid, startedAt, endedAt });
}

function overlaps(other: JsonObject, startedAt: number, records: JsonObject[]): boolean {
  const last = records.findLast((record) => record.pid === other.pid && record.startedAt === other.startedAt);
  const endedAt = asNumber(last?.endedAt);
  if (endedAt !== undefined) return endedAt > startedAt;
  return startedAt - (asNumber(other.startedAt) ?? 0) < LONGEST_START_GAP_MS && isRunning(asNumber(other.pid));
}

function recentRecords(path: string, key: string): JsonObject[] {
  const descriptor = openSync(path, "r");
  try {
    const window = Buffer.allocUnsafe(WINDOW_BYTES);
    const start = Math.max(0, fstatSync(descriptor).size - WINDOW_BYTES);
    const lines = window.toString("latin1", 0, readSync(descriptor, window, 0, WINDOW_BYTES, start)).split("\n");
    const records = lines.filter((line) => line.includes(key)).map((line) => asObject(parseJson(line)));
    return records.filter((record) => record.version === VERSION);
  } finally {
    closeSync(descriptor);
  }
}

function logPath(sessionFolder: string): string {
  return join(sessionFolder, "deliveries.jsonl");
}
