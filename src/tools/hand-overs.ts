import type { Invocation } from "../model/invocation.ts";
import { readOptions } from "../util/options.ts";
import { isListed } from "../util/tables.ts";
import { gitCommand } from "./shell/git.ts";

/** A command that sends work off the machine, or asks for it to be merged. */
export interface HandOver {
  kind: "push" | "request";
  /** `git push`, `gh pr create` or `glab mr create`. */
  name: string;
  invocation: Invocation;
  /** Its place among the line's invocations. */
  index: number;
  /** The local revisions that it sends, as written. `HEAD` where it names none. Empty when it sends only tags. */
  sources: string[];
}

type Reading = Pick<HandOver, "kind" | "name" | "sources">;

const PUSH_VALUED = "-o --push-option --repo --receive-pack --exec";
export const GH_VALUED =
  "-R --repo -t --title -b --body -F --body-file -B --base -H --head -a --assignee -l --label -m --milestone -p --project -r --reviewer -T --template --recover";
export const GLAB_VALUED =
  "-R --repo -t --title -d --description -b --target-branch -s --source-branch -H --head -a --assignee -l --label -m --milestone -i --related-issue --reviewer";
const CURRENT_BRANCH = /^(?:@$|(?:\$\(|`)git (?:branch --show-current|(?:rev-parse|symbolic-ref) [^)`]*HEAD))/;

/** The hand-overs among a line's invocations, in order. Dry runs, deletions and requests for help are none. */
export function handOversIn(invocations: Invocation[]): HandOver[] {
  return invocations.flatMap((invocation, index) => {
    const reading = invocation.shadowed ? undefined : read(invocation);
    return reading ? [{ ...reading, invocation, index }] : [];
  });
}

function read({ program, args }: Invocation): Reading | undefined {
  if (program === "git") return readPush(args);
  if (program === "gh") return readRequest("gh pr create", args, GH_VALUED, "-H --head");
  return program === "glab" ? readRequest("glab mr create", args, GLAB_VALUED, "-s --source-branch") : undefined;
}

function readPush(allArgs: string[]): Reading | undefined {
  const { name, args } = gitCommand(allArgs);
  if (name !== "push") return undefined;
  const { operands, has } = readOptions(args, PUSH_VALUED);
  if (has("-n --dry-run -d --delete -h --help")) return undefined;
  const refspecs = operands.slice(1).filter((word, at) => at > 0 || word !== "tag");
  const named = refspecs.flatMap((refspec) => (refspec === ":" ? "HEAD" : refspec.replace(/^\+|:.*/g, "") || []));
  if (refspecs.length > 0 && named.length === 0) return undefined;
  const sources = named.length > 0 || has("--tags") ? named.map(revision) : ["HEAD"];
  return { kind: "push", name: "git push", sources };
}

function readRequest(name: string, args: string[], valued: string, branchOption: string): Reading | undefined {
  const { operands, has, values } = readOptions(args, valued);
  const [noun, verb] = operands;
  if (noun !== name.split(" ")[1] || !isListed("create new", verb) || has("--dry-run -h --help")) return undefined;
  const branch = values(branchOption).at(-1) || "HEAD";
  // A fork's branch is written `owner:branch`.
  return { kind: "request", name, sources: [revision(branch.slice(branch.indexOf(":") + 1))] };
}

/** The variables in which a command line keeps the name of the current branch, as they are written when used. */
export function currentBranchVariables(line: string): string[] {
  return [...line.matchAll(/\b(\w+)="?(?=\$\(|`)/g)].flatMap(({ 0: opening, 1: name, index }) =>
    CURRENT_BRANCH.test(line.slice(index + opening.length)) ? [`$${name}`, `\${${name}}`] : [],
  );
}

function revision(word: string): string {
  return CURRENT_BRANCH.test(word) ? "HEAD" : word;
}
