import type { Invocation } from "../../model/invocation.ts";
import { NO_FILES, type ProjectFiles } from "../../model/workspace.ts";
import { lookUp } from "../../util/tables.ts";
import type { Task, TaskRunner } from "./task.ts";
import { bun } from "./tools/bun.ts";
import { composer } from "./tools/composer.ts";
import { concurrently } from "./tools/concurrently.ts";
import { deno } from "./tools/deno.ts";
import { just } from "./tools/just.ts";
import { lerna } from "./tools/lerna.ts";
import { make } from "./tools/make.ts";
import { mise } from "./tools/mise.ts";
import { nox, rake, tox } from "./tools/named-only.ts";
import { node } from "./tools/node.ts";
import { npm } from "./tools/npm.ts";
import { npmRunAll } from "./tools/npm-run-all.ts";
import { nx } from "./tools/nx.ts";
import { pnpm } from "./tools/pnpm.ts";
import { pdm, poe } from "./tools/pyproject.ts";
import { shellScript } from "./tools/shell-script.ts";
import { task } from "./tools/taskfile.ts";
import { turbo } from "./tools/turbo.ts";
import { yarn } from "./tools/yarn.ts";

const RUNNERS: Record<string, TaskRunner> = {
  bun,
  composer,
  concurrently,
  deno,
  gmake: make,
  "go-task": task,
  just,
  lerna,
  make,
  mise,
  node,
  nox,
  npm,
  "npm-run-all": npmRunAll,
  "npm-run-all2": npmRunAll,
  nx,
  pdm,
  pnpm,
  poe,
  rake,
  "run-p": npmRunAll,
  "run-s": npmRunAll,
  task,
  tox,
  turbo,
  yarn,
};

/**
 * What a task runner or a shell script runs, one level deep: the caller parses the commands and asks again.
 * `undefined` for anything else, such as `npm install`, `bun test` or `pytest`.
 */
export function expandTask(invocation: Invocation, files: ProjectFiles): Task | undefined {
  const { program, args, cwd, remote } = invocation;
  const reachable = remote ? NO_FILES : files;
  const runner = lookUp(RUNNERS, program);
  return shellScript(invocation, reachable) ?? runner?.(args, cwd, reachable);
}
