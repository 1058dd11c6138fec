import type { Invocation, Write } from "../../model/invocation.ts";
import type { RunEntry } from "../../model/ledger.ts";
import { readOptions } from "../../util/options.ts";
import { isListed } from "../../util/tables.ts";
import { diffWrites } from "./patch.ts";

/** Git's subcommand, its arguments, and the folders given with `-C`. */
export function gitCommand(args: readonly string[]): { name: string; args: string[]; directories: string[] } {
  const options = readOptions(args, "-C -c --git-dir --work-tree --namespace", 0);
  const [name = "", ...rest] = options.operands;
  return { name, args: rest, directories: options.values("-C") };
}

/** What a git command does to the working tree. Paths are as written. */
export function gitWrites(allArgs: readonly string[], input: string | undefined): Write[] {
  const { name, args } = gitCommand(allArgs);
  const { operands, has } = readOptions(args, name === "restore" ? "-s --source" : name === "clean" ? "-e" : "");
  const tree: Write = { path: ".", how: "tree" };
  if (has("--help --dry-run")) return [];
  switch (name) {
    case "checkout":
    case "switch":
      return checkoutWrites(name, args);
    case "restore":
      return has("--staged -S") && !has("--worktree -W") ? [] : operands.map(restored);
    case "reset":
      return has("--hard --merge --keep") ? [tree] : [];
    case "stash":
      return stashWrites(args[0]?.startsWith("-") ? "push" : (args[0] ?? "push"));
    case "clean":
      return has("-n")
        ? []
        : (operands.length ? operands : ["."]).map((path) => ({ path, how: "tree", uncertain: true }));
    case "rm":
      return has("--cached -n") ? [] : operands.map((path) => ({ path, how: "delete" }));
    case "mv":
      return operands.map((path, at) => ({ path, how: at === operands.length - 1 ? "copy" : "delete" }));
    case "apply":
      return has("--check --stat --numstat --summary --cached") && !has("--apply") ? [] : diffWrites(input);
    case "submodule":
      return operands[0] === "update" ? [{ ...tree, uncertain: true }] : [];
    default:
      return isListed("pull merge rebase cherry-pick revert am", name) && !has("--quit") ? [tree] : [];
  }
}

function checkoutWrites(name: string, args: string[]): Write[] {
  const separator = args.indexOf("--");
  if (separator >= 0 && separator < args.length - 1) return args.slice(separator + 1).map(restored);
  const { operands, has } = readOptions(args, "-b -B -c -C --create --force-create --orphan");
  const [first, ...paths] = operands;
  if (first === undefined || (first === "HEAD" && paths.length === 0 && !has("-f --force"))) return [];
  if (name === "switch" || has("-b -B")) return [{ path: ".", how: "tree" }];
  if (has("--ours --theirs") || /\.[a-z]{1,5}$/i.test(first)) return operands.map(restored);
  return paths.length > 0 ? paths.map(restored) : [{ path: ".", how: "tree" }];
}

function restored(path: string): Write {
  return { path, how: /[^./]\.\w+$/.test(path) ? "copy" : "tree" };
}

function stashWrites(action: string): Write[] {
  if (isListed("push save", action)) return [{ path: ".", how: "stash" }];
  return isListed("pop apply", action) ? [{ path: ".", how: "unstash" }] : [];
}

/** What a line's git commands do that no part of it keeps, since they neither check nor write. */
export function gitTraits(invocations: Invocation[]): Pick<RunEntry, "showsGitState" | "switchesBranch"> {
  const calls = invocations.filter(({ program }) => program === "git").map(({ args }) => gitCommand(args));
  const looks = "log show status rev-parse rev-list branch ls-remote reflog";
  const switches = ({ name, args }: (typeof calls)[number]) =>
    name === "switch" || (name === "checkout" && !args.includes("--"));
  return {
    showsGitState: calls.some(({ name }) => isListed(looks, name)) || undefined,
    switchesBranch: calls.some(switches) || undefined,
  };
}
