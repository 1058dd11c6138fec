import type { Env } from "../model/env.ts";
import type { JsonObject } from "../util/json.ts";

export type InstallScope = "user" | "project";

/** The project's checks get at most 1,500 s together, and they run inside the hook of a stop, or of a push. */
export const STOP_TIMEOUT_SECONDS = 1800;
export const STEP_TIMEOUT_SECONDS = 30;

/** For a harness that shows a fixed line while a hook runs. */
export const WHILE_STOPPING = "Onus: reading the reply, and running any project checks that are due";
export const BEFORE_A_TOOL = "Onus: running any project checks that are due before a push";

export const RESTART_NOTE = "Restart any session that is open, so that it loads the hooks.";

/**
 * What one harness needs in its hook file, which is JSON of the form `{"hooks": {"<event>": [entry, …]}}`.
 * Merging, backups and removal are the same for all harnesses and live in `src/app/commands/install`.
 */
export interface Installer {
  /** The harness counts as present when one of these programs is on PATH, or its user folder exists. */
  programs: string[];
  userFolder(env: Env): string;
  /** The hook file: relative to the user folder, and to the project's root. */
  files: Record<InstallScope, string>;
  /**
   * For a harness that loads code and reads no hook file: the source of a module that runs the entries. It is written
   * whole, with that JSON in its ``const ONUS_GATE = JSON.parse(String.raw`{}`)``.
   */
  module?: string;
  /** Whether the harness itself reads a file that has comments. */
  allowsComments?: boolean;
  /** Top-level keys without which the harness ignores the file. Added where missing. */
  requiredKeys?: JsonObject;
  /** Our one entry for each event: either a handler with a `command`, or a group with such handlers under `hooks`. */
  entries(commands: HookCommands): Record<string, JsonObject>;
  /** The entry that is asked before a command, and the time that a handler of it is given. */
  beforeTool: { event: string; seconds(handler: JsonObject): number };
  /** What the user still has to do or know, a sentence or two each. */
  notes?(installed: InstalledFile): string[];
  /** Why the harness would never read a hook file at this path. Install then refuses. */
  refusal?(scope: InstallScope, path: string): Problem | undefined;
  /** What keeps the harness from running hooks that are installed: its own switches, or a lack of trust. */
  obstacles?(installed: InstalledFile, place: Place): Problem[];
  /** What Onus cannot do in the version of the harness that is here. */
  caveats?(place: Place): Problem[];
  /** Onus as a plugin of the harness, where that is switched on. */
  plugin?(place: Place): { folder: string | undefined; fix: string } | undefined;
  /** The start of a session in an empty folder, and the entry that it is sent to. */
  sample(folder: string): { event: string; payload: JsonObject };
}

export interface HookCommands {
  /** For an entry that has one command, whichever shell gets it. */
  single(use?: HookUse): string;
  /** For an entry that has a field of its own for Windows. `powershell` is absent when `command` serves there too. */
  perShell(use?: HookUse): { command: string; powershell?: string };
}

/** A line of a harness's file that shows a plugin. All of it goes into a script as it is: no quote, `$` or backslash. */
export interface OtherInstall {
  /** The variable that may move the harness's folder, and that folder's usual place in the home. */
  variable: string;
  folder: string;
  file: string;
  pattern: string;
}

export interface HookUse {
  /** Passed as an argument, for a harness whose payload does not name its event. */
  event?: string;
  /** For the start of a session: the reply that shows the user a line, should Onus not be installed. */
  notice?(text: string): JsonObject;
  /** The notice is left out for someone whose harness runs Onus by other means. */
  unless?: OtherInstall;
}

export const AS_SYSTEM_MESSAGE: HookUse = { notice: (systemMessage) => ({ systemMessage }) };

export interface InstalledFile {
  scope: InstallScope;
  path: string;
  /** The whole file, with our entries in it. */
  settings: JsonObject;
}

export interface Place {
  env: Env;
  root: string;
}

export interface Problem {
  fault: string;
  fix: string;
}

/** Matches the MCP tools that may describe a pull request. It has no groups, since Cursor splits a borrowed matcher at each bar. */
export function requestTools(prefix: string): string {
  return `${prefix}.*_pull_request|${prefix}.*_merge_request`;
}
