import { join } from "node:path";
import { asArray, asObject } from "../../util/json.ts";
import { readCommented } from "../commented-settings.ts";
import {
  AS_SYSTEM_MESSAGE,
  type Installer,
  RESTART_NOTE,
  requestTools,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
} from "../installer.ts";
import { geminiHome } from "./folders.ts";

const WRITING_TOOLS = "run_shell_command|write_file|replace";
const BACKGROUND_TOOLS = "list_background_processes|read_background_output";

export const installer: Installer = {
  programs: ["gemini"],
  userFolder: geminiHome,
  files: { user: "settings.json", project: ".gemini/settings.json" },
  allowsComments: true,

  entries({ single }) {
    const group = (seconds: number, command = single()) => ({
      hooks: [{ name: "onus", type: "command", command, timeout: seconds * 1000 }],
    });
    const step = group(STEP_TIMEOUT_SECONDS);
    const stop = group(STOP_TIMEOUT_SECONDS);
    return {
      SessionStart: group(STEP_TIMEOUT_SECONDS, single(AS_SYSTEM_MESSAGE)),
      BeforeAgent: step,
      // `complete_task` is a subagent's stop, at which the project's checks may run.
      BeforeTool: { matcher: `^(${WRITING_TOOLS}|complete_task|${requestTools("mcp_")})$`, ...stop },
      AfterTool: { matcher: `^(${WRITING_TOOLS}|${BACKGROUND_TOOLS}|read_file|read_many_files|mcp_.*)$`, ...step },
      AfterAgent: stop,
    };
  },

  beforeTool: { event: "BeforeTool", seconds: ({ timeout }) => Number(timeout) / 1000 },

  notes({ scope, path, settings }) {
    if (asObject(settings.hooksConfig).enabled === false) {
      return [`"hooksConfig.enabled" is false in ${path}, so no hook runs until you change it.`];
    }
    return [
      RESTART_NOTE,
      ...(scope === "project" ? ["Gemini CLI runs a project's hooks only in a trusted folder."] : []),
    ];
  },

  obstacles(_, { env, root }) {
    const paths = [join(root, installer.files.project), join(geminiHome(env), installer.files.user)];
    const configs = paths.map((path) => ({ path, config: asObject(readCommented(path).hooksConfig) }));
    const deciding = configs.find(({ config }) => config.enabled !== undefined);
    if (deciding?.config.enabled === false) {
      return [{ fault: `"hooksConfig.enabled" is false in ${deciding.path}.`, fix: "Remove it." }];
    }
    return configs
      .filter(({ config }) => asArray(config.disabled).includes("onus"))
      .map(({ path }) => ({ fault: `"hooksConfig.disabled" lists "onus" in ${path}.`, fix: "Take it off the list." }));
  },

  sample: (cwd) => ({
    event: "SessionStart",
    payload: { hook_event_name: "SessionStart", session_id: "sample", cwd, transcript_path: "", timestamp: "" },
  }),
};
