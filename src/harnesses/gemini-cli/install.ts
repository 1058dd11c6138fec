import { asObject } from "../../model/json.ts";
import { type Installer, STEP_TIMEOUT_SECONDS, STOP_TIMEOUT_SECONDS } from "../installer.ts";
import { geminiHome } from "./folders.ts";

const WRITING_TOOLS = "run_shell_command|write_file|replace";
const BACKGROUND_TOOLS = "list_background_processes|read_background_output";

export const installer: Installer = {
  programs: ["gemini"],
  userFolder: geminiHome,
  files: { user: "settings.json", project: ".gemini/settings.json" },
  allowsComments: true,

  entries(command) {
    const group = (seconds: number) => ({
      hooks: [{ name: "onus", type: "command", command, timeout: seconds * 1000 }],
    });
    const step = group(STEP_TIMEOUT_SECONDS);
    const stop = group(STOP_TIMEOUT_SECONDS);
    return {
      SessionStart: step,
      BeforeAgent: step,
      // `complete_task` is a subagent's stop, at which the project's checks may run.
      BeforeTool: { matcher: `^(${WRITING_TOOLS}|complete_task)$`, ...stop },
      AfterTool: { matcher: `^(${WRITING_TOOLS}|${BACKGROUND_TOOLS}|read_file|read_many_files|mcp_.*)$`, ...step },
      AfterAgent: stop,
    };
  },

  notes({ scope, path, settings }) {
    if (asObject(settings.hooksConfig).enabled === false) {
      return [`"hooksConfig.enabled" is false in ${path}, so no hook runs until you change it.`];
    }
    return [
      "Restart any session that is open, so that it loads the hooks.",
      ...(scope === "project" ? ["Gemini CLI runs a project's hooks only in a trusted folder."] : []),
    ];
  },
};
