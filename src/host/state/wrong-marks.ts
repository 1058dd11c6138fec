import { existsSync } from "node:fs";
import { join } from "node:path";
import { asArray } from "../../util/json.ts";
import { appendRecord, readRecords } from "../files/files.ts";

/** That someone ran `onus wrong` on a block. It counts only once the session's next hook has found that a person did. */
export interface WrongMark {
  /** The decision's id, and its time. */
  block: string;
  blockedAt: number;
  at: number;
  /** What is not to block again: see gates/dismissal.ts. */
  keys: string[];
  /** The rules that blocked, or else the gates. */
  rules: string[];
  state: "pending" | "accepted" | "refused";
}

const VERSION = 1;

export function markWrong(sessionFolder: string, mark: Omit<WrongMark, "state">): void {
  appendRecord(logPath(sessionFolder), { version: VERSION, ...mark });
}

/** Of racing hooks, the first to answer decides. */
export function settleMark(sessionFolder: string, { at }: WrongMark, accepted: boolean): void {
  appendRecord(logPath(sessionFolder), { version: VERSION, settles: at, accepted });
}

export function wrongMarks(sessionFolder: string): WrongMark[] {
  const path = logPath(sessionFolder);
  const records = existsSync(path) ? readRecords(path).filter(({ version }) => version === VERSION) : [];
  return records.flatMap(({ block, blockedAt, at, keys, rules }) => {
    if (typeof block !== "string" || typeof blockedAt !== "number" || typeof at !== "number") return [];
    const answer = records.find(({ settles }) => settles === at);
    const state = answer === undefined ? "pending" : answer.accepted === true ? "accepted" : "refused";
    return { block, blockedAt, at, keys: asArray(keys).map(String), rules: asArray(rules).map(String), state };
  });
}

function logPath(sessionFolder: string): string {
  return join(sessionFolder, "wrong.jsonl");
}
