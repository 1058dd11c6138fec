import { movedTo, parseArguments, withoutSeparator } from "../arguments.ts";
import { packageScript } from "../package-script.ts";
import type { TaskRunner } from "../task.ts";

const VALUED = "--cwd --filter -F --env-file --config --preload -r --eval -e --print -p --elide-lines --shell";
const BUILT_IN =
  "a add audit build c ci create exec i info init install link outdated patch pm publish remove repl rm test unlink update upgrade why x";

export const bun: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, VALUED, (words) => words.length > 1 || words[0] !== "run");
  const explicit = parsed.words[0] === "run";
  const name = parsed.words[explicit ? 1 : 0];
  const filters = parsed.values("--filter -F");
  if (name === undefined || parsed.has("--eval -e --print -p") || /^[./]|\.[cm]?[jt]sx?$/.test(name)) return undefined;
  if (!explicit && filters.length === 0 && BUILT_IN.split(" ").includes(name)) return undefined;
  return packageScript(
    {
      name,
      args: withoutSeparator(parsed.rest),
      cwd: movedTo(from, parsed.values("--cwd")),
      filters: filters.filter((filter) => filter !== "*"),
      recursive: filters.length > 0 || parsed.has("--workspaces"),
      runs: "either",
    },
    files,
  );
};
