import { join } from "node:path";
import { readObject } from "../../host/files/files.ts";
import { asArray, asObject, asString, type JsonObject } from "../../util/json.ts";
import { isSamePath } from "../../util/paths.ts";
import {
  AS_SYSTEM_MESSAGE,
  BEFORE_A_TOOL,
  type HookUse,
  type Installer,
  type Place,
  RESTART_NOTE,
  requestTools,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
  WHILE_STOPPING,
} from "../installer.ts";
import { claudeHome } from "./folders.ts";

const PLUGIN = "onus@onus-gate";
const WRITING_TOOLS = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit";
const RECORDED_TOOLS = `${WRITING_TOOLS}|Read|mcp__.*`;

export const AT_THE_START: HookUse = {
  ...AS_SYSTEM_MESSAGE,
  unless: { variable: "CLAUDE_CONFIG_DIR", folder: ".claude", file: "settings.json", pattern: `${PLUGIN}.: *true` },
};

export const installer: Installer = {
  programs: ["claude"],
  userFolder: claudeHome,
  files: { user: "settings.json", project: ".claude/settings.json" },

  entries({ single }) {
    const command = single();
    const step = { hooks: [{ type: "command", command, timeout: STEP_TIMEOUT_SECONDS }] };
    const slow = (statusMessage: string) => ({
      hooks: [{ ...step.hooks[0], timeout: STOP_TIMEOUT_SECONDS, statusMessage }],
    });
    const stop = slow(WHILE_STOPPING);
    return {
      SessionStart: { hooks: [{ ...step.hooks[0], command: single(AT_THE_START) }] },
      UserPromptSubmit: step,
      PreToolUse: { matcher: `${WRITING_TOOLS}|${requestTools("mcp__")}`, ...slow(BEFORE_A_TOOL) },
      PostToolUse: { matcher: RECORDED_TOOLS, ...step },
      PostToolUseFailure: { matcher: RECORDED_TOOLS, ...step },
      Stop: stop,
      SubagentStop: stop,
    };
  },

  beforeTool: { event: "PreToolUse", seconds: ({ timeout }) => Number(timeout) },

  notes({ path, settings }) {
    return settings.disableAllHooks === true
      ? [`"disableAllHooks" is set in ${path}, so no hook runs until you remove it.`]
      : [RESTART_NOTE];
  },

  obstacles(_, place) {
    const found = setting(place, ({ disableAllHooks }) => disableAllHooks);
    return found?.value === true ? [{ fault: `"disableAllHooks" is set in ${found.path}.`, fix: "Remove it." }] : [];
  },

  plugin(place) {
    if (setting(place, ({ enabledPlugins }) => asObject(enabledPlugins)[PLUGIN])?.value !== true) return undefined;
    const list = readObject(join(claudeHome(place.env), "plugins", "installed_plugins.json"));
    const copy = asArray(asObject(list?.plugins)[PLUGIN])
      .map(asObject)
      .find(({ projectPath }) => isSamePath(asString(projectPath) ?? place.root, place.root));
    const fix = `Put node on PATH, and run: claude plugin uninstall ${PLUGIN}; claude plugin install ${PLUGIN}`;
    return { folder: asString(copy?.installPath), fix };
  },

  sample: (cwd) => ({
    event: "SessionStart",
    payload: { hook_event_name: "SessionStart", session_id: "sample", cwd, source: "startup" },
  }),
};

/** From the most specific file that sets it. */
function setting({ env, root }: Place, pick: (settings: JsonObject) => unknown) {
  const paths = [
    join(root, ".claude", "settings.local.json"),
    join(root, installer.files.project),
    join(claudeHome(env), installer.files.user),
  ];
  return paths.map((path) => ({ path, value: pick(readObject(path) ?? {}) })).find(({ value }) => value !== undefined);
}
