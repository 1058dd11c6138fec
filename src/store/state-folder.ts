import { join } from "node:path";

export type Env = Record<string, string | undefined>;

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

/** 64 bits as hex, from two FNV-style lanes. Loading `node:crypto` would cost every hook a tenth of its start-up. */
export function shortHash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}
