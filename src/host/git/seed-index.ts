import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { GitRefused, joinNames, pathOnDisk, splitNames } from "./git.ts";
import { copyIndex, type PrivateIndex } from "./private-index.ts";
import type { Repository } from "./repository.ts";

/** Starts from the user's index, whose timestamps spare us from hashing every file. Failing that, from nothing. */
export function seedIndex(repository: Repository, index: PrivateIndex): void {
  const source = `${repository.gitFolder}/index`;
  if (!existsSync(source) || needsUsersRepository(repository, source)) return;
  copyIndex(source, index.path);
  try {
    revealHiddenEntries(repository, index);
  } catch (error) {
    if (!(error instanceof GitRefused)) throw error;
    rmSync(index.path, { force: true });
  }
}

/** Merely reading a split index, or expanding a sparse one, makes git renew timestamps in `.git`. */
function needsUsersRepository(repository: Repository, source: string): boolean {
  return (
    readdirSync(repository.gitFolder).some((name) => name.startsWith("sharedindex.")) ||
    readFileSync(source).includes("sdir\0\0\0\0")
  );
}

function revealHiddenEntries(repository: Repository, index: PrivateIndex): void {
  const entries = splitNames(index.git(["ls-files", "-z", "-v", "--stage"]));
  const nameOf = (entry: string) => entry.slice(entry.indexOf("\t") + 1);
  const update = (flag: string, names: string[]) => {
    if (names.length > 0) index.git(["update-index", flag, "-z", "--stdin"], { input: joinNames(names) });
  };
  const assumed = entries.filter((entry) => entry.startsWith("h") || entry.startsWith("s")).map(nameOf);
  const skipped = entries.filter((entry) => entry.startsWith("S") || entry.startsWith("s")).map(nameOf);
  const submodules = entries.filter((entry) => entry.startsWith("160000", 2)).map(nameOf);
  update("--no-assume-unchanged", assumed);
  update(
    "--no-skip-worktree",
    skipped.filter((name) => existsSync(pathOnDisk(repository.root, name))),
  );
  // Without its entry, a submodule shows up like any other nested repository, and a filtered file is hashed as it is.
  update("--force-remove", [...submodules, ...filteredFiles(index)]);
}

/** Files in Git LFS keep their entries: there may be gigabytes of them. */
function filteredFiles(index: PrivateIndex): string[] {
  const patterns = index.filters.filter((name) => name !== "lfs").map((name) => `:(attr:filter=${name})`);
  return patterns.length === 0 ? [] : splitNames(index.git(["ls-files", "-z", "--", ...patterns]));
}
