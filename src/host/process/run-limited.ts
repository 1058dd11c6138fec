import { spawn } from "node:child_process";
import type { Env } from "../../model/env.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip, oneLine } from "../../util/text.ts";
import { supervise } from "./supervise.ts";

export interface Exit {
  stdout: string;
  /** Set unless it exited 0: how it ended, with its last words. */
  failure?: string;
}

export interface Limits {
  deadline: number;
  timeoutSeconds: number;
  stop: AbortSignal;
}

const KEPT_CHARACTERS = 1_000_000;
const DRAIN_MS = 2_000;
const STOPPED = "was stopped, along with its worker";

/** Runs a program with no shell, and leaves nothing of its process group behind. Throws if it could not run to its end. */
export async function runLimited(
  [program = "", ...args]: string[],
  { cwd, env, input }: { cwd: string; env: Env; input?: string },
  { deadline, timeoutSeconds, stop }: Limits,
): Promise<Exit> {
  if (stop.aborted) throw new Error(STOPPED);
  const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32", windowsHide: true });
  const output = { stdout: "", stderr: "" };
  const ending = supervise(child, {
    timeoutMs: deadline - Date.now(),
    graceMs: 0,
    drainMs: DRAIN_MS,
    stop,
    onOutput(text, stream) {
      output[stream] = (output[stream] + text).slice(-KEPT_CHARACTERS);
    },
  });
  // It need not read its input.
  child.stdin.on("error", () => {}).end(input);
  const end = await ending;
  if (end.is === "unstarted") throw new Error(`could not be started: ${end.why}`);
  if (stop.aborted) throw new Error(STOPPED);
  if (end.is !== "exited") throw new Error(`timed out after ${timeoutSeconds} s`);
  const how = end.signal ? `was ended by ${end.signal}` : `exited ${end.code}`;
  return { stdout: output.stdout, failure: end.code === 0 ? undefined : how + lastWords(output) };
}

function lastWords({ stdout, stderr }: { stdout: string; stderr: string }): string {
  const line = (stderr.trim() || stdout.trim()).split("\n").at(-1);
  return line ? `: ${clip(oneLine(maskSecrets(line)), 200)}` : "";
}
