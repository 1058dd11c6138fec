import { join } from "node:path";
import { readText } from "../../host/files/files.ts";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import { asArray, asString, type JsonObject } from "../../util/json.ts";
import { isInside, normalisePath, resolvePath } from "../../util/paths.ts";

export function userFolder(env: Env): string {
  return join(homeFolder(env), ".cursor");
}

/** A user's hooks run in `~/.cursor`, so the process's own folder is the last resort. */
export function workspaceOf(payload: JsonObject, env: Env): string {
  const [first] = asArray(payload.workspace_roots);
  return normalisePath(asString(first) || env.CURSOR_PROJECT_DIR || asString(payload.cwd) || process.cwd());
}

/** Windows ignores case, and Cursor does not spell the workspace the same way in every field. */
export function pathIn(workspace: string, given: string): string {
  if (workspace[1] !== ":") return resolvePath(workspace, given);
  const path = resolvePath(workspace, given.replaceAll("\\", "/"));
  return isInside(workspace.toLowerCase(), path.toLowerCase()) ? workspace + path.slice(workspace.length) : path;
}

/** Where Cursor keeps a workspace's transcripts and terminals. */
export function dataFolder({ transcriptPath = "", cwd }: HookEvent, env: Env): string {
  const end = transcriptPath.lastIndexOf("agent-transcripts");
  if (end > 0) return transcriptPath.slice(0, end);
  const words = cwd.split(/[^A-Za-z0-9]/).filter(Boolean);
  return join(userFolder(env), "projects", words.join("-"));
}

/** False where Cursor reaches us only through Claude Code's hook file, or through one that we cannot read. */
export function isInstalledNatively(workspace: string, env: Env): boolean {
  return [userFolder(env), join(workspace, ".cursor")].some((folder) => {
    const text = readText(join(folder, "hooks.json")) ?? "";
    return text.includes("postToolUseFailure") && text.includes("onus");
  });
}
