import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Place } from "../../../harnesses/installer.ts";
import { gitUntil } from "../../../host/git/git.ts";
import { repositoryAt } from "../../../host/git/repository.ts";
import { loadSettings } from "../../../host/settings/load.ts";
import { stateFolder } from "../../../host/state/state-folder.ts";
import type { Env } from "../../../model/env.ts";
import { messageOf } from "../../../util/errors.ts";
import { normalisePath } from "../../../util/paths.ts";
import { ciProblems } from "./ci.ts";
import { type Diagnosis, error, warning } from "./report.ts";

const GIT_PATIENCE_MS = 10_000;
/** No stop is blocked unless these can be written. */
const NEEDED_FOLDERS = ["fired", "sessions", "decisions"];

export async function settingsProblems({ root, env }: Place): Promise<Diagnosis[]> {
  try {
    const { settings, origins, checksApproved, notices } = await loadSettings({ root, env });
    const problems = notices.map((notice) => warning(notice, "`onus config show` lists what is in force."));
    if (settings.mode !== "block") {
      const fault = `The mode is "${settings.mode}", so nothing is blocked.`;
      problems.push(warning(fault, `If that is not meant, change it in ${origins.mode}.`));
    }
    if (!checksApproved) {
      problems.push(error(`The checks in ${origins.checks} are not approved, so they do not run.`, "Run: onus trust"));
    }
    return [...problems, ...ciProblems(root, settings)];
  } catch (cause) {
    return [error(`The settings are broken, so nothing is checked: ${messageOf(cause)}`, "Mend that setting.")];
  }
}

export function gitProblems({ root, env }: Place): Diagnosis[] {
  if (!repositoryAt(normalisePath(root))) return [];
  try {
    gitUntil(Date.now() + GIT_PATIENCE_MS, env)(root, ["rev-parse", "--git-dir"]);
    return [];
  } catch (cause) {
    const fault = `Git cannot read ${root} (${messageOf(cause)}), so only changes that the transcript shows are seen.`;
    return [
      warning(fault, "Run `git status` there to see why. A checkout that another user owns needs safe.directory."),
    ];
  }
}

export function stateProblems(env: Env): Diagnosis[] {
  const state = resolve(stateFolder(env));
  try {
    for (const folder of new Set(NEEDED_FOLDERS.map((name) => nearestExisting(join(state, name))))) tryWriting(folder);
    return [];
  } catch (cause) {
    const fault = `The state folder ${state} cannot be written, so nothing is blocked (${messageOf(cause)}).`;
    return [error(fault, "Free some space or mend its permissions, or set ONUS_HOME to another folder.")];
  }
}

/** Only a real write shows a full disk. */
function tryWriting(folder: string): void {
  const trial = mkdtempSync(join(folder, ".onus-doctor-"));
  try {
    writeFileSync(join(trial, "trial"), "trial");
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}
