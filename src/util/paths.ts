import { posix } from "node:path";

/** One spelling for every platform, as a session may be judged on another machine: `/` and a lower-case drive. */
export function normalisePath(path: string): string {
  const drive = /^\/?([A-Za-z]):(?=[\\/])/.exec(path);
  const slashed = drive ? `${drive[1]?.toLowerCase()}:${path.slice(drive[0].length).replaceAll("\\", "/")}` : path;
  const normal = posix.normalize(slashed);
  return normal.length > 1 && normal.endsWith("/") ? normal.slice(0, -1) : normal;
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
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** `path` as seen from `folder`, or unchanged when it lies elsewhere. */
export function relativeTo(folder: string, path: string): string {
  if (path === folder) return ".";
  return folder !== "" && isInside(folder, path)
    ? path.slice(folder.endsWith("/") ? folder.length : folder.length + 1)
    : path;
}

export const { basename, dirname, extname } = posix;
