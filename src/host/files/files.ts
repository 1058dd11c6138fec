import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { attempt } from "../../util/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../util/json.ts";

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Readers see the old content or the new, never a part. Concurrent writers lose updates, so logs use `appendRecord`. */
export function replaceFile(path: string, content: string | Buffer): void {
  const temporary = `${path}.${process.pid}.tmp`;
  makePrivateFolder(dirname(path));
  try {
    writeFileSync(temporary, content, { mode: 0o600 });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** One write per record keeps concurrent writers apart. The leading newline ends a record that a kill left torn. */
export function appendRecord(path: string, record: object): void {
  makePrivateFolder(dirname(path));
  appendFileSync(path, `\n${JSON.stringify(record)}\n`, { mode: 0o600 });
}

export function readText(path: string): string | undefined {
  return attempt(() => readFileSync(path, "utf8"));
}

/** A missing or damaged file reads as absent. */
export function readObject(path: string): JsonObject | undefined {
  const value = parseJson(readText(path) ?? "");
  return isObject(value) ? value : undefined;
}

/** Damaged lines are skipped. */
export function readRecords(path: string): JsonObject[] {
  return (readText(path) ?? "").split("\n").filter(Boolean).map(parseJson).filter(isObject);
}

/** Sorted. A folder that is missing or cannot be read holds nothing. */
export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder).sort()) ?? [];
}

/** A terminal and a harness may reach one project through different symlinks. A path that leads nowhere stays as it is. */
export function realPath(path: string): string {
  return attempt(() => realpathSync.native(path)) ?? resolve(path);
}
