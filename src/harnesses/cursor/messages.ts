import { shortHash } from "../../util/hash.ts";
import type { JsonObject } from "../../util/json.ts";
import { oneLine } from "../../util/text.ts";

/** Names in the session's memory. */
export const LATEST_PROMPT = "prompt";
export const NATIVE_EVENT_SEEN = "native";

export function replyName(payload: JsonObject): string {
  return `reply ${payload.generation_id}`;
}

/** Cursor submits a block as the user's next message. */
export function isOurFollowUp(text: string): boolean {
  return text.trimStart().startsWith("Onus") && text.includes(" again, corrected: ");
}

export function promptMark(text: string): string {
  return shortHash(oneLine(text));
}

/** Cursor appends the model's reasoning to its reply, unmarked. Cutting too early costs only a miss. */
export function withoutReasoning(text: string): string {
  const paragraphs = (text.split("[REDACTED]")[0] ?? "").split("\n\n");
  const musing =
    /\b(?:the user|let me(?! know)|let's|I (?:need|should|must|think|want|might|wonder|have to)|I['’]m (?:thinking|considering)|hmm|wait,)/i;
  const first = paragraphs.findIndex((paragraph) => musing.test(paragraph));
  if (first < 0) return paragraphs.join("\n\n").trim();
  const isTitled = /^\*\*[^*\n]+\*\*$/.test(paragraphs[first - 1] ?? "");
  return paragraphs
    .slice(0, isTitled ? first - 1 : first)
    .join("\n\n")
    .trim();
}
