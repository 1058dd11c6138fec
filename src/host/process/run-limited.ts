import { spawn } from "node:child_process";
import type { Env } from "../../model/env.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip, oneLine } from "../../util/text.ts";
import { signalGroup } from "./process-group.ts";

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
/** A process that left the group may hold the pipes open for ever. */
const DRAIN_MS = 2_000;
const STOPPED = "was stopped, along with its worker";

/** Runs a program with no shell, and leaves nothing of its process group behind. Throws if it could not run to its end. */
export function runLimited(
  [program = "", ...args]: string[],
  { cwd, env, input }: { cwd: string; env: Env; input?: string },
  { deadline, timeoutSeconds, stop }: Limits,
): Promise<Exit> {
  return new Promise((resolve, reject) => {
    if (stop.aborted) throw new Error(STOPPED);
    const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32", windowsHide: true });
    const output = { stdout: "", stderr: "" };
    const release = () => {
      clearTimeout(timer);
      stop.removeEventListener("abort", onStop);
      for (const stream of child.stdio) stream?.destroy();
    };
    const giveUp = (reason: string) => {
      signalGroup(child, "SIGKILL");
      release();
      reject(new Error(reason));
    };
    const onStop = () => giveUp(STOPPED);
    let timer = setTimeout(() => giveUp(`timed out after ${timeoutSeconds} s`), deadline - Date.now());
    stop.addEventListener("abort", onStop);

    child.on("error", (error) => giveUp(`could not be started: ${error.message}`));
    child.on("exit", () => {
      signalGroup(child, "SIGKILL");
      clearTimeout(timer);
      timer = setTimeout(release, DRAIN_MS);
    });
    child.on("close", (status, signal) => {
      release();
      const ending = signal ? `was ended by ${signal}` : `exited ${status}`;
      resolve({ stdout: output.stdout, failure: status === 0 ? undefined : ending + lastWords(output) });
    });
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] = (output[stream] + text).slice(-KEPT_CHARACTERS);
      });
    }
    // It need not read its input.
    child.stdin.on("error", () => {}).end(input);
  });
}

function lastWords({ stdout, stderr }: { stdout: string; stderr: string }): string {
  const line = (stderr.trim() || stdout.trim()).split("\n").at(-1);
  return line ? `: ${clip(oneLine(maskSecrets(line)), 200)}` : "";
}
