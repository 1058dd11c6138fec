import type { ProjectFiles } from "../../model/workspace.ts";
import { matchesWildcard } from "../../util/globs.ts";
import { asString, type JsonObject } from "../../util/json.ts";
import { basename, isInside, resolvePath } from "../../util/paths.ts";
import { withArguments } from "./arguments.ts";
import { findAbove, foldersAbove, jsonOf, stringsOf, valueAt, yamlOf } from "./lookup.ts";
import type { TaskCommand } from "./task.ts";

export interface Package {
  folder: string;
  name: string;
  manifest: JsonObject;
}

export interface Monorepo {
  root: Package;
  members: Package[];
}

const MAX_FOLDERS = 500;
const MAX_GLOB_DEPTH = 3;

export function nearestPackage(cwd: string, files: ProjectFiles): Package | undefined {
  const found = findAbove(cwd, ["package.json"], files);
  return found && packageIn(found.folder, files);
}

export function scriptOf(owner: Package, name: string): string | undefined {
  return asString(valueAt(owner.manifest, "scripts", name));
}

/** With its `pre` and `post` scripts. Empty if there is no such script. */
export function scriptCommands(owner: Package, name: string, args: string[]): TaskCommand[] {
  const script = scriptOf(owner, name);
  if (script === undefined) return [];
  const texts = [scriptOf(owner, `pre${name}`), withArguments(script, args), scriptOf(owner, `post${name}`)];
  return stringsOf(texts).map((command) => ({ command, cwd: owner.folder }));
}

export function monorepoOf(cwd: string, files: ProjectFiles): Monorepo | undefined {
  for (const folder of foldersAbove(cwd)) {
    const root = packageIn(folder, files);
    const patterns = stringsOf([
      ...stringsOf(root.manifest.workspaces),
      ...stringsOf(valueAt(root.manifest.workspaces, "packages")),
      ...stringsOf(yamlOf(files.read(`${folder}/pnpm-workspace.yaml`)).packages),
      ...stringsOf(jsonOf(files.read(`${folder}/lerna.json`)).packages),
    ]);
    if (patterns.length === 0) continue;
    const members = foldersMatching(folder, patterns, files).filter((member) => files.exists(`${member}/package.json`));
    return { root, members: members.map((member) => packageIn(member, files)) };
  }
  return undefined;
}

/**
 * Filters are names, globs or paths, and exclude with `!`. One that selects by changes (`[main]`) selects all, and
 * the `...` that adds related packages is passed over.
 */
export function selectPackages(packages: Package[], filters: string[], cwd: string): Package[] {
  const excluding = filters.filter((filter) => filter.startsWith("!")).map((filter) => filter.slice(1));
  const including = filters.filter((filter) => !filter.startsWith("!"));
  return packages.filter((candidate) => {
    const matches = (filter: string) => matchesFilter(candidate, filter, cwd);
    return (including.length === 0 || including.some(matches)) && !excluding.some(matches);
  });
}

export function foldersMatching(root: string, patterns: string[], files: ProjectFiles): string[] {
  const children = (folder: string) =>
    files
      .list(folder)
      .filter((name) => name !== "node_modules" && !name.startsWith("."))
      .map((name) => `${folder}/${name}`);
  const step = (folders: string[], segment: string): string[] => {
    if (!segment.includes("*")) return folders.map((folder) => resolvePath(folder, segment));
    if (segment !== "**") return folders.flatMap(children).filter((child) => matchesWildcard(segment, basename(child)));
    const levels = [folders];
    while (levels.length <= MAX_GLOB_DEPTH) levels.push((levels.at(-1) ?? []).flatMap(children).slice(0, MAX_FOLDERS));
    return levels.flat();
  };
  const expand = (pattern: string) =>
    pattern.split("/", 10).reduce((folders, segment) => step(folders, segment).slice(0, MAX_FOLDERS), [root]);
  const excluded = patterns
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => resolvePath(root, pattern.slice(1)));
  const included = new Set(
    patterns
      .filter((pattern) => !pattern.startsWith("!"))
      .slice(0, MAX_FOLDERS)
      .flatMap(expand),
  );
  return [...included].filter((folder) => !excluded.some((pattern) => matchesWildcard(pattern, folder)));
}

function packageIn(folder: string, files: ProjectFiles): Package {
  const manifest = jsonOf(files.read(resolvePath(folder, "package.json")));
  return { folder, name: asString(manifest.name) ?? basename(folder), manifest };
}

function matchesFilter({ name, folder }: Package, filter: string, cwd: string): boolean {
  const pattern = (filter.split("[", 1)[0] ?? "").replace(/\.\.\.|[{}^]/g, "");
  if (pattern === "" || matchesWildcard(pattern, name) || matchesWildcard(pattern, basename(name))) return true;
  const path = resolvePath(cwd, pattern);
  return matchesWildcard(path, folder) || (pattern !== "." && isInside(path, folder));
}
