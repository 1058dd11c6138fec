import { join } from "node:path";
import { homeFolder } from "../../host/state/state-folder.ts";
import {
  AS_SYSTEM_MESSAGE,
  type HookUse,
  type Installer,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
} from "../installer.ts";
import plugin from "./onus.plugin.js" with { type: "text" };
import { versionCaveats } from "./version.ts";

export const installer: Installer = {
  programs: ["opencode"],
  userFolder: (env) => join(env.XDG_CONFIG_HOME || join(homeFolder(env), ".config"), "opencode"),
  files: { user: "plugins/onus.js", project: ".opencode/plugins/onus.js" },
  module: plugin,

  entries(commands) {
    const entry = (timeout: number, use?: HookUse) => ({ ...commands.perShell(use), timeout });
    return {
      SessionStart: entry(STEP_TIMEOUT_SECONDS, AS_SYSTEM_MESSAGE),
      Prompt: entry(STEP_TIMEOUT_SECONDS),
      BeforeTool: entry(STOP_TIMEOUT_SECONDS),
      AfterTool: entry(STEP_TIMEOUT_SECONDS),
      Stop: entry(STOP_TIMEOUT_SECONDS),
    };
  },

  beforeTool: { event: "BeforeTool", seconds: ({ timeout }) => Number(timeout) },

  notes: () => ["Restart OpenCode, and its background service if it has one, so that it loads the plugin."],
  caveats: versionCaveats,

  sample: (cwd) => ({ event: "SessionStart", payload: { opencode_event: "SessionStart", lineage: ["sample"], cwd } }),
};
