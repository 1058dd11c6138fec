import { join } from "node:path";
import type { CheckHost, CheckRun } from "../../gates/checks/check-run.ts";
import { readObject, replaceFile } from "../../host/files/files.ts";
import { checkRunner } from "../../host/process/check-runner.ts";
import { keepDenial, readDenials } from "../../host/state/check-results.ts";
import { sessionMemory } from "../../host/state/session-memory.ts";
import { firstTelling } from "../../host/state/told.ts";
import { resultKey } from "../../model/check-result.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import type { Result, Step } from "../../model/step.ts";
import { asString } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { shortLine } from "../../util/text.ts";
import type { Occurrence } from "./occurrence.ts";
import { print } from "./output.ts";

const VERSION = 1;
/** A quicker check is not worth a line to the user. */
const SLOW_MS = 5_000;

/** `addToRecord` must drop any record that was read before. */
export function checkHost(occurrence: Occurrence, approved: boolean, addToRecord: (steps: Step[]) => void): CheckHost {
  const { env, root, folder } = occurrence;
  const startFile = folder && join(folder, "turn-start.json");
  const memory = folder === undefined ? undefined : sessionMemory(folder);
  const postponed = (check: ProjectCheck) => `postponed ${root} ${resultKey(check)}`;
  const runner = checkRunner(root, env, "onus");
  return {
    ...runner,
    async execute(check, seconds) {
      const { progress } = await occurrence.harness.hooks();
      const line = progress?.(`Onus is running ${shortLine(maskSecrets(check.run), 200)}`);
      const timer = line && setTimeout(() => print(1, `${JSON.stringify(line)}\n`), SLOW_MS);
      return runner.execute(check, seconds).finally(() => clearTimeout(timer));
    },
    approved,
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
    toolDeadline: async () => (await import("./tool-limit.ts")).toolDeadline(occurrence),
    denials: () => readDenials(env, root),
    keepDenial: (denial) => keepDenial(env, root, denial),
    postpone: (check) => memory?.keep(postponed(check), "yes"),
    takePostponed: async (check) => (await memory?.take(postponed(check))) !== undefined,
    journal(id, check, run, tree) {
      const cwd = resolvePath(root, check.cwd ?? ".");
      const at = Date.now();
      addToRecord([
        { type: "call", id, at, call: { kind: "shell", command: maskSecrets(run.command), cwd, by: "onus" } },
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
