import type { ChildProcess } from "node:child_process";
import { signalGroup } from "./process-group.ts";

export type ProcessEnd =
  | { is: "exited"; code: number | null; signal: string | null }
  | { is: "unstarted"; why: string }
  /** Ended by us, at its deadline or on `stop`. */
  | { is: "cut-short" };

export interface Supervision {
  timeoutMs: number;
  /** Between SIGTERM and SIGKILL, for a child that has to be ended. With 0, it is killed at once. */
  graceMs: number;
  /** How long output may go on after an exit: a process that left the group may hold the pipes for ever. */
  drainMs: number;
  stop?: AbortSignal;
  onOutput(text: string, stream: "stdout" | "stderr"): void;
}

/** Waits for a detached child to end, or ends it, and leaves none of its process group behind. */
export async function supervise(child: ChildProcess, supervision: Supervision): Promise<ProcessEnd> {
  const { timeoutMs, graceMs, drainMs, stop, onOutput } = supervision;
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => onOutput(text, stream));
  }
  const closed = new Promise((resolve) => child.once("close", resolve));
  const ended = new Promise<ProcessEnd>((resolve) => {
    child.once("exit", (code, signal) => resolve({ is: "exited", code, signal }));
    child.on("error", (error) => resolve({ is: "unstarted", why: error.message }));
  });

  const end = await within(timeoutMs, ended, stop);
  if (end === undefined && graceMs > 0) {
    signalGroup(child, "SIGTERM");
    await within(graceMs, ended);
  }
  signalGroup(child, "SIGKILL");
  await within(end?.is === "exited" ? drainMs : graceMs, closed, stop);
  for (const stream of child.stdio) stream?.destroy();
  return end ?? { is: "cut-short" };
}

function within<Value>(milliseconds: number, promise: Promise<Value>, stop?: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const finish = (value?: Value) => {
      clearTimeout(timer);
      stop?.removeEventListener("abort", giveUp);
      resolve(value);
    };
    const giveUp = () => finish();
    const timer = setTimeout(giveUp, milliseconds);
    stop?.addEventListener("abort", giveUp);
    void promise.then(finish);
  });
}
