import { accessSync, closeSync, constants, lstatSync, openSync, readSync, type Stats } from "node:fs";
import { shortHash } from "../../util/hash.ts";
import { isInside } from "../../util/paths.ts";
import { decodeName, pathOnDisk, splitNames } from "./git.ts";
import type { PrivateIndex } from "./private-index.ts";
import { nestedRepositoryAt, type Repository } from "./repository.ts";

/** How the working tree differs from the private index. Names are as git prints them. */
export interface Survey {
  written: string[];
  removed: string[];
  /** Files that git cannot or should not hash, each with a stand-in for its content. */
  unhashed: Map<string, string>;
  nested: Map<string, Repository>;
}

const MAX_HASHED_BYTES = 16 * 1024 * 1024;
const SAMPLES = 16;
const SAMPLE_BYTES = 4096;

export function surveyTree(repository: Repository, index: PrivateIndex, ownFolder: string): Survey {
  const survey: Survey = { written: [], removed: [], unhashed: new Map(), nested: new Map() };
  const entries = status(repository, index).filter(({ name }) => !isInside(ownFolder, absolute(repository, name)));
  for (const { code, name } of entries) {
    const indexed = code !== "??" && code !== "D ";
    // "D " is a file of HEAD that our index lacks. If an ignore rule matches it, nothing else tells of its return.
    if (indexed && code.endsWith(" ")) continue;
    const path = pathOnDisk(repository.root, name);
    const stats = code === " D" ? undefined : inspect(path);
    if (!stats || stats.isDirectory()) {
      if (indexed) survey.removed.push(name);
      const nested = stats && nestedRepositoryAt(absolute(repository, name));
      if (nested) survey.nested.set(name, nested);
    } else if (code !== "D " || !isBehindLink(repository, name)) {
      const standIn = standInFor(path, stats);
      if (standIn) survey.unhashed.set(name, standIn);
      else survey.written.push(name);
    }
  }
  if (survey.written.some((name) => name.endsWith(".gitignore"))) {
    const added = new Set(entries.filter(({ code }) => code.startsWith("A")).map(({ name }) => name));
    const nowIgnored = new Set(added.size > 0 ? ignoredEntries(index).filter((name) => added.has(name)) : []);
    survey.written = survey.written.filter((name) => !nowIgnored.has(name));
    survey.removed = survey.removed.concat([...nowIgnored]);
  }
  return survey;
}

/** Whether a name lies below a symbolic link, where git does not look. */
export function isBehindLink(repository: Repository, name: string): boolean {
  for (let end = name.indexOf("/"); end > 0; end = name.indexOf("/", end + 1)) {
    if (inspect(pathOnDisk(repository.root, name.slice(0, end)))?.isSymbolicLink()) return true;
  }
  return false;
}

export function inspect(path: Buffer | string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function status(repository: Repository, index: PrivateIndex): { code: string; name: string }[] {
  // Only this command sees the user's objects, for HEAD. One that writes a tree would renew their timestamps.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repository.commonFolder}/objects`) };
  const output = index.git(["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all"], { env });
  return splitNames(output).map((entry) => ({
    code: entry.slice(0, 2),
    name: entry.slice(3, entry.endsWith("/") ? -1 : undefined),
  }));
}

function ignoredEntries(index: PrivateIndex): string[] {
  return splitNames(index.git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]));
}

function absolute(repository: Repository, name: string): string {
  return `${repository.root}/${decodeName(name)}`;
}

function standInFor(path: Buffer, stats: Stats): string | undefined {
  if (stats.isSymbolicLink()) return undefined;
  if (!stats.isFile()) return "special";
  try {
    accessSync(path, constants.R_OK);
    return stats.size > MAX_HASHED_BYTES ? `${stats.size}-${sampleOf(path, stats.size)}` : undefined;
  } catch {
    return `unreadable-${stats.size}`;
  }
}

/** Samples can miss an edit that keeps the size. The timestamp would instead take a mere `touch` for one. */
function sampleOf(path: Buffer, size: number): string {
  const samples = Buffer.alloc(SAMPLES * SAMPLE_BYTES);
  const file = openSync(path, "r");
  try {
    for (let sample = 0; sample < SAMPLES; sample++) {
      const position = Math.floor(((size - SAMPLE_BYTES) * sample) / (SAMPLES - 1));
      readSync(file, samples, sample * SAMPLE_BYTES, SAMPLE_BYTES, position);
    }
  } finally {
    closeSync(file);
  }
  return shortHash(samples.toString("latin1"));
}
