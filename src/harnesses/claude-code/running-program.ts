import { readlinkSync } from "node:fs";
import { basename } from "node:path";
import type { Env } from "../../model/env.ts";

/** An editor's copy of Claude Code is on no PATH, but its hooks are told its process id. */
export async function runningProgram({ CLAUDE_PID: pid = "" }: Env): Promise<string | undefined> {
  if (!/^\d+$/.test(pid)) return undefined;
  const path = await executableOf(pid).catch(() => "");
  // Older releases are scripts, whose process is the runtime's.
  return path.toLowerCase().includes("claude") && !/^(?:node|bun)/.test(basename(path)) ? path : undefined;
}

async function executableOf(pid: string): Promise<string> {
  if (process.platform !== "darwin") return readlinkSync(`/proc/${pid}/exe`);
  const { execFileSync } = await import("node:child_process");
  return execFileSync("/bin/ps", ["-o", "comm=", "-p", pid], { encoding: "utf8", timeout: 1_000 }).trim();
}
