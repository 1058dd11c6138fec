import type { JsonObject } from "../model/json.ts";
import type { Env } from "../store/state-folder.ts";

export type Scope = "user" | "project";

/** The project's checks get at most 1,500 s together, and they run inside the stop hook. */
export const STOP_TIMEOUT_SECONDS = 1800;
export const STEP_TIMEOUT_SECONDS = 30;

/**
 * What one harness needs in its hook file, which is JSON of the form `{"hooks": {"<event>": [entry, …]}}`.
 * Merging, backups and removal are the same for all harnesses and live in `src/install`.
 */
export interface Installer {
  /** The harness counts as present when one of these programs is on PATH, or its user folder exists. */
  programs: string[];
  userFolder(env: Env): string;
  /** The hook file: relative to the user folder, and to the project's root. */
  files: Record<Scope, string>;
  /** Whether the harness itself reads a file that has comments. */
  allowsComments?: boolean;
  /** Top-level keys without which the harness ignores the file. Added where missing. */
  requiredKeys?: JsonObject;
  /**
   * Our one entry for each event: either a handler with a `command`, or a group with such handlers under `hooks`.
   * An event's name may be appended to the command, after a space.
   */
  entries(command: string): Record<string, JsonObject>;
  /** What the user still has to do or know, a sentence or two each. */
  notes?(installed: InstalledFile): string[];
}

export interface InstalledFile {
  scope: Scope;
  path: string;
  /** The whole file, with our entries in it. */
  settings: JsonObject;
}
