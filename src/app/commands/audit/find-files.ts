import { existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import picomatch from "picomatch";
import { realPath } from "../../../host/files/files.ts";
import type { FileNote } from "../../public/report.ts";

export interface FoundFile {
  path: string;
  /** Named by the user or matched by a glob, and not merely lying in a folder. */
  named: boolean;
}

const NEVER_SEARCHED = [".git", "node_modules"];

/** The files behind paths, folders and globs, each once. `missing` lists what led nowhere. */
export function findFiles(inputs: string[]): { candidates: FoundFile[]; missing: FileNote[] } {
  const candidates = new Map<string, FoundFile>();
  const missing: FileNote[] = [];
  const add = (path: string, named: boolean) => {
    const real = realPath(path);
    if (named || !candidates.has(real)) candidates.set(real, { path, named });
  };
  const addTree = (path: string) => {
    if (!isFolder(path)) return add(path, true);
    for (const entry of walk(path, Number.POSITIVE_INFINITY, missing)) if (!entry.isFolder) add(entry.path, false);
  };
  for (const input of inputs) {
    const matches = existsSync(input) ? [input] : expand(input, missing);
    if (matches === undefined) add(input, true);
    else if (matches.length === 0) missing.push({ path: input, reason: "matches no file" });
    else matches.forEach(addTree);
  }
  return { candidates: [...candidates.values()], missing };
}

/** `undefined` when the text is no glob. */
function expand(pattern: string, missing: FileNote[]): string[] | undefined {
  const { base, glob, isGlob } = picomatch.scan(pattern.replaceAll(sep, "/"));
  if (!isGlob) return undefined;
  const folder = base || ".";
  if (!isFolder(folder)) return [];
  const isMatch = picomatch(glob, { dot: true });
  const depth = glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
  return [...walk(folder, depth, missing)].filter(({ relative }) => isMatch(relative)).map(({ path }) => path);
}

function* walk(
  folder: string,
  depth: number,
  missing: FileNote[],
  visited = new Set<string>(),
  prefix = "",
): Generator<{ path: string; relative: string; isFolder: boolean }> {
  // Links are followed, and may lead in a circle.
  const real = realPath(folder);
  if (depth < 1 || visited.has(real)) return;
  visited.add(real);
  for (const name of namesIn(folder, missing)) {
    if (NEVER_SEARCHED.includes(name)) continue;
    const path = join(folder, name);
    const entry = { path, relative: prefix + name, isFolder: isFolder(path) };
    yield entry;
    if (entry.isFolder) yield* walk(path, depth - 1, missing, visited, `${entry.relative}/`);
  }
}

function namesIn(folder: string, missing: FileNote[]): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    missing.push({ path: folder, reason: `the folder cannot be read (${(error as NodeJS.ErrnoException).code})` });
    return [];
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
