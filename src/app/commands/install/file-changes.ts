import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { namesIn } from "../../../host/files/files.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";

const MAX_FILE_BYTES = 8_000_000;
const MAX_LINKS = 40;

/** `undefined` stands for no file. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** Ours alone to read, whatever the umask. */
  isPrivate?: boolean;
  /** Folders to remove with the file if that leaves them empty, innermost first. */
  folders?: string[];
}

/** All or nothing: when one change fails, those before it are undone. Name the `project` whenever its files change. */
export function applyChanges(changes: FileChange[], project?: string): void {
  if (project !== undefined) refuseLinksOut(changes, project);
  const undo: FileChange[] = [];
  for (const change of changes.filter(({ before, after }) => before !== after)) {
    const { path, before, after } = change;
    const folders = missingFolders(path);
    try {
      // Our own records are replaced whatever state they are in.
      if (!change.isPrivate && readUserFile(path) !== before) throw new Error("something else changed it just now");
      applyChange(change);
      undo.unshift({ ...change, before: after, after: before, folders });
    } catch (error) {
      removeEmptyFolders(folders);
      for (const step of undo) applyChange(step);
      throw new UsageError(`Cannot write ${path} (${messageOf(error)}). Nothing was changed.`);
    }
  }
  for (const change of changes) removeLeftovers(change);
}

/** Whoever wrote a repository chose its links, so they may lead only to its own files. What is in `.git` is not among them. */
export function refuseLinksOut(changes: FileChange[], project: string): void {
  for (const { path, before, after, isPrivate } of changes) {
    if (before === after || isPrivate || !namesBelow(project, path)) continue;
    const target = linkTarget(path);
    const names = namesBelow(linkTarget(project), target);
    if (names && !names.some((name) => name.toLowerCase() === ".git")) continue;
    throw new UsageError(
      `${path} leads through a link to ${target}, which is not one of the project's files. Nothing was changed. Remove the link, or edit that file yourself.`,
    );
  }
}

/** `undefined` for a path that lies elsewhere. */
function namesBelow(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const names = way.split(sep);
  return isAbsolute(way) || names[0] === ".." ? undefined : names;
}

/** Only a file that is really absent reads as absent, and only one whose bytes survive decoding is read at all. */
export function readUserFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES / 1e6} MB`);
    const bytes = readFileSync(path);
    const text = bytes.toString("utf8");
    if (!bytes.equals(Buffer.from(text))) throw new Error("it is not UTF-8");
    return text;
  } catch (error) {
    throw new UsageError(`Cannot read ${path} (${messageOf(error)}). Nothing was changed.`);
  }
}

/** The folders that writing this file would create, innermost first. */
export function missingFolders(path: string): string[] {
  const folders = [];
  for (let folder = dirname(linkTarget(path)); !existsSync(folder); folder = dirname(folder)) folders.push(folder);
  return folders;
}

function applyChange({ path, after, isPrivate, folders = [] }: FileChange): void {
  const target = linkTarget(path);
  if (after === undefined) {
    rmSync(target, { force: true });
    removeEmptyFolders(folders);
    return;
  }
  const old = statSync(target, { throwIfNoEntry: false });
  // A rename would go ahead over a file that its owner has made read-only.
  if (old) accessSync(target, constants.W_OK);
  mkdirSync(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
  const temporary = `${target}.onus-${process.pid}.tmp`;
  try {
    // A link may be waiting under that name.
    rmSync(temporary, { force: true });
    writeFileSync(temporary, after, { flag: "wx", mode: old || isPrivate ? 0o600 : 0o666, flush: true });
    if (old && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** What a command that was killed left beside the file. */
function removeLeftovers({ path, after, folders = [] }: FileChange): void {
  const target = linkTarget(path);
  const prefix = `${basename(target)}.onus-`;
  for (const name of namesIn(dirname(target))) {
    const isOurs = name.startsWith(prefix) && /^\d+\.tmp$/.test(name.slice(prefix.length));
    if (isOurs) rmSync(join(dirname(target), name), { force: true });
  }
  if (after === undefined) removeEmptyFolders(folders);
}

/** Like `realpath`, but also through links whose target does not exist yet. */
function linkTarget(path: string, linksFollowed = 0): string {
  if (existsSync(path)) return realpathSync(path);
  if (linksFollowed > MAX_LINKS || dirname(path) === path) return path;
  const folder = linkTarget(dirname(path), linksFollowed);
  const here = join(folder, basename(path));
  const isLink = lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? linkTarget(resolve(folder, readlinkSync(here)), linksFollowed + 1) : here;
}

function removeEmptyFolders(folders: string[]): void {
  for (const folder of folders) {
    try {
      rmdirSync(folder);
    } catch {
      // Someone else has put something in it.
    }
  }
}
