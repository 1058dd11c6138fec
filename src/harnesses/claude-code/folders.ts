import { join } from "node:path";
import { type Env, homeFolder } from "../../store/state-folder.ts";

export function claudeHome(env: Env): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");
}
