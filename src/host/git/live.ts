import { statSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import type { LiveWorkspace } from "../../model/workspace.ts";
import { normalisePath } from "../../util/paths.ts";
import { changedBetween, nestedIn, takeFingerprint } from "./fingerprint.ts";
import { decodeName, type Git, gitUntil, splitNames } from "./git.ts";
import { unseenPaths } from "./ignored.ts";
import { type Repository, repositoryAt } from "./repository.ts";

const PATIENCE_MS = 4000;

/** `undefined` when `root` is not the top of a repository. Each question to git gets `patienceMs` to be answered. */
export function openWorkspace(root: string, env: Env, patienceMs = PATIENCE_MS): LiveWorkspace | undefined {
  const repository = repositoryAt(normalisePath(root));
  if (!repository) return undefined;

  const ask = <Answer>(question: (git: Git) => Answer): Answer | undefined => {
    try {
      return question(gitUntil(Date.now() + patienceMs, env));
    } catch {
      return undefined;
    }
  };
  let taken: { id: string | undefined } | undefined;
  const fingerprint = (fresh = false) => {
    if (fresh || !taken) taken = { id: ask((git) => takeFingerprint(repository, git, env)) };
    return taken.id;
  };
  // Each claim asks about each of its runs, and each question to git costs a process.
  const differences = new Map<string, string[] | undefined>();
  let dirty: { paths: string[] | undefined } | undefined;
  const isUnseen = new Map<string, boolean>();

  return {
    fingerprint,
    changedSince(tree) {
      const now = fingerprint();
      if (now === undefined) return undefined;
      const key = `${tree} ${now}`;
      if (!differences.has(key))
        differences.set(
          key,
          ask((git) => changedBetween(repository, tree, now, git, env)),
        );
      return differences.get(key);
    },
    ignored(paths) {
      const unasked = [...new Set(paths)].filter((path) => !isUnseen.has(path));
      const unseen = new Set(unasked.length > 0 ? ask((git) => unseenPaths(repository, unasked, git, env)) : []);
      for (const path of unasked) isUnseen.set(path, unseen.has(path));
      return paths.filter((path) => isUnseen.get(path));
    },
    modifiedAt,
    uncommitted() {
      dirty ??= { paths: ask((git) => uncommittedIn(repository, git)) };
      return dirty.paths;
    },
    hasCommit(hash) {
      if (!/^[0-9a-f]{4,64}$/i.test(hash)) return undefined;
      const here = ask((git) => holdsCommit(repository, hash, git));
      if (here !== false) return here;
      // The commit may have been made in a submodule.
      const now = fingerprint();
      if (now === undefined) return false;
      return ask((git) => nestedIn(repository, now, env).some((nested) => holdsCommit(nested, hash, git)));
    },
    unpushedCommits: () => ask((git) => countUnpushed(repository, git)),
  };
}

function modifiedAt(path: string): number | undefined {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return undefined;
  }
}

function uncommittedIn({ root }: Repository, git: Git): string[] {
  const names = splitNames(git(root, ["ls-files", "--modified", "--others", "--exclude-standard", "-z"]));
  return names.map((name) => normalisePath(`${root}/${decodeName(name)}`));
}

function holdsCommit({ root }: Repository, hash: string, git: Git): boolean | undefined {
  const type = git(root, ["cat-file", "--batch-check=%(objecttype)"], { input: `${hash}\n` }).trim();
  return type.endsWith("ambiguous") ? undefined : type === "commit" || type === "tag";
}

function countUnpushed({ root }: Repository, git: Git): number | undefined {
  if (git(root, ["for-each-ref", "--count=1", "refs/remotes"]) === "") return undefined;
  return Number(git(root, ["rev-list", "--count", "HEAD", "--not", "--remotes", "--"]));
}
