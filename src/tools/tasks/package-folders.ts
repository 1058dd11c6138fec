import type { ProjectFiles } from "../../model/workspace.ts";
import { foldersAbove, stringsOf, tomlOf, valueAt } from "./lookup.ts";
import { foldersMatching, monorepoOf, type Package, selectPackages } from "./packages.ts";
import type { Task } from "./task.ts";

export type Selection = Pick<Task, "folders" | "everyPackage">;

export const AFFECTED = "[affected]";

/** Empty unless the project's files show exactly what every filter selects. */
export function selectionOf(filters: string[], cwd: string, members: Package[]): Selection {
  // What changed, and what depends on a package, is the tool's to work out.
  if (filters.length === 0 || filters.some((filter) => /\[|\.\.\./.test(filter))) return {};
  const isResolved = (filter: string) => filter.startsWith("!") || selectPackages(members, [filter], cwd).length > 0;
  if (members.length === 0 || !filters.every(isResolved)) return {};
  const folders = selectPackages(members, filters, cwd).map(({ folder }) => folder);
  return { folders, ...(folders.length === members.length && { everyPackage: true }) };
}

export function workspaceSelection(filters: string[], cwd: string, files: ProjectFiles): Selection {
  return filters.length === 0 ? {} : selectionOf(filters, cwd, monorepoOf(cwd, files)?.members ?? []);
}

/** The crates that `cargo -p` names. */
export function crateSelection(names: string[], cwd: string, files: ProjectFiles): Selection {
  const manifestIn = (folder: string) => tomlOf(files.read(`${folder}/Cargo.toml`));
  const root = foldersAbove(cwd).find((folder) => manifestIn(folder).workspace !== undefined) ?? cwd;
  const patterns = stringsOf(valueAt(manifestIn(root), "workspace", "members"));
  const crates = [...new Set([root, ...foldersMatching(root, patterns, files)])].flatMap((folder) => {
    const manifest = manifestIn(folder);
    return stringsOf(valueAt(manifest, "package", "name")).map((name) => ({ folder, name, manifest }));
  });
  return selectionOf(names, cwd, crates);
}
