import type { Env } from "../model/env.ts";
import { asString, type JsonObject } from "../util/json.ts";

/** An agent that runs a harness's hook file, or a copy, and whose tools and records Onus cannot read. It is never judged. */
export interface Borrower {
  id: string;
  name: string;
  /** `transcript` is the payload's path with `/` in it, or empty. */
  recognises(payload: JsonObject, transcript: string, env: Env): boolean;
}

/** Droid and Qwen set their variables for hooks alone, so an agent that was started from their shell has none. */
export const BORROWERS: Borrower[] = [
  {
    id: "vscode",
    name: "VS Code's agent",
    // Copilot CLI's start is "new" too, but has no transcript.
    recognises: (payload, transcript) =>
      /\/github\.copilot-chat\//i.test(transcript) ||
      "hookEventName" in payload ||
      (payload.source === "new" && transcript !== "" && !transcript.endsWith("/events.jsonl")),
  },
  {
    id: "droid",
    name: "Factory Droid",
    recognises: (_, transcript, env) =>
      /\/\.factory\/(?:sessions|projects)\//.test(transcript) || env.DROID_PROJECT_DIR !== undefined,
  },
  {
    id: "qwen-code",
    name: "Qwen Code",
    recognises: (_, transcript, env) => transcript.includes("/.qwen/") || env.QWEN_PROJECT_DIR !== undefined,
  },
];

export function borrowerOf(payload: JsonObject, env: Env): Borrower | undefined {
  const transcript = (asString(payload.transcript_path) ?? "").replaceAll("\\", "/");
  return BORROWERS.find((borrower) => borrower.recognises(payload, transcript, env));
}
