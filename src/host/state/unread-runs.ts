import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../files/files.ts";

/** A check has ended, and only the transcript will say how. */
export function markUnreadRun(sessionFolder: string): void {
  replaceFile(join(sessionFolder, "unread-run"), "");
}

/** True once after each mark. */
export function takeUnreadRun(sessionFolder: string): boolean {
  const path = join(sessionFolder, "unread-run");
  if (!existsSync(path)) return false;
  rmSync(path, { force: true });
  return true;
}
