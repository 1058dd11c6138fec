import { join } from "node:path";
import { readCommented } from "../commented-settings.ts";
import {
  type Installer,
  RESTART_NOTE,
  requestTools,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
} from "../installer.ts";
import { copilotHome } from "./folders.ts";

/** An MCP tool is named `<server>-<tool>`. */
const WRITING_TOOLS = "bash|powershell|create|edit|str_replace|insert|str_replace_editor|apply_patch";
const RECORDED_TOOLS = `${WRITING_TOOLS}|view|(read|write|stop)_(bash|powershell)|.+-.+`;

export const installer: Installer = {
  programs: ["copilot"],
  userFolder: copilotHome,
  files: { user: "hooks/onus.json", project: ".github/hooks/onus.json" },
  requiredKeys: { version: 1 },

  entries({ perShell }) {
    const notice = (message: string) => ({ type: "progress", message });
    // The payload does not name its event.
    const entry = (event: string, timeoutSec: number, matcher?: string) => ({
      [event]: {
        type: "command",
        ...(matcher && { matcher }),
        ...perShell({ event, ...(event === "sessionStart" && { notice }) }),
        timeoutSec,
      },
    });
    return {
      ...entry("sessionStart", STEP_TIMEOUT_SECONDS),
      ...entry("userPromptSubmitted", STEP_TIMEOUT_SECONDS),
      ...entry("preToolUse", STOP_TIMEOUT_SECONDS, `${WRITING_TOOLS}|${requestTools("")}`),
      ...entry("postToolUse", STEP_TIMEOUT_SECONDS, RECORDED_TOOLS),
      ...entry("postToolUseFailure", STEP_TIMEOUT_SECONDS, RECORDED_TOOLS),
      ...entry("agentStop", STOP_TIMEOUT_SECONDS),
      ...entry("subagentStop", STOP_TIMEOUT_SECONDS),
    };
  },

  beforeTool: { event: "preToolUse", seconds: ({ timeoutSec }) => Number(timeoutSec) },

  notes: ({ scope }) => [
    RESTART_NOTE,
    ...(scope === "project"
      ? [
          "In a folder that you have not trusted, `copilot -p` skips a project's hooks without saying so, unless GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true.",
        ]
      : []),
  ],

  obstacles({ path }, { env }) {
    const files = [path, ...["settings.json", "config.json"].map((name) => join(copilotHome(env), name))];
    return files
      .filter((file) => readCommented(file).disableAllHooks === true)
      .map((file) => ({ fault: `"disableAllHooks" is set in ${file}.`, fix: "Remove it." }));
  },

  sample: (cwd) => ({ event: "sessionStart", payload: { sessionId: "sample", timestamp: 0, cwd, source: "new" } }),
};
