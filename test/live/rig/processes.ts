import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Outcome, outcomeOf } from "../../support/onus.ts";

/** The pinned agent programs. */
export const PROGRAMS = fileURLToPath(new URL("../programs/node_modules/.bin", import.meta.url));

const TIME_LIMIT_MS = 150_000;

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string>;
  input?: string;
}

/** Runs a program to its end. One that hangs is ended with its whole process group. */
export function runProcess([program = "", ...args]: string[], { cwd, env, input }: ProcessOptions): Promise<Outcome> {
  const child = spawn(program, args, { cwd, env, detached: true });
  const timer = setTimeout(() => child.pid && process.kill(-child.pid, "SIGKILL"), TIME_LIMIT_MS);
  // The program need not read its input.
  child.stdin.on("error", () => {}).end(input);
  return outcomeOf(child).finally(() => clearTimeout(timer));
}
