import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { readSummaries } from "../../tools/runners/index.ts";
import { folderOf } from "./definition.ts";
import { countsOf } from "./failure.ts";

/** A launcher's words for a tool or service that this machine lacks. They hide the shell's status 127. */
const LACKING =
  /^make(?:\[\d+\])?: \*\*\* .* Error 127$|^\S*sh: .*: (?:command )?not found$|^\S*python[\d.]*: No module named |npx canceled due to missing packages|could not determine executable to run|^npm (?:error|ERR!) code (?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENOTCACHED)|^error: no such command: |is not installed for the toolchain|^error: Failed to spawn: |Cannot connect to the Docker daemon|^bundler: command not found|Bundler::GemNotFound|as an internal or external command/;
const LACKING_PACKAGE = /Cannot find (?:module|package) '[\w@]/;
const LAST_LINES = 12;

/** The line by which a failed run shows that it could not be run here, and so says nothing of the code. */
export function whyUnrunnable(output: string, check: ProjectCheck, { root, files }: Project): string | undefined {
  const lines = output.split("\n").map((line) => line.trim());
  // A new worktree has no dependencies. With them installed, a missing package is a real failure.
  const isBare = [root, folderOf(check, root)].every((folder) => !files.exists(`${folder}/node_modules`));
  const lacksPackage = isBare ? lines.find((line) => LACKING_PACKAGE.test(line)) : undefined;
  if (lacksPackage || countsOf(readSummaries(output))) return lacksPackage;
  return lines.slice(-LAST_LINES).find((line) => line.length < 500 && LACKING.test(line));
}
