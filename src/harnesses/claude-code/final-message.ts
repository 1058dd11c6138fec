import { lastRecords } from "../transcript-tail.ts";
import { transcripts } from "./transcript.ts";

const RECORDS = 50;

/** Older versions send no message with a stop. The transcript's last text is the reply, unless anything followed it. */
export function lastReply(path: string | undefined): string | undefined {
  const [format] = transcripts.formats;
  const state = format?.initialState();
  const steps = (lastRecords(path, RECORDS) ?? []).flatMap((record) => format?.read(record, state) ?? []);
  const last = steps.findLast(({ type }) => type !== "session");
  return last?.type === "message" ? last.text : undefined;
}
