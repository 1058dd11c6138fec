import { accessSync, constants } from "node:fs";
import { runCheck } from "../../../gates/checks/attempt.ts";
import type { CheckRunner } from "../../../gates/checks/check-run.ts";
import { baselineOfRun } from "../../../gates/checks/results.ts";
import { endingOf, nameOf } from "../../../gates/checks/wording.ts";
import { cargoOf } from "../../../gates/push/cargo.ts";
import { checksFor, type Inspection, inspect } from "../../../gates/push/inspect.ts";
import { NO_PRELUDE } from "../../../gates/push/prelude.ts";
import { makePrivateFolder } from "../../../host/files/files.ts";
import { diskFiles } from "../../../host/files/project-files.ts";
import { openWorkspace } from "../../../host/git/live.ts";
import { checkRunner } from "../../../host/process/check-runner.ts";
import { stateFolder } from "../../../host/state/state-folder.ts";
import type { Env } from "../../../model/env.ts";
import type { Project } from "../../../model/project.ts";
import type { Settings } from "../../../model/settings.ts";
import { UsageError } from "../../../util/errors.ts";
import { maskSecrets } from "../../../util/secrets.ts";
import { printable } from "../../../util/text.ts";
import type { Verification, VerifiedCheck } from "../../public/verify.ts";
import { present } from "../../to-public/present.ts";

export type Purpose = "all" | "push" | "baseline";

const NO_DEADLINE = Number.POSITIVE_INFINITY;
const SHOWN_CHARACTERS = 4_000;

/** Runs approved checks for a person, with progress on stderr. */
export async function verifyChecks(
  purpose: Purpose,
  root: string,
  settings: Settings,
  env: Env,
): Promise<Verification> {
  const project = { root, settings, files: diskFiles(), live: openWorkspace(root, env) };
  const runner = withProgress(canKeepState(env) ? checkRunner(root, env, "person") : forgetful(root, env, purpose));
  const tree = project.live?.fingerprint();
  const inspections = await INSPECTIONS[purpose](project, runner);
  const counts = ({ state }: Inspection) =>
    purpose === "all" ? state !== "passed" : purpose === "push" && state === "failed";
  return { root, ok: !inspections.some(counts), tree: tree ?? null, checks: inspections.map(publicInspection) };
}

const INSPECTIONS: Record<Purpose, (project: Project, runner: CheckRunner) => Promise<Inspection[]>> = {
  all: (project, runner) => inspect(project.settings.checks, undefined, async () => NO_DEADLINE, project, runner),

  push(project, runner) {
    const tree = project.live?.fingerprint();
    const cargo = (tree && runner.history && cargoOf("push", NO_PRELUDE, tree, runner.history)) || { leftOut: [] };
    if (cargo.leftOut.length > 0) progress("Some changes are not committed. The checks see them, and a push does not.");
    return inspect(checksFor(cargo, project.settings.checks), cargo, async () => NO_DEADLINE, project, runner);
  },

  async baseline(project, runner) {
    if (!runner.history?.commitOf("HEAD"))
      throw new UsageError("a baseline belongs to a commit, and there is none here.");
    const inspections: Inspection[] = [];
    await runner.exclusively(NO_DEADLINE, async () => {
      project.live?.fingerprint(true);
      for (const check of project.settings.checks) {
        const run = await runCheck(check, NO_DEADLINE, project, runner);
        const baseline = run && baselineOfRun(check, run, project, runner);
        if (baseline) runner.keepResult(baseline);
        inspections.push({ check, run, state: baseline?.status ?? "unfinished" });
      }
    });
    return inspections;
  },
};

function withProgress(runner: CheckRunner): CheckRunner {
  return {
    ...runner,
    async execute(check, seconds) {
      progress(`Running ${nameOf(check)} ...`);
      const run = await runner.execute(check, seconds);
      const took = ((runner.now() - run.startedAt) / 1000).toFixed(1);
      progress(
        `  ${run.status === "passed" ? "passed" : run.status === "missing" ? "could not start" : endingOf(run)} (${took} s)`,
      );
      return run;
    },
  };
}

function canKeepState(env: Env): boolean {
  try {
    makePrivateFolder(stateFolder(env));
    accessSync(stateFolder(env), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** An agent's sandbox may let it write only in the project. */
function forgetful(root: string, env: Env, purpose: Purpose): CheckRunner {
  const fault = `${stateFolder(env)} cannot be written, so no result is remembered.`;
  if (purpose === "baseline") throw new UsageError(fault);
  progress(fault);
  return { ...checkRunner(root, env, "person"), exclusively: (_, work) => work(), keep() {}, keepResult() {} };
}

function publicInspection({ check, run, known, state }: Inspection): VerifiedCheck {
  return present({
    run: maskSecrets(check.run),
    cwd: check.cwd,
    status: (known ?? run)?.status ?? "timeout",
    by: known?.by ?? "person",
    reused: known !== undefined,
    excused: state === "old" || state === "uncertain" ? state : undefined,
    output: run?.status === "passed" ? undefined : run?.output.slice(-SHOWN_CHARACTERS),
  });
}

function progress(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}
