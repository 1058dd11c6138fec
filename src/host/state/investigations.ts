import { readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { asAnswer, type Conclusion, type Question } from "../../gates/excuses/investigation.ts";
import type { Env } from "../../model/env.ts";
import type { InvestigatorChoice } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import { asArray, asNumber, asString, type JsonObject } from "../../util/json.ts";
import { appendRecord, makePrivateFolder, readObject, readRecords, replaceFile } from "../files/files.ts";
import { finishedNames, investigationsFolder, isSeated } from "./investigation-workers.ts";

/** Holds nothing of the environment: a worker inherits that from a hook of the same session. */
export interface Job extends Question {
  id: string;
  mode: "investigate";
  harness: string;
  /** The harness's own program, where the hook could tell. */
  program?: string;
  sessionId: string;
  agent?: string;
  cwd: string;
  root: string;
  timeoutSeconds: number;
  /** Empty: the harness's own. */
  runners: InvestigatorChoice[];
  queuedAt: number;
}

/**
 * A folder that holds the job, a mark that a worker renames to take it, and in the end the result. It appears in its
 * session's inbox by one rename and leaves by another, so of any number of hooks exactly one delivers it.
 */
export type Investigation = { folder: string; job: Job } & (
  | { state: "queued" | "running"; conclusion?: undefined }
  | { state: "finished" | "delivered"; conclusion: Conclusion }
);

const VERSION = 1;
const QUEUED = "queued";
const TAKEN = "taken-by-";
const MAX_WAIT_MINUTES = 60;

export function queueJob(env: Env, inbox: string, job: Job): string {
  const staging = join(investigationsFolder(env), "staging", job.id);
  replaceFile(join(staging, "job.json"), JSON.stringify({ version: VERSION, ...job }));
  replaceFile(join(staging, QUEUED), "");
  const folder = join(inbox, job.id);
  // Another hook removes the inbox when it finds it empty.
  for (let tries = 0; tries < 5; tries++) {
    makePrivateFolder(inbox);
    if (moved(staging, folder)) return folder;
  }
  throw new Error(`${inbox} keeps vanishing`);
}

/** What a session has yet to be told, oldest first. */
export function openInvestigations(env: Env, inbox: string, now: number): Investigation[] {
  return finishedNames(inbox).flatMap((id) => inspect(env, join(inbox, id), now) ?? []);
}

/** Of every session, newest first. */
export function allInvestigations(env: Env, now: number): Investigation[] {
  const within = (name: string) => {
    const folder = join(investigationsFolder(env), name);
    return finishedNames(folder).map((inner) => join(folder, inner));
  };
  const open = within("open").flatMap((inbox) => openInvestigations(env, inbox, now));
  const delivered = within("delivered").flatMap((folder): Investigation[] => {
    const { job, conclusion } = inspect(env, folder, now) ?? {};
    return job && conclusion ? [{ folder, job, conclusion, state: "delivered" }] : [];
  });
  return [...open, ...delivered].sort((first, second) => second.job.queuedAt - first.job.queuedAt);
}

/** True for one worker only. */
export function takeJob(folder: string, seat: string): boolean {
  return moved(join(folder, QUEUED), join(folder, TAKEN + seat));
}

/** Does nothing once the folder has left the inbox: the agent has been told something else by then. */
export function conclude(folder: string, conclusion: Conclusion): void {
  const temporary = join(folder, `result.${process.pid}.tmp`);
  const content = JSON.stringify({ version: VERSION, ...conclusion, finishedAt: Date.now() });
  try {
    writeFileSync(temporary, content, { mode: 0o600, flush: true });
    renameSync(temporary, join(folder, "result.json"));
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

/** True for one hook only, which must then tell the agent. */
export function claimResult(env: Env, folder: string, conclusion: Conclusion): boolean {
  const delivered = join(investigationsFolder(env), "delivered", basename(folder));
  makePrivateFolder(dirname(delivered));
  if (!readConclusion(folder)) conclude(folder, conclusion);
  return moved(folder, delivered);
}

/** With no inbox, a step costs one failed look-up. A job too damaged to name its claim cannot be told, and goes too. */
export function removeIfEmpty(inbox: string): void {
  try {
    for (const folder of readdirSync(inbox).map((id) => join(inbox, id))) {
      const stored = readObject(join(folder, "job.json"));
      const isNewer = (asNumber(stored?.version) ?? 0) > VERSION;
      if (!isNewer && !asJob(stored)) rmSync(folder, { recursive: true, force: true });
    }
    rmdirSync(inbox);
  } catch {
    // It holds more, or another hook has removed it.
  }
}

export function askedClaims(sessionFolder: string): Map<string, number> {
  const records = readRecords(join(sessionFolder, "excuses.jsonl")).filter(({ version }) => version === VERSION);
  return new Map(records.map(({ key, at }) => [asString(key) ?? "", asNumber(at) ?? 0]));
}

export function noteAsked(sessionFolder: string, key: string, at: number): void {
  appendRecord(join(sessionFolder, "excuses.jsonl"), { version: VERSION, key, at });
}

/** Sorts by time, then by place in the reply. */
export function newJobId(at: number, index: number): string {
  return `${at}-${index}-${shortHash(`${process.pid} ${Math.random()}`)}`;
}

function inspect(env: Env, folder: string, now: number): Investigation | undefined {
  const job = asJob(readObject(join(folder, "job.json")));
  if (!job) return undefined;
  const names = finishedNames(folder);
  const seat = names.find((name) => name.startsWith(TAKEN))?.slice(TAKEN.length);
  // The seat is looked at first, since a worker gives it up only after writing its result.
  const isRunning = seat !== undefined && isSeated(env, seat, now);
  const conclusion = readConclusion(folder);
  if (conclusion) return { folder, job, state: "finished", conclusion };
  if (isRunning) return { folder, job, state: "running" };
  if (seat === undefined && now - job.queuedAt < MAX_WAIT_MINUTES * 60_000) return { folder, job, state: "queued" };
  const reason =
    seat === undefined
      ? `no worker took it up within ${MAX_WAIT_MINUTES} minutes`
      : "its worker ended without a result: it was killed, or the machine restarted";
  return { folder, job, state: "finished", conclusion: { outcome: "unchecked", reason } };
}

function asJob(stored: JsonObject | undefined): Job | undefined {
  if (stored?.version !== VERSION) return undefined;
  const { id, claim, prompt, harness, sessionId, cwd, root, timeoutSeconds, queuedAt, runners } = stored;
  const isWhole =
    [id, claim, prompt, harness, sessionId, cwd, root].every((text) => typeof text === "string") &&
    [timeoutSeconds, queuedAt].every((number) => typeof number === "number") &&
    runners === asArray(runners);
  return isWhole ? (stored as unknown as Job) : undefined;
}

function readConclusion(folder: string): Conclusion | undefined {
  const stored = readObject(join(folder, "result.json"));
  if (stored?.version !== VERSION) return undefined;
  const answer = stored.outcome === "answered" ? asAnswer(stored.answer) : undefined;
  return answer
    ? { outcome: "answered", runner: asString(stored.runner) ?? "", answer }
    : { outcome: "unchecked", reason: asString(stored.reason) ?? "its result is damaged" };
}

function moved(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ENOENT";
}
