import { join } from "node:path";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";

export function claudeHome(env: Env): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");
}
