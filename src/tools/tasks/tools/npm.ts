import { movedTo, parseArguments } from "../arguments.ts";
import { packageScript } from "../package-script.ts";
import { runsNothing, type TaskRunner } from "../task.ts";

const VALUED = "--prefix -C --workspace -w --loglevel --registry --cache --userconfig --script-shell";
const RUN = ["run", "run-script", "rum", "urn"];
const TEST = ["test", "t", "tst", "install-test", "it", "install-ci-test", "cit"];

/** npm keeps for itself every flag before `--`, wherever it stands. */
export const npm: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, VALUED);
  const [command = "", ...others] = [...parsed.words, ...parsed.rest];
  const cwd = movedTo(from, parsed.values("--prefix -C"));
  const name = RUN.includes(command) ? others.shift() : TEST.includes(command) ? "test" : undefined;
  const script = name ?? (["start", "stop", "restart"].includes(command) ? command : undefined);
  if (script === undefined) return undefined;
  if (parsed.has("--help -h --version -v")) return runsNothing(cwd);
  const filters = parsed.values("--workspace -w").filter((filter) => filter !== "s");
  const recursive = parsed.has("--workspaces --ws") || args.includes("-ws");
  return packageScript({ name: script, args: others, cwd, filters, recursive, runs: "script" }, files);
};
