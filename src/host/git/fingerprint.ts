import { rmSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";
import { resolvePath } from "../../util/paths.ts";
import { namesIn, readObject, readText, replaceFile } from "../files/files.ts";
import { stateFolder } from "../state/state-folder.ts";
import { decodeName, type Git, GitRefused, joinNames, pathOnDisk, splitNames } from "./git.ts";
import { takeLfsEntries } from "./lfs.ts";
import { openPrivateIndex, type PrivateIndex } from "./private-index.ts";
import { cacheFolder, nestedRepositoryAt, type Repository } from "./repository.ts";
import { seedIndex } from "./seed-index.ts";
import { inspect, type Survey, surveyTree } from "./survey.ts";

/** Work done before a deadline is kept batch by batch, so a large tree is caught up with over several calls. */
const BATCH = 4000;

/**
 * The id of a git tree that holds the working tree's content. Where there are nested repositories or unhashed files,
 * a dash and the name of a stored list of those "extras" follow. Throws when it cannot tell.
 */
export function takeFingerprint(repository: Repository, git: Git, env: Env): string {
  const { tree, survey } = synchronise(repository, git, env, true);
  const extras = [...survey.unhashed];
  for (const [name, nested] of survey.nested) extras.push([`${name}/`, takeFingerprint(nested, git, env)]);
  if (extras.length === 0) return tree;
  const text = JSON.stringify(Object.fromEntries(extras.sort(([left], [right]) => (left < right ? -1 : 1))));
  const id = shortHash(text);
  const path = extrasPath(cacheFolder(repository, env), id);
  if (readText(path) !== text) replaceFile(path, text);
  return `${tree}-${id}`;
}

/** Absolute paths. A nested repository that came or went is named as a whole. Throws when it cannot tell. */
export function changedBetween(repository: Repository, before: string, now: string, git: Git, env: Env): string[] {
  if (before === now) return [];
  const folder = cacheFolder(repository, env);
  const [earlier, later] = [readFingerprint(folder, before), readFingerprint(folder, now)];
  const absolute = (name: string) => resolvePath("", `${repository.root}/${decodeName(name)}`);
  const inTrees = changedInTrees(repository, folder, earlier.tree, later.tree, git).map(absolute);
  const inExtras = [...new Set([...earlier.extras.keys(), ...later.extras.keys()])].flatMap((name) => {
    const [was, is] = [earlier.extras.get(name), later.extras.get(name)];
    if (was === is) return [];
    const nested = name.endsWith("/") ? nestedRepositoryAt(absolute(name)) : undefined;
    return nested && was && is ? changedBetween(nested, was, is, git, env) : [absolute(name)];
  });
  return [...new Set([...inTrees, ...inExtras])].sort();
}

/** The repositories directly inside this one when the fingerprint was taken. */
export function nestedIn(repository: Repository, fingerprint: string, env: Env): Repository[] {
  return [...readFingerprint(cacheFolder(repository, env), fingerprint).extras.keys()]
    .filter((name) => name.endsWith("/"))
    .flatMap((name) => nestedRepositoryAt(resolvePath(repository.root, decodeName(name))) ?? []);
}

function synchronise(repository: Repository, git: Git, env: Env, mayRetry: boolean): { tree: string; survey: Survey } {
  const index = openPrivateIndex(repository, cacheFolder(repository, env), git);
  let usable = index.found;
  try {
    if (!index.found) seedIndex(repository, index);
    usable = true;
    if (index.tree && !hasTree(index.folder, index.tree)) removeDamagedObjects(index.folder);
    const survey = surveyTree(repository, index, resolvePath(process.cwd(), stateFolder(env)));
    const pointers = takeLfsEntries(repository, index, survey);
    const tree = treeAfter(survey, pointers, index);
    index.keep(tree);
    return { tree, survey };
  } catch (error) {
    const refused = error instanceof GitRefused;
    if (usable && !refused) index.keep(undefined);
    if (!refused || !mayRetry) throw error;
    // Either the kept index is damaged, or a file changed while git was reading it.
    if (!matchesItsTree(index)) index.discard();
  } finally {
    index.close();
  }
  return synchronise(repository, git, env, false);
}

function treeAfter({ written, removed }: Survey, pointers: string[], index: PrivateIndex): string {
  const unchanged = written.length === 0 && removed.length === 0 && pointers.length === 0;
  if (unchanged && index.tree && hasTree(index.folder, index.tree)) return index.tree;
  if (removed.length > 0) index.git(["update-index", "--force-remove", "-z", "--stdin"], { input: joinNames(removed) });
  if (pointers.length > 0)
    index.git(["update-index", "--replace", "-z", "--index-info"], { input: joinNames(pointers) });
  for (let start = 0; start < written.length; start += BATCH) {
    const input = joinNames(written.slice(start, start + BATCH));
    index.git(["update-index", "--add", "--remove", "--replace", "--info-only", "-z", "--stdin"], { input });
  }
  return index.git(["write-tree", "--missing-ok"]).trim();
}

function matchesItsTree(index: PrivateIndex): boolean {
  try {
    return index.git(["write-tree", "--missing-ok"]).trim() === index.tree;
  } catch (error) {
    return !(error instanceof GitRefused);
  }
}

function changedInTrees(repository: Repository, folder: string, before: string, now: string, git: Git): string[] {
  if (before === now) return [];
  if (!hasTree(folder, before)) throw new Error("the earlier tree is no longer stored");
  let fields: string[];
  try {
    const args = ["diff-tree", "-r", "-z", "--name-status", "--no-renames", before, now];
    // It needs no index, but would read the user's.
    const env = { GIT_OBJECT_DIRECTORY: `${folder}/objects`, GIT_INDEX_FILE: `${folder}/none` };
    fields = splitNames(git(repository.root, args, { env }));
  } catch (error) {
    // Git never rewrites an object that exists, so a damaged one would stay for good.
    if (error instanceof GitRefused) rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  // A file that left the tree but is still on disk has only come to be ignored.
  const stillThere = (name: string) => inspect(pathOnDisk(repository.root, name))?.isFile();
  return fields.filter((name, at) => at % 2 === 1 && !(fields[at - 1] === "D" && stillThere(name)));
}

function readFingerprint(folder: string, fingerprint: string): { tree: string; extras: Map<string, string> } {
  const [, tree, id] = /^([0-9a-f]{40,64})(?:-([0-9a-f]{16}))?$/.exec(fingerprint) ?? [];
  const extras = id ? readObject(extrasPath(folder, id)) : {};
  if (!tree || !extras) throw new Error("not a stored fingerprint");
  return { tree, extras: new Map(Object.entries(extras).map(([name, value]) => [name, String(value)])) };
}

function hasTree(folder: string, tree: string): boolean {
  return isFilled(`${folder}/objects/${tree.slice(0, 2)}/${tree.slice(2)}`);
}

/** A crash can leave objects empty, and git never rewrites one that exists. */
function removeDamagedObjects(folder: string): void {
  for (const group of namesIn(`${folder}/objects`)) {
    const paths = namesIn(`${folder}/objects/${group}`).map((name) => `${folder}/objects/${group}/${name}`);
    for (const path of paths) if (/\/[0-9a-f]{38,}$/.test(path) && !isFilled(path)) rmSync(path, { force: true });
  }
}

function isFilled(path: string): boolean {
  return (inspect(path)?.size ?? 0) > 0;
}

function extrasPath(folder: string, id: string): string {
  return `${folder}/extras/${id}.json`;
}
