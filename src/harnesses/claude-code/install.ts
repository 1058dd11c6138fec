import { join } from "node:path";
import { homeFolder } from "../../store/state-folder.ts";
import { type Installer, STEP_TIMEOUT_SECONDS, STOP_TIMEOUT_SECONDS } from "../installer.ts";

const WRITING_TOOLS = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit";
const RECORDED_TOOLS = `${WRITING_TOOLS}|Read|mcp__.*`;

export const installer: Installer = {
  programs: ["claude"],
  userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude"),
  files: { user: "settings.json", project: ".claude/settings.json" },

  entries(command) {
    const step = { hooks: [{ type: "command", command, timeout: STEP_TIMEOUT_SECONDS }] };
    const stop = { hooks: [{ type: "command", command, timeout: STOP_TIMEOUT_SECONDS }] };
    return {
      SessionStart: step,
      UserPromptSubmit: step,
      PreToolUse: { matcher: WRITING_TOOLS, ...step },
      PostToolUse: { matcher: RECORDED_TOOLS, ...step },
      PostToolUseFailure: { matcher: RECORDED_TOOLS, ...step },
      Stop: stop,
      SubagentStop: stop,
    };
  },

  notes({ path, settings }) {
    return settings.disableAllHooks === true
      ? [`"disableAllHooks" is set in ${path}, so no hook runs until you remove it.`]
      : ["Restart any session that is open, so that it loads the hooks."];
  },
};
