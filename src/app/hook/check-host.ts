import { join } from "node:path";
import type { CheckHost, CheckRun } from "../../gates/checks/check-run.ts";
import { readObject, replaceFile } from "../../host/files/files.ts";
import { modifiedSince } from "../../host/git/modified.ts";
import { checksFolder, keepCheckRun, readCheckRuns, withChecksLock } from "../../host/state/check-runs.ts";
import { firstTelling } from "../../host/state/told.ts";
import type { Result, Step } from "../../model/step.ts";
import { asString } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import type { Occurrence } from "./occurrence.ts";

const VERSION = 1;

/** `addToRecord` must drop any record that was read before. */
export function checkHost(occurrence: Occurrence, approved: boolean, addToRecord: (steps: Step[]) => void): CheckHost {
  const { env, root, folder } = occurrence;
  const startFile = folder && join(folder, "turn-start.json");
  return {
    approved,
    now: Date.now,
    isUntold: (line) => folder === undefined || firstTelling(folder, line),
    turnStart() {
      const stored = startFile ? readObject(startFile) : undefined;
      if (stored?.version !== VERSION || typeof stored.at !== "number") return undefined;
      // A subagent may work in another worktree, of which that fingerprint says nothing.
      return { at: stored.at, tree: stored.root === root ? asString(stored.tree) : undefined };
    },
    markTurnStart(start) {
      if (startFile) replaceFile(startFile, JSON.stringify({ version: VERSION, root, ...start }));
    },
    modifiedSince: (at) => modifiedSince(root, at, env),
    pastRuns: () => readCheckRuns(checksFolder(env, root)),
    exclusively: (deadline, work) => withChecksLock(checksFolder(env, root), deadline, work),
    async execute(command, seconds) {
      const { runCommand } = await import("../../host/process/run-command.ts");
      const startedAt = Date.now();
      const ending = await runCommand(command, root, env, seconds);
      return { id: `onus-${startedAt}-${process.pid}`, command, startedAt, seconds, ...ending };
    },
    keep: (run) => keepCheckRun(checksFolder(env, root), run),
    journal(id, run, tree) {
      const at = Date.now();
      addToRecord([
        { type: "call", id, at, call: { kind: "shell", command: maskSecrets(run.command), cwd: root, by: "onus" } },
        { type: "result", id, at, result: resultOf(run) },
        ...(tree === undefined ? [] : [{ type: "tree" as const, id, at, root, tree }]),
      ]);
    },
  };
}

function resultOf({ status, exitCode, output, clipped }: CheckRun): Result {
  const ending = status === "passed" ? "ok" : status === "timeout" ? status : "failed";
  return { status: ending, exitCode, output, lost: clipped ? "start" : undefined };
}
