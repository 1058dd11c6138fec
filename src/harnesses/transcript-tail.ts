import { readBefore } from "../host/files/regular-file.ts";
import { isObject, type JsonObject, parseJson } from "../util/json.ts";

const TAIL_BYTES = 512 * 1024;

/** The last whole records of a JSON Lines file, oldest first. `undefined` when the file cannot be read. */
export function lastRecords(path: string | undefined, limit: number): JsonObject[] | undefined {
  if (path === undefined) return undefined;
  try {
    const lines = readBefore(path, undefined, TAIL_BYTES).toString().trimEnd().split("\n");
    return lines.slice(-limit).map(parseJson).filter(isObject);
  } catch {
    return undefined;
  }
}
