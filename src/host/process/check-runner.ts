import { existsSync } from "node:fs";
import type { CheckRunner } from "../../gates/checks/check-run.ts";
import { resultKey } from "../../model/check-result.ts";
import type { Env } from "../../model/env.ts";
import { resolvePath } from "../../util/paths.ts";
import { openHistory } from "../git/history.ts";
import { modifiedSince } from "../git/modified.ts";
import { keepCheckResult, readCheckResults } from "../state/check-results.ts";
import { checksFolder, keepCheckRun, readCheckRuns, withChecksLock } from "../state/check-runs.ts";

/** Git sets these for its hooks. With them, a test that makes a repository of its own would write into the user's. */
const OF_A_GIT_HOOK = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

export function checkRunner(root: string, env: Env, by: CheckRunner["by"]): CheckRunner {
  return {
    by,
    history: openHistory(root, env),
    now: Date.now,
    modifiedSince: (at) => modifiedSince(root, at, env),
    pastRuns: () => readCheckRuns(checksFolder(env, root)),
    exclusively: (deadline, work) => withChecksLock(checksFolder(env, root), deadline, work),
    async execute(check, seconds) {
      const { runCommand } = await import("./run-command.ts");
      const startedAt = Date.now();
      const run = {
        id: `onus-${startedAt}-${process.pid}`,
        command: check.run,
        check: resultKey(check),
        startedAt,
        seconds,
      };
      const folder = resolvePath(root, check.cwd ?? ".");
      if (!existsSync(folder))
        return { ...run, status: "missing", output: `${folder}: folder not found`, clipped: false };
      const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !OF_A_GIT_HOOK.test(name)));
      return { ...run, ...(await runCommand(check.run, folder, { ...inherited, ...check.env }, seconds)) };
    },
    keep: (run) => keepCheckRun(checksFolder(env, root), run),
    results: () => readCheckResults(env, root),
    keepResult: (result) => keepCheckResult(env, root, result),
  };
}
