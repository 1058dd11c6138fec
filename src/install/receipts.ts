import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import * as v from "valibot";
import { readObject, readText } from "../store/files.ts";
import { type Env, shortHash, stateFolder } from "../store/state-folder.ts";
import type { FileChange } from "./file-changes.ts";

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
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) => parseReceipt(join(folder, name)) ?? []);
}

export function receiptChange(env: Env, path: string, receipt?: Omit<Receipt, "version" | "path">): FileChange {
  const file = receiptPath(env, path);
  const after = receipt && JSON.stringify({ version: 1, path, ...receipt });
  return { path: file, before: readText(file), after, isPrivate: true };
}

/** A plain copy, so that `cp` restores it. Earlier copies stay. */
export function backupChange(env: Env, path: string, content: string, now: Date): FileChange {
  const name = `${now.toISOString().replaceAll(":", "-")}-${shortHash(path)}-${basename(path)}`;
  return { path: join(stateFolder(env), "backups", "v1", name), before: undefined, after: content, isPrivate: true };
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
