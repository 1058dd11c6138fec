import type { JsonObject } from "../../util/json.ts";

/** What Codex recorded of a script that has ended. */
export interface ScriptEnd {
  /** What it printed, one item for each `text()`. */
  items: string[];
  /** Codex ran items together, as it does when it shortens them. */
  isMerged: boolean;
  error?: string;
}

/** A tool call that a script made, with as much of the answer as the script's output surely shows. */
export interface ScriptCall {
  tool: string;
  input: JsonObject;
  /** What it ran or changed depends on something that the record does not hold. */
  isComputed: boolean;
  settled?: "fulfilled" | "rejected";
  end?: "running" | "ended" | "failed";
  exitCode?: number;
  /** The id under which a command that is still running is polled. */
  session?: string;
  output?: string;
  lost?: "start" | "end";
  error?: string;
}

export interface ScriptReading {
  calls: ScriptCall[];
  /** Calls that may or may not have been made. */
  doubted: ScriptCall[];
  /** It can have made no other call. */
  isWhole: boolean;
}
