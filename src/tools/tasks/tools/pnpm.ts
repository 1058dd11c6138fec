import { movedTo, parseArguments, withoutSeparator } from "../arguments.ts";
import { packageScript } from "../package-script.ts";
import { monorepoOf } from "../packages.ts";
import type { TaskRunner } from "../task.ts";

const VALUED =
  "--dir -C --prefix --filter -F --filter-prod --reporter --loglevel --workspace-concurrency --resume-from";
const LEADING = ["run", "run-script", "exec", "recursive", "multi", "m"];
const BUILT_IN =
  "add approve-builds audit bin c cache config create dedupe deploy dlx doctor env fetch get help i import info init " +
  "install licenses link list ll ln login ls outdated pack patch patch-commit prune publish rb rebuild remove rm root " +
  "self-update set setup store un uninstall unlink up update upgrade version view whoami why";

export const pnpm: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, VALUED, (words) => !LEADING.includes(words.at(-1) ?? ""));
  const leading = parsed.words.filter((word) => LEADING.includes(word));
  const rest = withoutSeparator(parsed.rest);
  const [word, ...forwarded] = [...parsed.words.slice(leading.length), ...rest];
  const script = leading.some((command) => command.startsWith("run"));
  const program = leading.includes("exec");
  if (word === undefined || (!script && !program && BUILT_IN.split(" ").includes(word))) return undefined;
  const moved = movedTo(from, parsed.values("--dir -C --prefix"));
  return packageScript(
    {
      name: !script && !program && (word === "t" || word === "tst") ? "test" : word,
      args: forwarded,
      cwd: parsed.has("-w --workspace-root") ? (monorepoOf(moved, files)?.root.folder ?? moved) : moved,
      filters: parsed.values("--filter -F --filter-prod"),
      recursive: parsed.has("-r --recursive --parallel") || leading.length > Number(script) + Number(program),
      runs: script ? "script" : program ? "program" : "either",
    },
    files,
  );
};
