import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Env } from "../../model/env.ts";

/** Runs git in a repository and returns what it printed. Throws `GitRefused`, or another error if it could not finish. */
export type Git = (root: string, args: string[], options?: GitOptions) => string;

export interface GitOptions {
  input?: string;
  env?: Env;
  /** An exit status besides 0 that is an answer and not a fault. */
  accept?: number;
}

/** Git ran to its end and reported a fault. */
export class GitRefused extends Error {}

const USUAL_FOLDERS = [
  "/opt/homebrew/bin",
  "/usr/local/bin",
  "/usr/bin",
  "/bin",
  "/opt/local/bin",
  "/run/current-system/sw/bin",
  "C:\\Program Files\\Git\\cmd",
];

/** Other `GIT_` variables may be left over from a git hook, and point at another repository or index. */
const KEPT_VARIABLES = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];
const SETTINGS = ["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];

/**
 * All calls share one deadline. Text goes in and out as Latin-1, one character to a byte, since a file name
 * need not be valid UTF-8: see `decodeName` and `encodeName`.
 */
export function gitUntil(deadline: number, env: Env): Git {
  const program = findGit(env);
  const inherited = Object.entries(env).filter(([name]) => !name.startsWith("GIT_") || KEPT_VARIABLES.includes(name));
  const settings = [...SETTINGS, ...safeDirectories(env)];
  return (root, args, options = {}) => {
    const timeout = deadline - Date.now();
    if (!program) throw new Error("git was not found");
    if (timeout <= 0) throw new Error("git took too long");
    const { spawnSync }: typeof import("node:child_process") = createRequire(process.execPath)("node:child_process");
    const result = spawnSync(program, [...settings, ...args], {
      cwd: root,
      env: {
        ...Object.fromEntries(inherited),
        GIT_CEILING_DIRECTORIES: dirname(root),
        // A partial clone would otherwise fetch the objects that it lacks.
        GIT_NO_LAZY_FETCH: "1",
        GIT_ALLOW_PROTOCOL: "none",
        ...options.env,
      },
      input: options.input === undefined ? undefined : Buffer.from(options.input, "latin1"),
      stdio: ["pipe", "pipe", "ignore"],
      timeout,
      killSignal: "SIGKILL",
      maxBuffer: 256 * 1024 * 1024,
      windowsHide: true,
    });
    if (result.status === null) throw result.error ?? new Error(`git was ended by ${result.signal}`);
    if (result.status !== 0 && result.status !== options.accept) throw new GitRefused(`git exited ${result.status}`);
    if (result.error) throw result.error;
    return result.stdout.toString("latin1");
  };
}

export function splitNames(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export function joinNames(names: string[]): string {
  return names.map((name) => `${name}\0`).join("");
}

export function decodeName(name: string): string {
  return Buffer.from(name, "latin1").toString();
}

export function encodeName(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** The path, for `node:fs`, of a name that git printed. */
export function pathOnDisk(root: string, name: string): Buffer {
  return Buffer.from(`${encodeName(root)}/${name}`, "latin1");
}

/** A container often vouches for a checkout of another user's in the environment. Nothing else is taken from there. */
function safeDirectories(env: Env): string[] {
  const options = [];
  for (let index = 0; index < Number(env.GIT_CONFIG_COUNT) && env[`GIT_CONFIG_KEY_${index}`]; index++) {
    if (env[`GIT_CONFIG_KEY_${index}`]?.toLowerCase() === "safe.directory")
      options.push("-c", `safe.directory=${env[`GIT_CONFIG_VALUE_${index}`] ?? ""}`);
  }
  return options;
}

/** Relative entries of PATH are passed over: they would let a repository supply its own `git`. */
function findGit(env: Env): string | undefined {
  const name = process.platform === "win32" ? "git.exe" : "git";
  return [...(env.PATH ?? env.Path ?? "").split(delimiter), ...USUAL_FOLDERS]
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}
