/** The project's files, by absolute path. Nothing here throws: what cannot be read is absent. */
export interface ProjectFiles {
  read(path: string): string | undefined;
  exists(path: string): boolean;
  /** Names in a folder. */
  list(folder: string): string[];
  /** When a file was last written, in epoch milliseconds. Absent where the files are not on a disk. */
  modifiedAt?(path: string): number | undefined;
}

/** What only a live hook may ask. `undefined` always means "could not tell". */
export interface LiveWorkspace {
  /** An id for the working tree's content now, taken at most once per process unless `fresh`. */
  fingerprint(fresh?: boolean): string | undefined;
  /** Absolute paths of the files that differ between an earlier fingerprint and now. */
  changedSince(tree: string): string[] | undefined;
  /** Those of these absolute paths that git ignores, and a fingerprint therefore cannot see. */
  ignored(paths: string[]): string[];
  /** When a file was last written, in epoch milliseconds. */
  modifiedAt(path: string): number | undefined;
  /** Absolute paths of the files that are new or differ from the index. */
  uncommitted(): string[] | undefined;
  hasCommit(hash: string): boolean | undefined;
  /** How many commits HEAD has that no remote-tracking branch holds. `undefined` with no such branches. */
  unpushedCommits(): number | undefined;
}

export const NO_FILES: ProjectFiles = { read: () => undefined, exists: () => false, list: () => [] };

export interface Commit {
  id: string;
  tree: string;
}

/** A file of a fingerprint's tree that is not as in a commit, or in the index. */
export interface Difference {
  /** From the project's root. */
  name: string;
  /** The commit or the index lacks it. */
  isNew: boolean;
}

/** What git knows of a working tree's commits. `undefined` always means "could not tell". */
export interface History {
  commitOf(revision: string): Commit | undefined;
  /** The commit and its recent ancestors, nearest first. */
  lineOf(commit: string): Commit[];
  /** The newest commit behind HEAD that a remote holds: on any branch, or on its default one. */
  base(on: "any" | "default"): Commit | undefined;
  /** Names of the files that differ between two commits. */
  changedBetween(from: string, to: string): string[] | undefined;
  /** How a fingerprint's tree differs from a commit or, without one, from the index. */
  differences(fingerprint: string, commit?: string): Difference[] | undefined;
  hasCommitHook(): boolean;
}
