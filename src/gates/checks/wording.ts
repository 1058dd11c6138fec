import type { Finding, GateId } from "../../model/decision.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip, oneLine } from "../../util/text.ts";
import type { CheckRun } from "./check-run.ts";
import { whyUnrunnable } from "./unrunnable.ts";

const SHOWN_CHARACTERS = 2_000;

export const FAILED_BEFORE = "It was already failing before this turn";
export const KEEP_THE_CHECK =
  "Find the cause, and fix it if it lies in your changes. Do not weaken, skip or remove the check or its tests.";

export function nameOf({ run, cwd = "." }: ProjectCheck): string {
  return `\`${maskSecrets(run)}\`${cwd === "." ? "" : ` in ${cwd}`}`;
}

export function endingOf({ status, seconds, exitCode, signal }: Omit<CheckRun, "wrote">): string {
  if (status === "timeout") return `timed out after ${seconds} s and was stopped`;
  return exitCode === undefined ? `was ended by ${signal ?? "a signal"}` : `failed with exit code ${exitCode}`;
}

export function tailOf(run: CheckRun): string {
  const output = run.output.trimEnd();
  return output === "" ? "It printed nothing." : `Its output ends:\n\n${output.slice(-SHOWN_CHARACTERS)}\n`;
}

/** Why a run is `missing`. */
export function causeOf({ output }: CheckRun, check: ProjectCheck, project: Project): string {
  const line = output.split("\n").findLast((one) => /not found|ENOENT/.test(one));
  return clip(whyUnrunnable(output, check, project) ?? line ?? "not found", 200);
}

export function warning(gate: GateId, text: string): Finding {
  return { gate, action: "warn", forAgent: "", forUser: oneLine(text) };
}
