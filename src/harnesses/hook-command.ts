import { join, resolve } from "node:path";
import { homeFolder } from "../host/state/state-folder.ts";
import type { Env } from "../model/env.ts";
import type { InstallScope } from "./installer.ts";

/*
 * These strings are a promise to every later release: Codex ties its trust to them, and projects commit them.
 * Each is one plain command, since Cursor may append a here-document, and holds no comment opener, since Cursor
 * strips those even from strings. Each exits 0 when Onus is gone, since Gemini and Copilot otherwise deny the tool.
 */
const LAUNCHER = ".local/share/onus/onus-gate.sh";

/** Claude Code quotes the command to the model with each block, so it holds no words that could be taken as ours. */
const USER_PREFIX = `/bin/sh -c '[ -r "$0" ] && . "$0"; echo "$0 is missing" >&2'`;

const PROJECT_STEPS = [
  `d=. p=node_modules/onus-gate/dist/onus.cjs l=~/${LAUNCHER}`,
  "while [ ! -f $d/$p ] && [ -d $d/.. ] && [ ! $d -ef $d/.. ]; do d=$d/..; done",
  "onus_script=$d/$p",
  '[ -r "$l" ] && . "$l"',
  '[ -f $d/$p ] || onus_script=$(command -p readlink -f "$(command -v onus)" 2>&-)',
  'case $onus_script in *onus-gate/dist/onus.cjs) command -v node >/dev/null && node "$onus_script" "$@";; esac',
  "exit 0",
];
const PROJECT_PREFIX = `/bin/sh -c '${PROJECT_STEPS.join("; ")}' onus-gate`;

const WINDOWS_COMMAND = /^node "[^"]*\/dist\/onus\.cjs" hook( \w+)?$/;

/** The copy of Onus that is being installed. */
export interface Runtime {
  node: string;
  script: string;
  platform: NodeJS.Platform;
}

export function hookCommand(scope: InstallScope, env: Env, runtime: Runtime): string {
  if (scope === "project") return `${PROJECT_PREFIX} hook`;
  if (runtime.platform === "win32") return `node "${runtime.script.replaceAll("\\", "/")}" hook`;
  return `${USER_PREFIX} ${shellQuote(launcherPath(env)).replaceAll("/*", "/''*")} hook`;
}

/** True only for what `onus install` writes, under any home. A command that a person wrote around Onus is theirs. */
export function isOurCommand(command: unknown): command is string {
  if (typeof command !== "string") return false;
  return command.startsWith(USER_PREFIX) || command.startsWith(PROJECT_PREFIX) || WINDOWS_COMMAND.test(command);
}

/** It depends on the home alone, because a committed command must find it with no other variable set. */
export function launcherPath(env: Env): string {
  return resolve(join(homeFolder(env), LAUNCHER));
}

/** Backslashes and dollars stand outside the quotes: fish reads the first inside them, and Gemini expands `$NAME`. */
export function shellQuote(text: string): string {
  return `'${text.replace(/['\\$]/g, (character) => `'\\${character}'`)}'`;
}
