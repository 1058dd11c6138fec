import { afterFirstWord, movedTo, parseArguments, withoutSeparator } from "../arguments.ts";
import { packageScript, type ScriptRequest } from "../package-script.ts";
import { monorepoOf } from "../packages.ts";
import type { TaskRunner } from "../task.ts";

const VALUED = "--cwd --include --exclude --from --jobs -j --mutex --network-timeout";
const BUILT_IN =
  "add audit bin cache config constraints create dedupe dlx explain global help info init install licenses link list " +
  "login node npm outdated pack patch plugin publish rebuild remove set unlink up upgrade upgrade-interactive version why";

export const yarn: TaskRunner = (args, from, files) => {
  const request: ScriptRequest = { name: "", args, cwd: from, filters: [], recursive: false, runs: "either" };
  // Flags may stand before each word, up to the script's name.
  const nextWord = () => {
    const parsed = parseArguments(request.args, VALUED, afterFirstWord);
    request.cwd = movedTo(request.cwd, parsed.values("--cwd"));
    if (parsed.has("-T --top-level")) request.cwd = monorepoOf(request.cwd, files)?.root.folder ?? request.cwd;
    request.filters.push(...parsed.values("--include --from"), ...parsed.values("--exclude").map((name) => `!${name}`));
    request.args = parsed.rest;
    return parsed.words[0];
  };
  let word = nextWord();
  if (word === "workspace") {
    request.filters.push(nextWord() ?? "");
    word = nextWord();
  } else if (word === "workspaces") {
    request.recursive = true;
    word = nextWord();
    if (word === "foreach") word = nextWord();
    else if (word !== "run") return undefined;
  }
  if (word === "exec") request.runs = "program";
  if (word === "run" || word === "exec") word = nextWord();
  else if (BUILT_IN.split(" ").includes(word ?? "")) return undefined;
  return word ? packageScript({ ...request, name: word, args: withoutSeparator(request.args) }, files) : undefined;
};
