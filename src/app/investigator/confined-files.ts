import { closeSync, constants, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { isBelow } from "../../host/process/programs.ts";
import { UsageError } from "../../util/errors.ts";
import { matchesWildcard } from "../../util/globs.ts";
import { SECRET_FILES } from "./secret-files.ts";

const MAX_FILE_BYTES = 2_000_000;
const MAX_ENTRIES = 50_000;
/** Walked only when asked for by name. */
const BULKY_FOLDERS = ["node_modules", ".venv", "venv", "__pycache__", "target", ".next", ".gradle"];

const isSecretName = (name: string) => SECRET_FILES.some((pattern) => matchesWildcard(pattern, name.toLowerCase()));

/** A file's text, or its last two megabytes: the end of a log is what tells. `root` must be a real path. */
export function readConfined(root: string, path: string): { text: string; whole: boolean } {
  // Opening a pipe would wait for ever.
  const descriptor = openSync(confine(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new UsageError(`${path} is not a regular file`);
    const buffer = Buffer.alloc(Math.min(stats.size, MAX_FILE_BYTES));
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, stats.size - buffer.length));
    if (bytes.includes(0)) throw new UsageError(`${path} is not text`);
    if (bytes.includes("PRIVATE KEY-----")) throw new UsageError(`${path} is off limits: it holds a private key`);
    return { text: bytes.toString("utf8"), whole: stats.size <= MAX_FILE_BYTES };
  } finally {
    closeSync(descriptor);
  }
}

/** The files at or below a path as seen from the root, nearest first. Links are not followed. */
export function listConfined(root: string, path: string): { files: string[]; whole: boolean } {
  const start = confine(root, path);
  const shown = (file: string) => relative(root, file).split(sep).join("/");
  if (!statSync(start).isDirectory()) return { files: [shown(start)], whole: true };
  const files: string[] = [];
  const folders = [start];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (files.length + folders.length > MAX_ENTRIES) return { files, whole: false };
      if (isSecretName(entry.name)) continue;
      if (entry.isFile()) files.push(shown(join(folder, entry.name)));
      else if (entry.isDirectory() && !BULKY_FOLDERS.includes(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  return { files, whole: true };
}

/** Checked as written before the disk is asked, so that an error never tells what exists elsewhere. */
function confine(root: string, path: string): string {
  const allowed = (absolute: string) => {
    if (!isBelow(root, absolute)) throw new UsageError(`${path} is outside the project`);
    const names = relative(root, absolute).split(sep).filter(Boolean);
    if (names.some((name) => isSecretName(name))) throw new UsageError(`${path} is off limits: it may hold secrets`);
    return absolute;
  };
  return allowed(realpathSync.native(allowed(resolve(root, path))));
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
