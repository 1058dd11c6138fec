import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import { asObject } from "../../util/json.ts";
import {
  type InstalledFile,
  type Installer,
  type Problem,
  requestTools,
  STEP_TIMEOUT_SECONDS,
  STOP_TIMEOUT_SECONDS,
} from "../installer.ts";
import { userFolder } from "./folders.ts";

/** At this many follow-ups Cursor stops running the hook. It is far above the highest `maxBlocks`. */
const LOOP_LIMIT = 1000;
const WRITING_TOOLS = "Shell|Write|Delete|Task";
const UNUSED_EVENTS = [
  "beforeShellExecution",
  "afterShellExecution",
  "beforeReadFile",
  "afterAgentThought",
  "preCompact",
  "beforeMCPExecution",
  "afterMCPExecution",
  "beforeTabFileRead",
  "afterTabFileEdit",
  "workspaceOpen",
];

export const installer: Installer = {
  programs: ["cursor", "cursor-agent"],
  userFolder,
  files: { user: "hooks.json", project: ".cursor/hooks.json" },
  allowsComments: true,
  requiredKeys: { version: 1 },

  entries({ single }) {
    const command = single();
    const step = { command, timeout: STEP_TIMEOUT_SECONDS };
    const result = { ...step, matcher: `^(${WRITING_TOOLS}|Read|ReadLints|MCP:.+)$` };
    const stop = { command, timeout: STOP_TIMEOUT_SECONDS, loop_limit: LOOP_LIMIT };
    return {
      sessionStart: step,
      sessionEnd: step,
      beforeSubmitPrompt: step,
      preToolUse: { command, timeout: STOP_TIMEOUT_SECONDS, matcher: `^(${WRITING_TOOLS}|${requestTools("MCP:")})$` },
      postToolUse: result,
      postToolUseFailure: result,
      afterFileEdit: step,
      afterAgentResponse: step,
      subagentStart: step,
      subagentStop: stop,
      stop,
    };
  },

  beforeTool: { event: "preToolUse", seconds: ({ timeout }) => Number(timeout) },

  notes(file) {
    const forProject =
      "Project hooks run only in a trusted workspace. Cloud agents need onus-gate as a dev dependency.";
    return [
      ...hazards(file).map(({ fault, fix }) => `${fault} ${fix}`),
      "Cursor cannot show notices: `onus status` lists them. `cursor-agent -p` runs no stop hook, so nothing is blocked there.",
      ...(file.scope === "project" ? [forProject] : []),
    ];
  },

  refusal(scope, path) {
    const link = [dirname(path), path].find(isLink);
    if (scope === "user" || link === undefined) return undefined;
    return {
      fault: `${link} is a symbolic link, and Cursor ignores a project's hook file behind one.`,
      fix: "Replace the link with a copy, or use --scope user.",
    };
  },

  obstacles: hazards,

  sample: (folder) => ({
    event: "sessionStart",
    payload: { hook_event_name: "sessionStart", conversation_id: "sample", workspace_roots: [folder] },
  }),
};

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/** Other people's entries that make Cursor drop the whole file, ours included, without a word. */
function hazards({ path, settings }: InstalledFile): Problem[] {
  const ours = installer.entries({ single: () => "", perShell: () => ({ command: "" }) });
  const known = [...Object.keys(ours), ...UNUSED_EVENTS];
  const faults = Object.keys(asObject(settings.hooks))
    .filter((event) => !known.includes(event))
    .map((event) => `the unknown event ${JSON.stringify(event)}`);
  if (JSON.stringify(settings).includes("//")) faults.push('"//" inside a string');
  return faults.map((fault) => ({
    fault: `${path} has ${fault}, which makes Cursor ignore the whole file.`,
    fix: "Remove it.",
  }));
}
