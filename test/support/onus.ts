import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Sandbox } from "./sandbox.ts";

export const ONUS = fileURLToPath(new URL("../../dist/onus.cjs", import.meta.url));

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string | Buffer;
  /** Write the input and never close stdin. */
  leaveOpen?: boolean;
  /** Called once the command is reading stdin. The input is held back until it resolves. */
  whenReading?(): Promise<void>;
  env?: Record<string, string>;
  cwd?: string;
}

/** Runs the built command in a sandbox. */
export function onus(box: Sandbox, args: string[], options: RunOptions = {}): Promise<Outcome> {
  const child = spawn(process.execPath, [ONUS, ...args], {
    cwd: options.cwd ?? box.project,
    env: { ...box.env, ...options.env },
    timeout: 45_000,
  });
  // The command need not read its input.
  child.stdin.on("error", () => {});
  const send = () => child.stdin[options.leaveOpen ? "write" : "end"](options.input ?? "");
  const { whenReading } = options;
  // More white space than a pipe holds, so the write ends only when the command has taken some.
  if (whenReading) child.stdin.write(" ".repeat(2 ** 20), () => whenReading().then(send));
  else send();
  return outcomeOf(child);
}

/** Sends one payload to `onus hook`, and gives its reply. Throws unless it exits 0 with JSON or nothing on stdout. */
export async function hook(
  box: Sandbox,
  payload: object,
  options: RunOptions & { event?: string } = {},
): Promise<Record<string, unknown> | undefined> {
  const args = options.event ? ["hook", options.event] : ["hook"];
  const { status, stdout, stderr } = await onus(box, args, { ...options, input: JSON.stringify(payload) });
  if (status !== 0) throw new Error(`onus hook exited ${status}: ${stderr}`);
  return stdout === "" ? undefined : JSON.parse(stdout);
}

export function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
  });
}
