import { join } from "node:path";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";

export function copilotHome(env: Env): string {
  return env.COPILOT_HOME || join(homeFolder(env), ".copilot");
}

export function sessionsFolder(env: Env): string {
  return join(copilotHome(env), "session-state");
}

/** Only stops are told the transcript's path. */
export function transcriptOf(sessionId: string | undefined, env: Env): string | undefined {
  const isPlainName = sessionId !== undefined && /^[\w-]{1,100}$/.test(sessionId);
  return isPlainName ? join(sessionsFolder(env), sessionId, "events.jsonl") : undefined;
}
