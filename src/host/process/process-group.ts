import { type ChildProcess, spawnSync } from "node:child_process";
import { windowsProgram } from "./programs.ts";

/** Signals a detached child and all that it started. Windows has no groups, so there its tree is ended outright. */
export function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  const { pid, exitCode } = child;
  if (pid === undefined) return;
  try {
    if (process.platform !== "win32") process.kill(-pid, signal);
    else if (exitCode === null) {
      spawnSync(windowsProgram("taskkill.exe"), ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
      // Where taskkill is refused, the child at least ends.
      child.kill();
    }
  } catch {
    // The group has already ended.
  }
}
