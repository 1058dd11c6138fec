import { basename, join } from "node:path";
import * as v from "valibot";
import { namesIn, readObject, readText } from "../../../host/files/files.ts";
import { stateFolder } from "../../../host/state/state-folder.ts";
import type { Env } from "../../../model/env.ts";
import { shortHash } from "../../../util/hash.ts";
import type { FileChange } from "./file-changes.ts";

const KEPT_BACKUPS = 10;

/** What uninstall needs in order to leave no trace of one install. */
const Receipt = v.object({
  version: v.literal(1),
  path: v.string(),
  /** The file without us. Absent if we created it. */
  original: v.optional(v.string()),
  written: v.string(),
  createdFolders: v.array(v.string()),
});
export type Receipt = v.InferOutput<typeof Receipt>;

/** A damaged receipt reads as absent; uninstall then removes our entries and nothing more. */
export function readReceipt(env: Env, path: string): Receipt | undefined {
  return parseReceipt(receiptPath(env, path));
}

export function allReceipts(env: Env): Receipt[] {
  const folder = receiptFolder(env);
  return namesIn(folder).flatMap((name) => parseReceipt(join(folder, name)) ?? []);
}

export function receiptChange(env: Env, path: string, receipt?: Omit<Receipt, "version" | "path">): FileChange {
  const file = receiptPath(env, path);
  const after = receipt && JSON.stringify({ version: 1, path, ...receipt });
  return { path: file, before: readText(file), after, isPrivate: true };
}

/** A plain copy, so that `cp` restores it. */
export function backupChange(env: Env, path: string, content: string, now: Date): FileChange {
  const name = `${now.toISOString().replaceAll(":", "-")}-${shortHash(path)}-${basename(path)}`;
  return { path: join(backupFolder(env), name), before: undefined, after: content, isPrivate: true };
}

/** Makes room for one more copy of a file. The first stays, since it shows the file from before any install. */
export function surplusBackups(env: Env, path: string): FileChange[] {
  const names = namesIn(backupFolder(env)).filter((name) => name.endsWith(`-${shortHash(path)}-${basename(path)}`));
  return names
    .slice(1, 2 - KEPT_BACKUPS)
    .map((name) => join(backupFolder(env), name))
    .map((backup) => ({ path: backup, before: readText(backup), after: undefined, isPrivate: true }));
}

function backupFolder(env: Env): string {
  return join(stateFolder(env), "backups", "v1");
}

function parseReceipt(file: string): Receipt | undefined {
  const result = v.safeParse(Receipt, readObject(file));
  return result.success ? result.output : undefined;
}

function receiptPath(env: Env, path: string): string {
  return join(receiptFolder(env), `${shortHash(path)}.json`);
}

function receiptFolder(env: Env): string {
  return join(stateFolder(env), "installs");
}
