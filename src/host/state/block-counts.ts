import { join } from "node:path";
import type { JsonObject } from "../../util/json.ts";
import { appendRecord, readRecords } from "../files/files.ts";

/** What one stop shows of the turn that it belongs to. Any of it may be missing. */
export interface StopMark {
  /** Empty for the main agent. */
  agent: string;
  continued: boolean;
  /** The time of the person's latest prompt, by the session's record. */
  promptAt?: number;
  turnId?: string;
  transcriptBytes?: number;
}

export interface StoredTurn {
  /** The person's prompt, if its hook reached us. */
  prompt?: PromptRecord;
  /** The agent's latest stop in this turn was sent back. */
  sentBack: boolean;
}

type PromptRecord = { type: "prompt"; at: number; skipsProof: boolean };
type BlockRecord = { type: "block"; id: string } & StopMark;
type TurnRecord = PromptRecord | BlockRecord | { type: "release"; agent: string };

const VERSION = 1;
/** A prompt's hook and its line in the transcript are stamped moments apart. */
const SAME_PROMPT_MS = 5_000;

/** A person's prompt starts every agent's count afresh. */
export function notePrompt(sessionFolder: string, at: number, skipsProof: boolean): void {
  append(sessionFolder, { type: "prompt", at, skipsProof });
}

/** An agent that had been sent back was let go. */
export function noteRelease(sessionFolder: string, agent: string): void {
  append(sessionFolder, { type: "release", agent });
}

export function currentTurn(sessionFolder: string, agent: string): StoredTurn {
  const { prompt, stops } = sincePrompt(sessionFolder, agent);
  return { prompt, sentBack: stops.at(-1)?.type === "block" };
}

/** Asks for one of the turn's blocks. The request is appended before it is counted, so racing hooks cannot overdraw. */
export function takeBlock(sessionFolder: string, mark: StopMark, maxBlocks: number): boolean {
  const id = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  append(sessionFolder, { type: "block", id, ...mark });
  const { prompt, stops } = sincePrompt(sessionFolder, mark.agent);
  let count = 0;
  let previous: StopMark | undefined;
  let released = false;
  for (const stop of stops) {
    if (stop.type === "block") {
      count = previous && startsTurn(stop, previous, prompt, released) ? 1 : count + 1;
      if (stop.id === id) return count <= maxBlocks;
      previous = stop;
    }
    released = stop.type === "release";
  }
  // A new prompt overtook this stop.
  return false;
}

/** Whether the person spoke between two stops although no prompt hook said so. The best witness decides. */
function startsTurn(stop: StopMark, previous: StopMark, prompt: PromptRecord | undefined, released: boolean): boolean {
  const { promptAt } = stop;
  if (promptAt !== undefined && previous.promptAt !== undefined && promptAt > previous.promptAt) {
    return !prompt || Math.abs(promptAt - prompt.at) > SAME_PROMPT_MS;
  }
  if (prompt || stop.continued) return false;
  // Notifications get turn ids too, so an id counts only where the transcript has nothing to say.
  const transcriptSilent = promptAt === undefined || stop.transcriptBytes === previous.transcriptBytes;
  if (stop.turnId !== undefined) return transcriptSilent && stop.turnId !== previous.turnId;
  return promptAt === undefined && released;
}

function sincePrompt(sessionFolder: string, agent: string): { prompt?: PromptRecord; stops: TurnRecord[] } {
  const records = readRecords(logPath(sessionFolder)).filter(isTurnRecord);
  const prompt = records.findLast((record) => record.type === "prompt");
  const later = records.slice(prompt ? records.lastIndexOf(prompt) + 1 : 0);
  return { prompt, stops: later.filter((record) => record.type !== "prompt" && record.agent === agent) };
}

function isTurnRecord(record: JsonObject): record is JsonObject & TurnRecord {
  const { version, type, at, skipsProof, agent } = record;
  const isWhole =
    type === "prompt" ? typeof at === "number" && typeof skipsProof === "boolean" : typeof agent === "string";
  return version === VERSION && isWhole;
}

function append(sessionFolder: string, record: TurnRecord): void {
  appendRecord(logPath(sessionFolder), { version: VERSION, ...record });
}

function logPath(sessionFolder: string): string {
  return join(sessionFolder, "turns.jsonl");
}
