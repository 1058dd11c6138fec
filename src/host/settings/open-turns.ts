import { statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import { namesIn, realPath } from "../files/files.ts";
import { stateFolder } from "../state/state-folder.ts";
import { readSnapshot } from "./snapshot.ts";

/** A session that was closed in mid-turn looks the same as one at work, so only recent ones count. */
const RECENT_MS = 6 * 3_600_000;

/** Whether a session in this project has begun a turn and sent no stop. */
export function hasOpenTurn(env: Env, root: string): boolean {
  const sessions = join(stateFolder(env), "sessions");
  return namesIn(sessions)
    .map((name) => join(sessions, name))
    .filter((folder) => Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0) < RECENT_MS)
    .map(readSnapshot)
    .some((snapshot) => snapshot?.betweenTurns === false && realPath(snapshot.accepted.root) === realPath(root));
}
