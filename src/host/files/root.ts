import { existsSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import { dirname, isAbsolute, isInside, normalisePath } from "../../util/paths.ts";

/** The project that `cwd` belongs to: the nearest repository, else the nearest folder with settings, else `cwd`. */
export function findRoot(cwd: string, env: Env): string {
  const start = normalisePath(cwd);
  const folders = candidates(start, normalisePath(env.HOME || env.USERPROFILE || "/"));
  const holding = (name: string) => folders.find((folder) => existsSync(`${folder}/${name}`));
  return holding(".git") ?? holding(".onus.json") ?? start;
}

/** Stops below the home folder: a repository of dotfiles there would make one project of everything. */
function candidates(start: string, home: string): string[] {
  if (!isAbsolute(start)) return [];
  const folders = [start];
  for (let folder = dirname(start); folder !== "." && !isInside(folder, home); folder = dirname(folder)) {
    if (folder === folders.at(-1)) break;
    folders.push(folder);
  }
  return folders;
}
