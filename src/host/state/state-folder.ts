import { isAbsolute, join } from "node:path";
import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";

export function homeFolder(env: Env): string {
  const home = env.HOME || env.USERPROFILE;
  if (!home) throw new Error("neither HOME nor USERPROFILE is set");
  return home;
}

export function stateFolder(env: Env): string {
  const base = () => folderFrom("XDG_STATE_HOME", env) ?? join(homeFolder(env), ".local", "state");
  return folderFrom("ONUS_HOME", env) ?? join(base(), "onus");
}

/**
 * The folder that a variable names. One set in a settings file has passed no shell, so the home folder is filled in
 * here. A relative path is ignored, as XDG prescribes: a hook would find it inside the repository.
 */
export function folderFrom(variable: string, env: Env): string | undefined {
  const home = env.HOME || env.USERPROFILE;
  const path = env[variable]?.replace(/^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[\\/]|$)/, (word) => home || word);
  return path && isAbsolute(path) ? path : undefined;
}

/** The folder for one session's state. Ids come from payloads, so they are hashed and never choose a path. */
export function sessionFolder(env: Env, harness: string, sessionId: string): string {
  return join(stateFolder(env), "sessions", shortHash(`${harness}\n${sessionId}`));
}
