import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";

export function homeFolder(env: Env): string {
  const home = env.HOME || env.USERPROFILE;
  if (!home) throw new Error("neither HOME nor USERPROFILE is set");
  return home;
}

export function stateFolder(env: Env): string {
  return env.ONUS_HOME || join(env.XDG_STATE_HOME || join(homeFolder(env), ".local", "state"), "onus");
}

/** The folder for one session's state. Ids come from payloads, so they are hashed and never choose a path. */
export function sessionFolder(env: Env, harness: string, sessionId: string): string {
  return join(stateFolder(env), "sessions", shortHash(`${harness}\n${sessionId}`));
}
