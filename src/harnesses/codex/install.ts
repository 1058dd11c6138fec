import type { JsonObject } from "../../util/json.ts";
import {
  AS_SYSTEM_MESSAGE,
  BEFORE_A_TOOL,
  type HookUse,
  type Installer,
  requestTools,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
  WHILE_STOPPING,
} from "../installer.ts";
import { approvalObstacles } from "./obstacles.ts";
import { codexHome } from "./rollout-files.ts";

const WRITING_TOOLS = "Bash|apply_patch";

/** Codex's approval covers an entry's every field and its place in the file: a change here makes each user approve again. */
export const installer: Installer = {
  programs: ["codex"],
  userFolder: codexHome,
  files: { user: "hooks.json", project: ".codex/hooks.json" },

  entries({ perShell }) {
    const group = (timeout: number, use?: HookUse) => {
      const { command, powershell } = perShell(use);
      return { hooks: [{ type: "command", command, ...(powershell && { commandWindows: powershell }), timeout }] };
    };
    const step = group(STEP_TIMEOUT_SECONDS);
    const slow = (statusMessage: string) => ({
      hooks: [{ ...step.hooks[0], timeout: STOP_TIMEOUT_SECONDS, statusMessage }],
    });
    const stop = slow(WHILE_STOPPING);
    return {
      SessionStart: group(STEP_TIMEOUT_SECONDS, AS_SYSTEM_MESSAGE),
      UserPromptSubmit: step,
      PreToolUse: { matcher: `${WRITING_TOOLS}|${requestTools("mcp__")}`, ...slow(BEFORE_A_TOOL) },
      PostToolUse: { matcher: `${WRITING_TOOLS}|mcp__.*`, ...step },
      Stop: stop,
      SubagentStop: stop,
    };
  },

  beforeTool: { event: "PreToolUse", seconds: ({ timeout }) => Number(timeout) },

  notes({ scope, path, settings }) {
    const stray = strayKey(settings);
    return [
      ...(stray === undefined ? [] : [`Codex ignores all of ${path} until you remove its "${stray}" key.`]),
      'Start `codex` once and trust the hooks when it says "Hooks need review". Until then they do not run, and `codex exec` does not say so.',
      ...(scope === "project" ? ["Codex runs a project's hooks only if the project is trusted too."] : []),
    ];
  },

  obstacles(file, place) {
    const stray = strayKey(file.settings);
    if (stray === undefined) return approvalObstacles(file, place);
    return [{ fault: `Codex ignores all of ${file.path} because of its "${stray}" key.`, fix: "Remove that key." }];
  },

  sample: (cwd) => ({
    event: "SessionStart",
    payload: { hook_event_name: "SessionStart", session_id: "sample", cwd, transcript_path: null, model: "sample" },
  }),
};

function strayKey(settings: JsonObject): string | undefined {
  return Object.keys(settings).find((key) => key !== "hooks" && key !== "description");
}
