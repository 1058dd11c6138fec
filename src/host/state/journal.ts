import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import type { Step } from "../../model/step.ts";
import type { JsonObject } from "../../util/json.ts";
import { appendRecord } from "../files/files.ts";
import { sessionFolder } from "./state-folder.ts";
import { isStep } from "./step-shape.ts";

const VERSION = 1;

export function journalPath(env: Env, harness: string, sessionId: string): string {
  return join(sessionFolder(env, harness, sessionId), "journal.jsonl");
}

/** One event's steps go in one record, so that a call is never stored without its result. */
export function appendJournal(path: string, steps: Step[]): void {
  if (steps.length > 0) appendRecord(path, { version: VERSION, steps });
}

export function journalSteps(record: JsonObject): Step[] {
  return intactSteps(record) ?? [{ type: "gap", why: "a journal record is damaged, or was written by a newer Onus" }];
}

export function intactSteps({ version, steps }: JsonObject): Step[] | undefined {
  return version === VERSION && Array.isArray(steps) && steps.every(isStep) ? steps : undefined;
}
