import type { ProjectFiles } from "../../model/workspace.ts";
import { isInside, relativeTo } from "../../util/paths.ts";

/** A project in `/p`. Objects are stored as JSON. */
export function memoryFiles(contents: Record<string, string | object>): ProjectFiles {
  const texts = new Map(
    Object.entries(contents).map(([name, value]) => [
      `/p/${name}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
  const below = (folder: string) => [...texts.keys()].filter((path) => isInside(folder, path));
  return {
    read: (path) => texts.get(path),
    exists: (path) => below(path).length > 0,
    list: (folder) =>
      [...new Set(below(folder).map((path) => relativeTo(folder, path).split("/")[0] ?? ""))].filter(
        (name) => name !== ".",
      ),
  };
}
