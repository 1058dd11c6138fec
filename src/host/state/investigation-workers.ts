import { rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { namesIn, readText, replaceFile } from "../files/files.ts";
import { isRunning } from "../process/processes.ts";
import { stateFolder } from "./state-folder.ts";

/** For all of a user's sessions together. */
export const MAX_WORKERS = 3;
export const HEARTBEAT_MS = 2_000;
/** After a kill or a restart another process may have the worker's id, but it does not keep the seat warm. */
const SILENCE_MS = 60_000;

export function investigationsFolder(env: Env): string {
  return join(stateFolder(env), "investigations");
}

export function freeSeats(env: Env, now: number): number {
  return MAX_WORKERS - finishedNames(seatsFolder(env)).filter((seat) => isSeated(env, seat, now)).length;
}

/** Sits down first and counts after, so that rivals may both give way but never both stay. */
export function takeSeat(env: Env): string | undefined {
  const seat = `${process.pid}-${Date.now()}`;
  replaceFile(join(seatsFolder(env), seat), "");
  if (freeSeats(env, Date.now()) >= 0) return seat;
  leaveSeat(env, seat);
  return undefined;
}

export function keepSeat(env: Env, seat: string): void {
  utimesSync(join(seatsFolder(env), seat), new Date(), new Date());
}

export function leaveSeat(env: Env, seat: string): void {
  rmSync(join(seatsFolder(env), seat), { force: true });
}

export function isSeated(env: Env, seat: string, now: number): boolean {
  const beatAt = statSync(join(seatsFolder(env), seat), { throwIfNoEntry: false })?.mtimeMs;
  return beatAt !== undefined && Math.abs(now - beatAt) < SILENCE_MS && isAlive(Number.parseInt(seat, 10));
}

/** Without files that are still being written. */
export function finishedNames(folder: string): string[] {
  return namesIn(folder).filter((name) => !name.endsWith(".tmp"));
}

/** In a container nobody may reap a killed worker, and a zombie still takes signals. */
function isAlive(pid: number): boolean {
  return isRunning(pid) && !readText(`/proc/${pid}/stat`)?.includes(") Z ");
}

function seatsFolder(env: Env): string {
  return join(investigationsFolder(env), "workers");
}
