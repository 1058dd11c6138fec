import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { readSummaries } from "../../tools/runners/index.ts";
import { folderOf } from "./definition.ts";
import { countsOf } from "./failure.ts";

/** A launcher's words for what this machine lacks. They hide the shell's status 127. */
const LACKING = [
  // A program, or the right to run it.
  /^make(?:\[\d+\])?: \*\*\* .* Error 127$|^(?:\S*sh|pyenv|rbenv): .*: (?:command )?not found$/,
  /^\S*sh: (?:line )?\d+: (?!cannot )[^:]*: Permission denied$|^\S*env: .*: No such file or directory$/,
  /as an internal or external command|^error: (?:no such command|Failed to spawn): |^bundler: command not found/,
  /npx canceled due to missing packages|could not determine executable to run|\bERR_PNPM_\w+\s+Command \S+ not found/,
  // A toolchain, or its version.
  /is not installed for the toolchain|^error: No interpreter found for |^go: .* requires go >= |^go: cannot find GOROOT/,
  /JAVA_HOME (?:is not set|is set to an invalid|environment variable is not defined)|\bSDK location not found/,
  /Cannot find a Java installation on your machine|\bERR_PNPM_(?:UNSUPPORTED_ENGINE|BAD_PM_VERSION)\b/,
  // Dependencies that were never installed.
  /^\S*python[\d.]*: No module named |Bundler::GemNotFound|but node_modules missing|Couldn't find the node_modules state/,
  /\bError: (?:Missing required provider|Module not installed)$/,
  // The network, or a daemon.
  /^npm (?:error|ERR!) code (?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENOTCACHED)|: dial tcp: lookup /,
  /Cannot connect to the Docker daemon/,
];
const LACKING_PACKAGE = /Cannot find (?:module|package) '[\w@]/;
const LAST_LINES = 12;

/** The line by which a failed run shows that it could not be run here, and so says nothing of the code. */
export function whyUnrunnable(output: string, check: ProjectCheck, { root, files }: Project): string | undefined {
  const lines = output.split("\n").map((line) => line.trim());
  // A new worktree has no dependencies. With them installed, a missing package is a real failure.
  const isBare = [root, folderOf(check, root)].every((folder) => !files.exists(`${folder}/node_modules`));
  const lacksPackage = isBare ? lines.find((line) => LACKING_PACKAGE.test(line)) : undefined;
  if (lacksPackage || countsOf(readSummaries(output))) return lacksPackage;
  return lines.slice(-LAST_LINES).find((line) => line.length < 500 && LACKING.some((words) => words.test(line)));
}
