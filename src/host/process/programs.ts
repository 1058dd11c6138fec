import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Env } from "../../model/env.ts";
import { realPath } from "../files/files.ts";
import { homeFolder } from "../state/state-folder.ts";

const HOME_FOLDERS = [".local/bin", ".npm-global/bin", ".bun/bin", ".volta/bin"];
const SYSTEM_FOLDERS = ["/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin", "/usr/local/bin", "/usr/bin", "/bin"];

/** Never a file of the project's, nor one reached through it: a cloned repository must not gain a way to run. */
export function findProgram(program: string, likely: string[], root: string | undefined, env: Env): string | undefined {
  const written = program.startsWith("~/") ? join(homeFolder(env), program.slice(2)) : program;
  const names = process.platform === "win32" ? [`${written}.exe`, written] : [written];
  const folders = searchPath(root, env).split(delimiter);
  const candidates =
    basename(written) === written ? folders.flatMap((folder) => names.map((name) => join(folder, name))) : names;
  return [...likely, ...candidates].find(
    (path) => isAbsolute(path) && !liesWithin(root, dirname(path)) && !liesWithin(root, path) && isExecutable(path),
  );
}

/** By its full path, since Windows looks for a bare name in the project's folder first. */
export function windowsProgram(name: string): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
}

/** An editor may start hooks with next to no PATH, and `npm run` puts the project's own programs first in it. */
export function searchPath(root: string | undefined, env: Env): string {
  const folders = [
    ...(env.PATH ?? env.Path ?? "").split(delimiter),
    dirname(process.execPath),
    ...HOME_FOLDERS.map((folder) => join(homeFolder(env), folder)),
    ...SYSTEM_FOLDERS,
  ];
  return [...new Set(folders)].filter((folder) => isAbsolute(folder) && !liesWithin(root, folder)).join(delimiter);
}

/** As written, or once links are followed. */
export function liesWithin(folder: string | undefined, path: string): boolean {
  return folder !== undefined && (isBelow(folder, path) || isBelow(realPath(folder), realPath(path)));
}

export function isBelow(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
