import type { Env } from "../../model/env.ts";
import { shortHash } from "../../util/hash.ts";
import { normalisePath, resolvePath } from "../../util/paths.ts";
import { realPath } from "../files/files.ts";
import { diskFiles } from "../files/project-files.ts";
import { stateFolder } from "../state/state-folder.ts";

export interface Repository {
  root: string;
  /** Holds this working tree's index. */
  gitFolder: string;
  /** Holds the objects. It differs from `gitFolder` only in a linked worktree. */
  commonFolder: string;
}

/** Follows the `.git` file of a worktree or submodule. Asking git would cost a process. */
export function repositoryAt(root: string): Repository | undefined {
  const files = diskFiles();
  const pointer = files.read(`${root}/.git`);
  const gitFolder = resolvePath(root, pointer?.startsWith("gitdir:") ? pointer.slice("gitdir:".length).trim() : ".git");
  if (!files.exists(`${gitFolder}/HEAD`)) return undefined;
  return { root, gitFolder, commonFolder: resolvePath(gitFolder, files.read(`${gitFolder}/commondir`)?.trim() ?? ".") };
}

/** A submodule or a clone. A linked worktree is another checkout, often another agent's, and no part of this one. */
export function nestedRepositoryAt(root: string): Repository | undefined {
  const repository = repositoryAt(root);
  return repository?.gitFolder === repository?.commonFolder ? repository : undefined;
}

/** One path for all worktrees of a repository: that of the main one. Outside a linked worktree it is `root`. */
export function mainRootOf(root: string): string {
  const repository = repositoryAt(normalisePath(root));
  if (!repository || repository.gitFolder === repository.commonFolder) return realPath(root);
  const { gitFolder, commonFolder } = repository;
  // Any unpacked folder can point at a repository. Only git makes the repository point back.
  const back = resolvePath(gitFolder, diskFiles().read(`${gitFolder}/gitdir`)?.trim() ?? "");
  if (realPath(back) !== realPath(`${root}/.git`)) return realPath(root);
  return realPath(commonFolder.replace(/\/\.git$/, ""));
}

/** Where we keep a working tree's private index and trees. It is a cache, and may be deleted at any time. */
export function cacheFolder(repository: Repository, env: Env): string {
  return `${resolvePath(process.cwd(), stateFolder(env))}/workspaces/${shortHash(repository.root)}`;
}
