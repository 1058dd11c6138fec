import { copyFileSync, linkSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { asArray, asNumber } from "../../util/json.ts";
import { makePrivateFolder, readObject, replaceFile } from "../files/files.ts";
import { type Git, type GitOptions, splitNames } from "./git.ts";
import type { Repository } from "./repository.ts";

/**
 * This process's own view of the index that we keep for a working tree. Git replaces an index by rename and never
 * writes into it, so a hard link is a free copy, and no lock is needed. A kept index is named after its tree, which
 * makes one rename publish both.
 */
export interface PrivateIndex {
  path: string;
  folder: string;
  /** False when no index was kept, and `path` does not exist yet. */
  found: boolean;
  /** The tree that the kept index amounts to, if that was worked out. */
  tree: string | undefined;
  /** Names of the configured clean filters, none of which is run. */
  filters: string[];
  git(args: string[], options?: GitOptions): string;
  keep(tree: string | undefined): void;
  /** Forgets the indexes that were kept when this one was opened. */
  discard(): void;
  close(): void;
}

const KEPT = ".index";
const UNFINISHED = "unfinished";
const WORKING = "working-";
const ABANDONED_AFTER_MS = 5 * 60_000;
/** Old trees are never collected one by one: the whole cache starts afresh. */
const LIFETIME_MS = 30 * 24 * 3_600_000;

const SETTINGS = [
  "core.splitIndex=false",
  "core.untrackedCache=true",
  "core.ignoreStat=false",
  "core.checkStat=default",
  "core.safecrlf=false",
  "index.sparse=false",
  "index.skipHash=false",
  "status.showUntrackedFiles=all",
];

export function openPrivateIndex(repository: Repository, folder: string, git: Git): PrivateIndex {
  const filters = prepareFolder(repository, folder, git);
  const path = `${folder}/${WORKING}${Date.now()}-${process.pid}-${Math.random().toString(36).slice(2)}`;
  // Another process may replace the kept index between our listing and our link.
  const { kept, taken } = takeKept(folder, path) ?? takeKept(folder, path) ?? { kept: [], taken: undefined };
  const tree = taken?.slice(0, -KEPT.length);
  const settings = [...SETTINGS, ...filters.flatMap(withoutFilter)].flatMap((setting) => ["-c", setting]);
  const env = { GIT_INDEX_FILE: path, GIT_OBJECT_DIRECTORY: `${folder}/objects` };
  const remove = (names: string[]) => {
    for (const name of names) rmSync(`${folder}/${name}`, { force: true, recursive: true });
  };
  return {
    path,
    folder,
    filters,
    found: taken !== undefined,
    tree: tree === UNFINISHED ? undefined : tree,
    git: (args, options) =>
      git(repository.root, [...settings, ...args], { ...options, env: { ...env, ...options?.env } }),
    keep(newTree) {
      if (!statSync(path, { throwIfNoEntry: false })) return;
      const name = `${newTree ?? UNFINISHED}${KEPT}`;
      renameSync(path, `${folder}/${name}`);
      remove(kept.filter((other) => other !== name));
    },
    discard: () => remove(kept),
    close() {
      rmSync(path, { force: true });
      rmSync(`${path}.lock`, { force: true });
    },
  };
}

/** Git trusts only entries that are older than the index file, so a copy must not look newer than its source. */
export function copyIndex(source: string, target: string): void {
  const seconds = Math.floor(statSync(source).mtimeMs / 1000);
  copyFileSync(source, target);
  utimesSync(target, seconds, seconds);
}

/** Returns the names of the filters. */
function prepareFolder(repository: Repository, folder: string, git: Git): string[] {
  const about = readObject(`${folder}/about.json`);
  const expired = about !== undefined && Date.now() - (asNumber(about.createdAt) ?? 0) > LIFETIME_MS;
  if (expired) rmSync(folder, { recursive: true, force: true });
  makePrivateFolder(`${folder}/objects`);
  if (about && !expired) return asArray(about.filters).map(String);
  const keys = git(repository.root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], { accept: 1 });
  const names = splitNames(keys).map((key) => key.slice("filter.".length, key.lastIndexOf(".")));
  const filters = [...new Set(["lfs", ...names])];
  replaceFile(`${folder}/about.json`, JSON.stringify({ root: repository.root, createdAt: Date.now(), filters }));
  return filters;
}

/** A filter is a program, and that of Git LFS writes into `.git`. */
function withoutFilter(name: string): string[] {
  return [`filter.${name}.clean=`, `filter.${name}.process=`, `filter.${name}.required=false`];
}

function takeKept(folder: string, path: string): { kept: string[]; taken: string } | undefined {
  const names = readdirSync(folder);
  for (const name of names.filter(isAbandoned)) rmSync(`${folder}/${name}`, { force: true });
  const kept = names.filter((name) => name.endsWith(KEPT));
  const taken = kept.find(
    (name) => tried(linkSync, `${folder}/${name}`, path) || tried(copyIndex, `${folder}/${name}`, path),
  );
  return taken === undefined ? undefined : { kept, taken };
}

function isAbandoned(name: string): boolean {
  return name.startsWith(WORKING) && Date.now() - Number.parseInt(name.slice(WORKING.length), 10) > ABANDONED_AFTER_MS;
}

function tried(duplicate: (source: string, target: string) => void, source: string, target: string): boolean {
  try {
    duplicate(source, target);
    return true;
  } catch {
    return false;
  }
}
