import { type ChildProcess, spawnSync } from "node:child_process";

/** Signals a detached child and all that it started. Windows has no groups, so there its tree is ended outright. */
export function signalGroup({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform !== "win32") process.kill(-pid, signal);
    else if (exitCode === null) {
      // By its full path, since Windows looks for a bare name in the project's folder first.
      const taskkill = `${process.env.SystemRoot}\\System32\\taskkill.exe`;
      spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    }
  } catch {
    // The group has already ended.
  }
}
