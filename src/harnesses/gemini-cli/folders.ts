import { basename, dirname, join } from "node:path";
import { namesIn } from "../../host/files/files.ts";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import { asString, type JsonObject } from "../../util/json.ts";
import type { RelatedFile } from "../harness.ts";

const SESSION_FILE = /\.jsonl?(?:\.gz)?$/;

export function geminiHome(env: Env): string {
  return join(env.GEMINI_CLI_HOME || homeFolder(env), ".gemini");
}

/** Each project's `chats`. Beside them lie logs, checkpoints and saved output, which are no sessions. */
export function chatFolders(env: Env): string[] {
  const projects = join(geminiHome(env), "tmp");
  const found = namesIn(projects).filter((name) => namesIn(join(projects, name)).includes("chats"));
  return found.length > 0 ? found.map((name) => join(projects, name, "chats")) : [projects];
}

export function related(path: string, [header = {}]: JsonObject[]): RelatedFile[] {
  if (header.kind !== "subagent") {
    return subagentFiles(path, asString(header.sessionId)).map((file) => ({ relation: "subagent", ...file }));
  }
  const chats = dirname(dirname(path));
  const ending = `-${basename(dirname(path)).slice(0, 8)}`;
  const parent = namesIn(chats).findLast((name) => name.startsWith("session-") && stem(name).endsWith(ending));
  return [{ relation: "parent", path: join(chats, parent ?? `session${ending}.jsonl`), agent: stem(basename(path)) }];
}

export function subagentFiles(mainPath: string, sessionId: string | undefined): { path: string; agent: string }[] {
  if (sessionId === undefined || !/^[\w-]{1,100}$/.test(sessionId)) return [];
  const folder = join(dirname(mainPath), sessionId);
  const names = namesIn(folder).filter((name) => SESSION_FILE.test(name));
  return names.map((name) => ({ path: join(folder, name), agent: stem(name) }));
}

function stem(name: string): string {
  return name.replace(SESSION_FILE, "");
}
