import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../../model/errors.ts";
import { asObject } from "../../model/json.ts";
import { type InstalledFile, type Installer, STEP_TIMEOUT_SECONDS, STOP_TIMEOUT_SECONDS } from "../installer.ts";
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

  entries(command) {
    const step = { command, timeout: STEP_TIMEOUT_SECONDS };
    const result = { ...step, matcher: `^(${WRITING_TOOLS}|Read|ReadLints|MCP:.+)$` };
    const stop = { command, timeout: STOP_TIMEOUT_SECONDS, loop_limit: LOOP_LIMIT };
    return {
      sessionStart: step,
      sessionEnd: step,
      beforeSubmitPrompt: step,
      preToolUse: { ...step, matcher: `^(${WRITING_TOOLS})$` },
      postToolUse: result,
      postToolUseFailure: result,
      afterFileEdit: step,
      afterAgentResponse: step,
      subagentStart: step,
      subagentStop: stop,
      stop,
    };
  },

  notes(file) {
    if (file.scope === "project") refuseLinks(file.path);
    const forProject =
      "Project hooks run only in a trusted workspace. Cloud agents need onus-gate as a dev dependency.";
    return [
      ...hazards(file),
      "Cursor cannot show notices: `onus status` lists them. `cursor-agent -p` runs no stop hook, so nothing is blocked there.",
      ...(file.scope === "project" ? [forProject] : []),
    ];
  },
};

function refuseLinks(path: string): void {
  const link = [dirname(path), path].find((part) => lstatSync(part, { throwIfNoEntry: false })?.isSymbolicLink());
  if (link === undefined) return;
  throw new UsageError(
    `${link} is a symbolic link, and Cursor ignores a project's hook file behind one. Nothing was changed. Replace the link with a copy, or use --scope user.`,
  );
}

/** Other people's entries that make Cursor drop the whole file, ours included, without a word. */
function hazards({ path, settings }: InstalledFile): string[] {
  const known = [...Object.keys(installer.entries("")), ...UNUSED_EVENTS];
  const faults = Object.keys(asObject(settings.hooks))
    .filter((event) => !known.includes(event))
    .map((event) => `the unknown event ${JSON.stringify(event)}`);
  if (JSON.stringify(settings).includes("//")) faults.push('"//" inside a string');
  return faults.map((fault) => `${path} has ${fault}, which makes Cursor ignore the whole file. Remove it.`);
}
