import { existsSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import type { Commit, Difference, History } from "../../model/workspace.ts";
import { attempt } from "../../util/errors.ts";
import { normalisePath, resolvePath } from "../../util/paths.ts";
import { decodeName, gitUntil, splitNames } from "./git.ts";
import { cacheFolder, repositoryAt } from "./repository.ts";

const PATIENCE_MS = 2000;
const RECENT_COMMITS = 500;
const DEFAULT_BRANCHES = ["*/HEAD", "*/main", "*/master"].map((name) => `refs/remotes/${name}`);
const NAMES = ["-z", "--no-renames", "--ignore-submodules"];

/** Reads objects and the index, never the working files, so it starts no filter. Each question is asked once. */
export function openHistory(root: string, env: Env): History | undefined {
  const repository = repositoryAt(normalisePath(root));
  if (!repository) return undefined;
  const answers = new Map<string, string | undefined>();
  const ask = (args: string[], variables?: Env) => {
    const question = args.join("\0");
    const git = () => gitUntil(Date.now() + PATIENCE_MS, env)(repository.root, args, { env: variables });
    if (!answers.has(question)) answers.set(question, attempt(git));
    return answers.get(question);
  };
  const commits = (count: number, revision: string): Commit[] => {
    const listing = ask(["rev-list", `--max-count=${count}`, "--format=%T", `${revision}^{commit}`, "--"]) ?? "";
    return [...listing.matchAll(/^commit (\w+)\n(\w+)$/gm)].map(([, id = "", tree = ""]) => ({ id, tree }));
  };
  const commitOf = (revision?: string) => (revision && !revision.startsWith("-") ? commits(1, revision)[0] : undefined);
  const published = () => {
    const unpushed = ask(["rev-list", "--boundary", "HEAD", "--not", "--remotes", "--"]);
    return unpushed === "" ? "HEAD" : /^-(\w+)$/m.exec(unpushed ?? "")?.[1];
  };
  const forkPoint = () => {
    const branch = ask(["for-each-ref", "--count=1", "--format=%(objectname)", ...DEFAULT_BRANCHES])?.trim();
    return branch ? ask(["merge-base", "HEAD", branch])?.trim() : undefined;
  };

  return {
    commitOf,
    lineOf: (commit) => commits(RECENT_COMMITS, commit),
    base: (on) => commitOf(on === "any" ? published() : forkPoint()),
    changedBetween(from, to) {
      const names = ask(["diff-tree", "-r", "--name-only", ...NAMES, from, to]);
      return names === undefined ? undefined : splitNames(names).map(decodeName);
    },
    differences(fingerprint, commit) {
      const [tree = ""] = fingerprint.split("-");
      const compare = commit === undefined ? ["diff-index", "--cached", tree] : ["diff-tree", "-r", tree, commit];
      const listing = ask([...compare.slice(0, 2), "--name-status", ...NAMES, ...compare.slice(2), "--"], {
        GIT_OBJECT_DIRECTORY: `${cacheFolder(repository, env)}/objects`,
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repository.commonFolder}/objects`),
      });
      return listing === undefined ? undefined : readDifferences(splitNames(listing));
    },
    hasCommitHook() {
      // The last value is the one with which we switch hooks off for our own calls.
      const folder = splitNames(ask(["config", "-z", "--path", "--get-all", "core.hooksPath"]) ?? "").at(-2);
      const hooks = resolvePath(repository.root, folder ? decodeName(folder) : `${repository.commonFolder}/hooks`);
      return existsSync(`${hooks}/pre-commit`);
    },
  };
}

/** The comparison starts from the fingerprint, so a file that only it has reads as deleted. */
function readDifferences(fields: string[]): Difference[] {
  return fields.flatMap((name, at) =>
    at % 2 === 1 ? [{ name: decodeName(name), isNew: fields[at - 1] === "D" }] : [],
  );
}
