import type { GateId } from "../model/decision.ts";
import { DEFAULT_WRITE_RULES, type Settings } from "../model/settings.ts";
import { gatesFor } from "./registry.ts";

/** Text of which a call holds some, if a gate has any use for it. The empty text is in every call. */
export interface Cues {
  /** In the name of a file that is read or written. */
  files: string[];
  /** In a command line that is about to start programs. */
  commands: string[];
  /** Any command line that starts a program may be of use. */
  everyProgram: boolean;
}

const CUES: Partial<Record<GateId, (settings: Settings) => Partial<Cues>>> = {
  writes: ({ writes: { rules = DEFAULT_WRITE_RULES, askOnLargeWrite } }) => ({
    files: askOnLargeWrite ? [""] : rules.flatMap(({ to, requiresReadOf }) => [to, ...requiresReadOf].map(literalOf)),
  }),
  // Any script may push.
  push: ({ checks }) => ({ commands: ["push", "create"], everyProgram: checks.some(({ at }) => at === "push") }),
  request: () => ({ commands: ["pr create", "pr new", "pr edit", "mr create", "mr new", "mr update"] }),
};

/** A gate that names no cues is shown every call. */
export function cuesOf(settings: Settings): Cues {
  const each = gatesFor("before-tool").map(({ id }) => CUES[id]?.(settings) ?? { files: [""] });
  return {
    files: each.flatMap(({ files = [] }) => files),
    commands: each.flatMap(({ commands = [] }) => commands),
    everyProgram: each.some(({ everyProgram }) => everyProgram),
  };
}

/** The longest plain text in a pattern's last part. Where it has alternatives, none is sure to be in a name. */
function literalOf(pattern: string): string {
  const name = /[[{!\\]/.test(pattern) ? "" : (pattern.split("/").findLast(Boolean) ?? "");
  return name.split(/[^\w.-]/).sort((a, b) => b.length - a.length)[0] ?? "";
}
