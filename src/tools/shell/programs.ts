import { isListed } from "../../util/tables.ts";
import { gitCommand } from "./git.ts";
import { editsInPlace } from "./writes.ts";

const QUIET =
  "cd pushd popd export unset set shopt setopt local declare typeset readonly alias unalias trap umask ulimit shift " +
  "let read mapfile exit return break continue wait disown true false : test [ sleep mkdir rmdir touch chmod chown cp mv " +
  "rm ln install truncate kill pkill killall hash sync exec eval deactivate";
const PRINTING =
  "echo printf cat bat head tail less more nl tac rev ls tree pwd find fd grep egrep fgrep rg ag ack sed gsed awk gawk " +
  "cut tr sort uniq wc tee column fold paste join comm diff cmp jq yq xxd od hexdump strings file stat du df which " +
  "whereis type command env printenv date whoami id hostname uname basename dirname realpath readlink seq yes expr " +
  "mktemp ps pgrep lsof jobs man md5sum shasum sha1sum sha256sum base64 tar zip unzip gzip gunzip zcat dd rsync patch " +
  "apply_patch applypatch xargs clear tput nproc Get-Content Get-ChildItem Select-String Select-Object Write-Output " +
  "Write-Host Set-Location";
const RELIABLE =
  "cd pushd popd export unset shopt setopt local declare typeset readonly alias trap umask sleep mkdir touch chmod cp " +
  "mv rm ln cat head tail tee ls pwd sed cut tr sort uniq wc date mktemp dirname basename";
const EXECUTING_GIT = "commit push merge rebase pull cherry-pick revert am bisect hook";
const QUIET_GIT = "add mv restore update-index";

export function isInert(program: string, args: readonly string[]): boolean {
  if (program === "git") return !isListed(EXECUTING_GIT, gitCommand(args).name);
  if (program === "perl") return editsInPlace(program, args);
  return program === "" || isListed(QUIET, program) || isListed(PRINTING, program) || activates(program, args);
}

/** `scripts/test` and `./install` are not the utilities of those names. */
export function isProjectPath(path: string): boolean {
  return path.includes("/") && !/^\/(?:usr|bin|sbin|opt|nix)\//.test(path);
}

/** It prints nothing when all goes well. */
export function isQuiet(program: string, args: readonly string[]): boolean {
  if (program === "git") {
    const isSilenced = (args.includes("-q") || args.includes("--quiet")) && isInert(program, args);
    return isSilenced || isListed(QUIET_GIT, gitCommand(args).name);
  }
  if (program === "grep") return args.some((arg) => /^-(?:[a-zA-Z]{0,6}q|-quiet)/.test(arg));
  return program === "" || isListed(QUIET, program) || editsInPlace(program, args) || activates(program, args);
}

/** For a utility that says so whenever it fails: text that its complaint holds. */
export function complaintOf(program: string, args: readonly string[]): string | undefined {
  if (activates(program, args)) return "o such file";
  return isListed(RELIABLE, program) ? `${program}:` : undefined;
}

/** Sourcing a file of variables, as opposed to a script that does work. */
function activates(program: string, [file = ""]: readonly string[]): boolean {
  return (program === "source" || program === ".") && /activate|env\b|nvm\.sh$|rc$|profile$/.test(file);
}
