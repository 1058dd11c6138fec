import { type ChildProcess, spawn } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { CheckRun } from "../../gates/checks/check-run.ts";
import type { Env } from "../../model/env.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { type ProcessEnd, supervise } from "./supervise.ts";

type CheckStatus = Pick<CheckRun, "status" | "exitCode" | "signal">;

const KEPT_CHARACTERS = 32_000;
const GRACE_MS = 500;
const NOT_FOUND_CODES = [127, 9009];
/** Descriptor 3 closes when we die, even by SIGKILL, and the watcher then ends its whole process group. */
const WATCHED = `(trap '' TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&- 2>&1`;

/** Runs a shell command with no stdin, keeps the end of its output, and leaves none of its process group behind. */
export async function runCommand(
  command: string,
  cwd: string,
  env: Env,
  seconds: number,
): Promise<CheckStatus & Pick<CheckRun, "output" | "clipped">> {
  const child = start(command, cwd, withNodeOnPath(env));
  let output = "";
  let clipped = false;
  const collect = (text: string) => {
    output += text;
    clipped ||= output.length > KEPT_CHARACTERS;
    output = output.slice(-KEPT_CHARACTERS);
  };
  const end = await supervise(child, {
    timeoutMs: seconds * 1000,
    graceMs: GRACE_MS,
    drainMs: GRACE_MS,
    onOutput: collect,
  });
  if (end.is === "unstarted") collect(end.why);
  return { ...statusOf(end), output: maskSecrets(stripVTControlCharacters(output)), clipped };
}

function start(command: string, cwd: string, env: Env): ChildProcess {
  return process.platform === "win32"
    ? spawn(command, { cwd, env, shell: true, windowsHide: true, stdio: ["ignore", "pipe", "pipe"] })
    : spawn("/bin/sh", ["-c", WATCHED, "sh", command], {
        cwd,
        env,
        detached: true,
        stdio: ["ignore", "pipe", "pipe", "pipe"],
      });
}

/** Last, so that a version of Node that the person's own PATH selects still wins. */
function withNodeOnPath(env: Env): Env {
  const name = Object.keys(env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [name]: [env[name] || "/usr/local/bin:/usr/bin:/bin", dirname(process.execPath)].join(delimiter) };
}

function statusOf(end: ProcessEnd): CheckStatus {
  if (end.is !== "exited") return { status: end.is === "unstarted" ? "missing" : "timeout" };
  const { code, signal } = end;
  if (code === null) return { status: "failed", signal: signal ?? undefined };
  if (code === 0) return { status: "passed", exitCode: 0 };
  return { status: NOT_FOUND_CODES.includes(code) ? "missing" : "failed", exitCode: code };
}
