import { waitFor } from "../../host/state/session-memory.ts";
import { UsageError } from "../../util/errors.ts";
import { asObject, asTime, type JsonObject } from "../../util/json.ts";
import { lastRecords } from "../transcript-tail.ts";
import { events } from "./transcript.ts";

const PATIENCE_MS = 3000;
const RECORDS = 400;
const NO_TRANSCRIPT = "Copilot wrote no transcript, which its cloud agent may not, so Onus is off for claims here.";

/** The main agent's reply at the stop of this time. The payload lacks it, and the transcript may be behind. */
export async function replyAt(stoppedAt: number, path: string | undefined): Promise<string | undefined> {
  const records = await waitFor(() => {
    const written = lastRecords(path, RECORDS);
    // The program logs the start of this very hook, after the reply.
    return written?.some((record) => stopTime(record) >= stoppedAt) ? written : undefined;
  }, PATIENCE_MS);
  if (!records && lastRecords(path, 1) === undefined) throw new UsageError(NO_TRANSCRIPT);
  const state = events.initialState();
  let message: string | undefined;
  for (const record of records ?? lastRecords(path, RECORDS) ?? []) {
    if (stopTime(record) >= stoppedAt) break;
    // What an earlier stop was given must not be judged again.
    if (stopTime(record) >= 0) message = undefined;
    for (const step of events.read(record, state)) {
      if (step.agent !== undefined) continue;
      if (step.type === "message") message = step.text;
      else if (step.type === "prompt" || (step.type === "notice" && step.kind !== "notification")) message = undefined;
    }
  }
  if (!records && message === undefined) throw new Error("the transcript does not hold it");
  return message;
}

/** Negative for any record but the start of a hook at the main agent's stop. */
function stopTime(record: JsonObject): number {
  const { hookType, input } = asObject(record.data);
  if (record.type !== "hook.start" || hookType !== "agentStop" || record.agentId !== undefined) return -1;
  return asTime(asObject(input).timestamp) ?? asTime(record.timestamp) ?? -1;
}
