import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { makePrivateFolder } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

/** The mark is an empty file's time of change, the cheapest thing to write on every event. */
export function markFired(env: Env, harness: string): void {
  const folder = join(stateFolder(env), "fired");
  makePrivateFolder(folder);
  writeFileSync(join(folder, harness), "", { mode: 0o600 });
}

/** When a hook of this harness last reached us, in epoch milliseconds. */
export function lastFired(env: Env, harness: string): number | undefined {
  try {
    return statSync(join(stateFolder(env), "fired", harness)).mtimeMs;
  } catch {
    return undefined;
  }
}
