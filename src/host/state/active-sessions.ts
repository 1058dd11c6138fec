import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";
import { asString } from "../../util/json.ts";
import { readObject, replaceFile } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

const VERSION = 1;

/** Makes a session's journal findable by its workspace. */
export function markActive(env: Env, harness: string, workspace: string, sessionId: string): void {
  const mark = JSON.stringify({ version: VERSION, sessionId });
  replaceFile(join(marksFolder(env, harness, workspace), shortHash(sessionId)), mark);
}

/** The ids of a workspace's sessions that were marked at or after `at`. */
export function activeSince(env: Env, harness: string, workspace: string, at: number): string[] {
  const folder = marksFolder(env, harness, workspace);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !name.includes("."))
    .map((name) => join(folder, name))
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= at)
    .flatMap((path) => asString(readObject(path)?.sessionId) ?? []);
}

function marksFolder(env: Env, harness: string, workspace: string): string {
  return join(stateFolder(env), "workspaces", shortHash(`${harness}\n${workspace.toLowerCase()}`));
}
