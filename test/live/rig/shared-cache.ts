import { mkdirSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

/** A folder that outlasts sessions and runs, for what a program would otherwise unpack or compile in each new home. */
export function sharedCache(program: string): string {
  const folder = join(tmpdir(), `onus-live-cache-${userInfo().uid}`, program);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
