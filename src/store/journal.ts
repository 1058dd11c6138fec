import { join } from "node:path";
import type { JsonObject } from "../model/json.ts";
import type { Step } from "../model/step.ts";
import { appendRecord } from "./files.ts";
import { type Env, sessionFolder } from "./state-folder.ts";

const JOURNAL_VERSION = 1;

export function journalPath(env: Env, harness: string, sessionId: string): string {
  return join(sessionFolder(env, harness, sessionId), "journal.jsonl");
}

/** One event's steps go in one record, so that a call is never stored without its result. */
export function appendJournal(path: string, steps: Step[]): void {
  if (steps.length > 0) appendRecord(path, { version: JOURNAL_VERSION, steps });
}

export function journalSteps(record: JsonObject): Step[] {
  if (record.version === JOURNAL_VERSION && Array.isArray(record.steps)) return record.steps as Step[];
  return [{ type: "gap", why: "a journal record is damaged, or was written by a newer Onus" }];
}
