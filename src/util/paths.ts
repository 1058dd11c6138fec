import { posix } from "node:path";

/** One spelling for every platform, as a session may be judged on another machine: `/` and a lower-case drive. */
export function normalisePath(path: string): string {
  if (isNormal(path)) return path;
  const drive = /^\/?([A-Za-z]):(?=[\\/])/.exec(path);
  const slashed = drive ? `${drive[1]?.toLowerCase()}:${path.slice(drive[0].length).replaceAll("\\", "/")}` : path;
  const normal = posix.normalize(slashed);
  return normal.length > 1 && normal.endsWith("/") ? normal.slice(0, -1) : normal;
}

/** Most paths are, and this is much quicker than taking them apart. */
function isNormal(path: string): boolean {
  return path[0] === "/" && path[2] !== ":" && !path.includes("//") && !path.includes("/.") && !path.endsWith("/");
}

export function isAbsolute(path: string): boolean {
  return /^(?:\/|[A-Za-z]:[\\/])/.test(path);
}

/** With an empty `base`, a relative path stays relative. */
export function resolvePath(base: string, path: string): string {
  return normalisePath(isAbsolute(path) || base === "" ? path : `${base}/${path}`);
}

/** True for the folder itself, too. */
export function isInside(folder: string, path: string): boolean {
  const endsThere = path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/");
  return endsThere && path.startsWith(folder);
}

/** `path` as seen from `folder`, or unchanged when it lies elsewhere. */
export function relativeTo(folder: string, path: string): string {
  if (path === folder) return ".";
  return folder !== "" && isInside(folder, path)
    ? path.slice(folder.endsWith("/") ? folder.length : folder.length + 1)
    : path;
}

/**
 * `path` beginning with `root` as that is spelled, if it names a file there by any other spelling: through a link, in
 * another case, or with Git Bash's `/c/`. Any other path is unchanged. `real` follows links, where a disk can be asked.
 */
export function spelledUnder(root: string, path: string, real: (path: string) => string = (same) => same): string {
  if (!isAbsolute(root) || !isAbsolute(path)) return path;
  const isWindows = !root.startsWith("/");
  const native = isWindows ? normalisePath(path.replace(/^(?:\/cygdrive)?\/([a-z])(?:\/|$)/i, "$1:/")) : path;
  const moved = (folder: string, inner: string) => {
    const start = inner.slice(0, folder.length);
    const isSame = foldedCase(root, start) === foldedCase(root, folder);
    return isSame && isInside(start, inner) ? resolvePath(root, relativeTo(start, inner)) : undefined;
  };
  return moved(real(root), real(native)) ?? moved(root, native) ?? path;
}

/** By spelling alone: slashes, the drive letter, and case where that is ignored. */
export function isSamePath(one: string, other: string): boolean {
  return foldedCase(one, normalisePath(one)) === foldedCase(one, normalisePath(other));
}

/** `text` in lower case, if names under `root` ignore case. */
export function foldedCase(root: string, text: string): string {
  // A record does not name its file system. These are the places of the two that ignore case by default.
  return /^(?:[a-z]:|\/(?:Users|Volumes)\/)/i.test(root) ? text.toLowerCase() : text;
}

export const { basename, dirname, extname } = posix;
