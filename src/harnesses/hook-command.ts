import { join, resolve } from "node:path";
import { homeFolder } from "../host/state/state-folder.ts";
import type { Env } from "../model/env.ts";
import type { HookCommands, HookUse, InstallScope } from "./installer.ts";
import {
  anyShellScript,
  FIRST_SH_SCRIPT,
  isProjectScript,
  NODE_LAUNCHER,
  type Notice,
  powershellScript,
  SH_LAUNCHER,
  shScript,
} from "./project-scripts.ts";

/*
 * These commands are a promise to every later release: Codex ties its trust to them, and projects commit them.
 * In sh each ends in the command that reads stdin, since Cursor may append a here-document. None holds a comment
 * opener, since Cursor strips those even from strings. Each exits 0 when Onus is gone, since Gemini and Copilot
 * otherwise deny the tool.
 */

/** Claude Code quotes the command to the model with each block, so it holds no words that could be taken as ours. */
const USER_PREFIX = `/bin/sh -c '[ -r "$0" ] && . "$0"; echo "$0 is missing" >&2'`;

const WINDOWS_COMMAND = /^node ["'].*\/(?:dist\/onus|onus\/onus-gate)\.cjs["'] hook( \w+)?( ; exit 0)?$/;

const NOT_INSTALLED =
  "Onus is off: this project uses it, but it is not installed here. Run npm install if package.json lists onus-gate, or else npm install --global with the tarball or git URL of onus-gate.";

/** The copy of Onus that is being installed. */
export interface Runtime {
  node: string;
  script: string;
  platform: NodeJS.Platform;
}

export function hookCommands(scope: InstallScope, env: Env, runtime: Runtime): HookCommands {
  if (scope === "project") return PROJECT_COMMANDS;
  // This reads alike in PowerShell and Git Bash. cmd hands the end to the launcher, which drops it.
  if (runtime.platform === "win32")
    return alike((args) => `node ${windowsQuote(nodeLauncherPath(env))} ${args} ; exit 0`);
  return alike((args) => `${USER_PREFIX} ${shellQuote(launcherPath(env)).replaceAll("/*", "/''*")} ${args}`);
}

/** What 0.1.0 wrote, where that differs. These still work, except that on Windows they can fail and so deny a call. */
export function firstHookCommands(scope: InstallScope, runtime: Runtime): HookCommands | undefined {
  if (scope === "project") return alike((args) => `${FIRST_SH_SCRIPT} ${args}`);
  if (runtime.platform === "win32") return alike((args) => `node "${forwardSlashes(runtime.script)}" ${args}`);
  return undefined;
}

const PROJECT_COMMANDS: HookCommands = {
  single: (use) => anyShellScript(argsOf(use), noticeOf(use)),
  perShell: (use) => ({
    command: `${use?.notice ? shScript(noticeOf(use)) : FIRST_SH_SCRIPT} ${argsOf(use)}`,
    powershell: powershellScript(argsOf(use), noticeOf(use)),
  }),
};

function alike(line: (args: string) => string): HookCommands {
  return { single: (use) => line(argsOf(use)), perShell: (use) => ({ command: line(argsOf(use)) }) };
}

function argsOf(use?: HookUse): string {
  return use?.event ? `hook ${use.event}` : "hook";
}

function noticeOf(use?: HookUse): Notice | undefined {
  return use?.notice && { reply: JSON.stringify(use.notice(NOT_INSTALLED)), unless: use.unless };
}

/** True only for what `onus install` writes, under any home. A command that a person wrote around Onus is theirs. */
export function isOurCommand(command: unknown): command is string {
  if (typeof command !== "string") return false;
  return command.startsWith(USER_PREFIX) || isProjectScript(command) || WINDOWS_COMMAND.test(command);
}

/** It depends on the home alone, because a committed command must find it with no other variable set. */
export function launcherPath(env: Env): string {
  return resolve(join(homeFolder(env), SH_LAUNCHER));
}

/** For Windows, which may have no sh. */
export function nodeLauncherPath(env: Env): string {
  return resolve(join(homeFolder(env), NODE_LAUNCHER));
}

/** Backslashes and dollars stand outside the quotes: fish reads the first inside them, and Gemini expands `$NAME`. */
export function shellQuote(text: string): string {
  return `'${text.replace(/['\\$]/g, (character) => `'\\${character}'`)}'`;
}

/** Double quotes suit cmd too, but PowerShell and bash expand what is in them. */
function windowsQuote(path: string): string {
  return /[$`]/.test(path) ? `'${forwardSlashes(path)}'` : `"${forwardSlashes(path)}"`;
}

function forwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
