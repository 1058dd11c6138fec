import type { Invocation } from "../../../model/invocation.ts";
import { readOptions } from "../../../util/options.ts";
import { isListed, lookUp } from "../../../util/tables.ts";
import { isInert, isProjectPath } from "../../shell/programs.ts";
import { checksOf, hasRunner } from "../commands.ts";
import { CHORES, FORMATTERS, REMOTE_STATE, REQUESTS } from "./programs.ts";
import { SUBCOMMANDS, type Subcommands } from "./subcommands.ts";

/**
 * `chore`: it runs no check and none of the project's code. `request`: it exercises a running thing, but runs no test
 * suite, build, linter or type check. `remote-state`: it may show the state of CI, a deploy or a forge.
 */
export type Purpose = "chore" | "request" | "remote-state";

export const INSTALLED =
  /(?:node_modules\/\.bin|venv[^/]*\/(?:bin|Scripts)|vendor\/bin|(?:go|\.cargo|\.local|\.bun|\.docker)\/bin)\//;

/** What an invocation is known to be for, other than a check. `undefined`: it may be anything, or it is a check. */
export function purposeOf(invocation: Invocation): Purpose | undefined {
  const purpose = localPurpose(invocation);
  return purpose === "chore" && invocation.remote ? "remote-state" : purpose;
}

/** Whether Onus knows anything about a program of this name. */
export function isKnownProgram(name: string): boolean {
  return (
    hasRunner(name) ||
    lookUp(SUBCOMMANDS, name) !== undefined ||
    [CHORES, FORMATTERS, REQUESTS, REMOTE_STATE].some((names) => isListed(names, name)) ||
    (name !== "" && isInert(name, []))
  );
}

function localPurpose(invocation: Invocation): Purpose | undefined {
  const { program, path, args, role, inlineScript } = invocation;
  if (inlineScript) return inlineScript === "self-contained" ? "chore" : "request";
  const checks = checksOf(invocation);
  if (checks?.some(({ kind, implied }) => kind !== "ci" && !(implied && isListed("commit push", kind))))
    return undefined;
  if (isProjectPath(path) && !INSTALLED.test(path) && checks === undefined) return undefined;
  if (asksForHelp(args)) return "chore";
  if (program === "git" && args.includes("rebase") && readOptions(args).has("-x --exec")) return undefined;
  const subcommands = lookUp(SUBCOMMANDS, program);
  const listed = subcommands && listedAs(subcommands, args);
  if (listed && listed !== "unknown") return listed === "remoteState" ? "remote-state" : listed;
  // A rehearsal of a deploy or of publishing still builds, and runs the package's scripts.
  if (checks?.length === 0) return args.includes("--dry-run") && program !== "git" ? undefined : "chore";
  if (listed === "unknown") return undefined;
  if (role === "inert" || isListed(CHORES, program)) return "chore";
  if (isListed(FORMATTERS, program)) return onlyChecksFormat(args) ? undefined : "chore";
  if (isListed(REQUESTS, program)) return "request";
  return isListed(REMOTE_STATE, program) ? "remote-state" : undefined;
}

/** After a script's name or `run`, the option is for the project's own code, which may ignore it. */
function asksForHelp(args: string[]): boolean {
  const isSubcommand = (word: string) => /^[a-z][a-z-]*$/.test(word) && !isListed("run exec test start", word);
  if (args.length === 1) return isListed("--help --version -version", args[0]);
  return args.at(-1) === "--help" && args.slice(0, -1).every(isSubcommand);
}

function listedAs(subcommands: Subcommands, args: string[]) {
  const [first, second] = readOptions(args, subcommands.valued).operands;
  for (const words of [`${first}/${second}`, first, "*"]) {
    const list = (["unknown", "chore", "request", "remoteState"] as const).find((name) =>
      isListed(subcommands[name] ?? "", words),
    );
    if (list) return list;
  }
  return undefined;
}

function onlyChecksFormat(args: string[]): boolean {
  return args.some((arg) => /^(?:-[cdln]|-{0,2}(?:check|diff|lint|dry|test|list|verify|mode)\S*)$/.test(arg));
}
