import type { Invocation } from "../../model/invocation.ts";
import type { Project } from "../../model/project.ts";
import { resolve } from "../../tools/resolve.ts";
import { gitCommand } from "../../tools/shell/git.ts";
import { matchesAny } from "../../util/globs.ts";
import { readOptions } from "../../util/options.ts";
import { isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";
import { isCheck } from "../checks/definition.ts";
import { isByProduct } from "../checks/turn.ts";

/** What the commands before a hand-over will do to what it sends. */
export interface Prelude {
  /** The first command after which the files, or what is committed of them, cannot be foreseen. */
  unforeseeable?: Invocation;
  /** One for each commit: whether it takes in a file as that is on disk. */
  commits: ((file: UncommittedFile) => boolean)[];
  /** A commit runs the repository's hooks. */
  runsHooks: boolean;
  /** Branches and tags that it makes at HEAD. */
  newNames: string[];
}

export interface UncommittedFile {
  /** From the project's root. */
  name: string;
  state: "staged" | "unstaged" | "untracked";
}

export const NO_PRELUDE: Prelude = { commits: [], runsHooks: false, newNames: [] };

const HARMLESS_GIT =
  "status diff log show fetch push remote config rev-parse rev-list symbolic-ref ls-files ls-remote merge-base describe shortlog grep blame check-ignore";
const COMMIT_VALUED = "-m --message -F --file -C -c --author --date --fixup --squash --trailer --cleanup -t --template";
const PIECEMEAL = "-p --patch -i --interactive -e --edit -N --intent-to-add --pathspec-from-file -n --dry-run";

export function preludeOf(before: Invocation[], project: Project): Prelude {
  const prelude: Prelude = { commits: [], runsHooks: false, newNames: [] };
  const added: Prelude["commits"] = [];
  const follow = (invocation: Invocation): boolean => {
    const { name, args } = gitCommand(invocation.args);
    const { operands, has, values } = readOptions(args, name === "commit" ? COMMIT_VALUED : valuedIn(name));
    const isNamed = selection(operands, invocation.cwd, project.root);
    if (name === "add") {
      added.push(
        (file) =>
          (operands.length > 0 ? isNamed(file) : has("-A --all -u --update")) &&
          (file.state !== "untracked" || !has("-u --update")),
      );
      return !has(PIECEMEAL) && operands.every(isPlainPath);
    }
    if (name === "commit") {
      const staged = [...added];
      const isTracked = (file: UncommittedFile) => file.state !== "untracked" || staged.some((takes) => takes(file));
      prelude.commits.push((file) => {
        if (operands.length > 0) return isNamed(file) && isTracked(file);
        return has("-a --all") ? isTracked(file) : file.state === "staged" || staged.some((takes) => takes(file));
      });
      prelude.runsHooks ||= !has("-n --no-verify");
      return (
        !has("-p --patch -i --include --interactive --pathspec-from-file --dry-run") && operands.every(isPlainPath)
      );
    }
    if (isListed("checkout switch", name)) prelude.newNames.push(...values("-b -B -c -C --create"));
    else if (isListed("branch tag", name) && operands.length === 1) prelude.newNames.push(...operands);
    else return isListed(HARMLESS_GIT, name) || (isListed("branch tag", name) && operands.length === 0);
    return true;
  };
  prelude.unforeseeable = before.find(
    (invocation) =>
      writesInto(project.root, invocation) ||
      (invocation.program === "git"
        ? isInside(project.root, invocation.cwd) && !follow(invocation)
        : mayChangeAnything(invocation, project)),
  );
  return prelude;
}

function valuedIn(subcommand: string): string {
  if (subcommand === "tag") return "-m --message -F --file";
  return isListed("checkout switch", subcommand) ? "-b -B -c -C --create" : "";
}

function selection(pathspecs: string[], cwd: string, root: string): (file: UncommittedFile) => boolean {
  const paths = pathspecs.map((pathspec) => resolvePath(cwd, pathspec));
  // Git's `*` also crosses folders.
  const globs = paths.map((path) => `/${relativeTo(root, path).replace(/(^|\/)\*(?!\*)/, "$1**/*")}`);
  return ({ name }) => paths.some((path) => isInside(path, `${root}/${name}`)) || matchesAny(globs, name);
}

function isPlainPath(word: string): boolean {
  return !/^:|[$`]|\{\}/.test(word);
}

function writesInto(root: string, { writes }: Invocation): boolean {
  return writes.some(({ path, how }) => {
    const isOutside = path.startsWith("/") && !isInside(root, path) && !isInside(path, root);
    return !isOutside && !(how === "output" && isByProduct(path, root));
  });
}

/** An install or a build changes no source, but may well turn a failing check green. */
function mayChangeAnything(invocation: Invocation, project: Project): boolean {
  if (invocation.role === "inert") return false;
  if (isListed("gh glab", invocation.program))
    return invocation.args.some((word) => isListed("checkout merge sync", word));
  const { checks, rewrites, writes, dependencyFiles, purposes, runsUnknown } = resolve(invocation, [], project);
  if (rewrites.length > 0) return true;
  if (project.settings.checks.some((check) => isCheck(check, invocation, project.root))) return false;
  const onlyChecks = checks.every(({ kind, implied }) => implied || isListed("tests lint typecheck", kind));
  const updatesSnapshots = invocation.args.some((word) => /^-u$|^--(?:snapshot-)?update/.test(word));
  return runsUnknown || !onlyChecks || updatesSnapshots || writes.length + dependencyFiles.length + purposes.length > 0;
}
