import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../model/hash.ts";
import { asString, type JsonObject } from "../model/json.ts";
import type { Step } from "../model/step.ts";
import { appendRecord, readObject, replaceFile } from "./files.ts";
import { type Env, sessionFolder, stateFolder } from "./state-folder.ts";
import { isStep } from "./step-shape.ts";

const JOURNAL_VERSION = 1;

export function journalPath(env: Env, harness: string, sessionId: string): string {
  return join(sessionFolder(env, harness, sessionId), "journal.jsonl");
}

/** One event's steps go in one record, so that a call is never stored without its result. */
export function appendJournal(path: string, steps: Step[]): void {
  if (steps.length > 0) appendRecord(path, { version: JOURNAL_VERSION, steps });
}

export function journalSteps(record: JsonObject): Step[] {
  return intactSteps(record) ?? [{ type: "gap", why: "a journal record is damaged, or was written by a newer Onus" }];
}

export function intactSteps({ version, steps }: JsonObject): Step[] | undefined {
  return version === JOURNAL_VERSION && Array.isArray(steps) && steps.every(isStep) ? steps : undefined;
}

/** Makes a session's journal findable by its workspace. */
export function markActive(env: Env, harness: string, workspace: string, sessionId: string): void {
  const mark = JSON.stringify({ version: JOURNAL_VERSION, sessionId });
  replaceFile(join(marksFolder(env, harness, workspace), shortHash(sessionId)), mark);
}

/** The ids of a workspace's sessions that were marked at or after `at`. */
export function activeSince(env: Env, harness: string, workspace: string, at: number): string[] {
  const folder = marksFolder(env, harness, workspace);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !name.includes("."))
    .map((name) => join(folder, name))
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= at)
    .flatMap((path) => asString(readObject(path)?.sessionId) ?? []);
}

function marksFolder(env: Env, harness: string, workspace: string): string {
  return join(stateFolder(env), "workspaces", shortHash(`${harness}\n${workspace.toLowerCase()}`));
}
