import { existsSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import { isInside, normalisePath, relativeTo } from "../../util/paths.ts";
import { encodeName, type Git, joinNames, splitNames } from "./git.ts";
import { openPrivateIndex } from "./private-index.ts";
import { cacheFolder, nestedRepositoryAt, type Repository } from "./repository.ts";
import { seedIndex } from "./seed-index.ts";
import { isBehindLink } from "./survey.ts";

/** The paths that a fingerprint cannot see: ignored, outside the repository, behind a link, or in a nested worktree. */
export function unseenPaths(repository: Repository, paths: string[], git: Git, env: Env): string[] {
  const nameOf = (path: string) => encodeName(relativeTo(repository.root, normalisePath(path)));
  const reachable = paths.filter(
    (path) =>
      isInside(repository.root, normalisePath(path)) &&
      !isInside(".git", nameOf(path)) &&
      !isBehindLink(repository, nameOf(path)),
  );
  const ignored = ignoredNames(repository, reachable.map(nameOf), git, env);
  const byOwner = new Map<string, string[]>();
  for (const path of reachable) {
    const owner = nestedRootOf(repository.root, normalisePath(path));
    const owned = byOwner.get(owner) ?? [];
    if (owner !== repository.root || !ignored.has(nameOf(path))) owned.push(path);
    byOwner.set(owner, owned);
  }
  const seen = new Set(byOwner.get(repository.root));
  byOwner.delete(repository.root);
  for (const [root, inside] of byOwner) {
    const nested = nestedRepositoryAt(root);
    if (!nested || ignoredNames(repository, [nameOf(root)], git, env).size > 0) continue;
    const unseen = new Set(unseenPaths(nested, inside, git, env));
    for (const path of inside) if (!unseen.has(path)) seen.add(path);
  }
  return paths.filter((path) => !seen.has(path));
}

/** Goes by the private index, since a file that it holds is seen whatever rule matches it. */
function ignoredNames(repository: Repository, names: string[], git: Git, env: Env): Set<string> {
  if (names.length === 0) return new Set();
  const index = openPrivateIndex(repository, cacheFolder(repository, env), git);
  try {
    if (!index.found) seedIndex(repository, index);
    // The prefix keeps a leading colon from being read as pathspec magic.
    const input = joinNames(names.map((name) => `./${name}`));
    const output = index.git(["check-ignore", "-z", "--stdin"], { input, accept: 1 });
    return new Set(splitNames(output).map((name) => name.slice("./".length)));
  } finally {
    index.close();
  }
}

/** The outermost repository between `root` and `path`, else `root`. */
function nestedRootOf(root: string, path: string): string {
  for (let end = path.indexOf("/", root.length + 1); end > 0; end = path.indexOf("/", end + 1)) {
    if (existsSync(`${path.slice(0, end)}/.git`)) return path.slice(0, end);
  }
  return root;
}
