import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Every name, mode, link and byte under a folder, apart from Onus's own state and git's. */
export function treeOf(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const described = names
    .filter((name) => !/^\.git(\/|$)|^\.local(\/state(\/|$)|$)/.test(name))
    .map((name) => [name, describe(join(folder, name))]);
  return Object.fromEntries(described);
}

function describe(path: string): string {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
  return `${stats.mode.toString(8)} ${stats.isFile() ? readFileSync(path, "latin1") : ""}`;
}
