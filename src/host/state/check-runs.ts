import { readdirSync, realpathSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CheckRun } from "../../gates/checks/check-run.ts";
import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";
import { asArray, isObject } from "../../util/json.ts";
import { makePrivateFolder, readObject, replaceFile } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

const VERSION = 1;
const KEPT_RUNS = 40;
const POLL_MS = 100;
/** No hook lives this long, so an older lock's process id has been given to another program. */
const LONGEST_HOLD_MS = 1_800_000;

export function checksFolder(env: Env, root: string): string {
  return join(stateFolder(env), "checks", shortHash(realpathSync.native(root)));
}

export function readCheckRuns(folder: string): CheckRun[] {
  const stored = readObject(join(folder, "runs.json"));
  return stored?.version === VERSION ? asArray(stored.runs).filter(isRun) : [];
}

/** Call only while holding the lock. */
export function keepCheckRun(folder: string, run: CheckRun): void {
  const runs = [...readCheckRuns(folder), run].slice(-KEPT_RUNS);
  replaceFile(join(folder, "runs.json"), JSON.stringify({ version: VERSION, runs }));
}

/**
 * The lock is a folder with one file, named for its holder. Renaming onto a folder that holds a file fails, and a dead
 * holder is removed by name, so two waiters can never both take over.
 */
export async function withChecksLock<Value>(
  folder: string,
  deadline: number,
  work: () => Promise<Value>,
): Promise<Value | undefined> {
  const lock = join(folder, "lock");
  for (; Date.now() < deadline; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    const holder = `${process.pid}-${Date.now()}-${Math.random().toString(36).slice(2)}`;
    if (!take(lock, holder)) continue;
    try {
      return await work();
    } finally {
      rmSync(join(lock, holder), { force: true });
    }
  }
  return undefined;
}

function take(lock: string, holder: string): boolean {
  const offer = `${lock}-${holder}`;
  makePrivateFolder(offer);
  writeFileSync(join(offer, holder), "");
  try {
    for (const name of readdirSync(lock).filter(isAbandoned)) rmSync(join(lock, name), { force: true });
    rmdirSync(lock);
  } catch {
    // There is no lock yet, or it is held.
  }
  try {
    renameSync(offer, lock);
    return true;
  } catch {
    rmSync(offer, { recursive: true, force: true });
    return false;
  }
}

function isAbandoned(holder: string): boolean {
  const [pid = 0, since = 0] = holder.split("-").map(Number);
  if (!(pid > 0 && Date.now() - since < LONGEST_HOLD_MS)) return true;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    // A holder that we may not signal, such as a hook run under sudo, is alive.
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

function isRun(value: unknown): value is CheckRun {
  return isObject(value) && typeof value.output === "string" && Array.isArray(value.wrote);
}
