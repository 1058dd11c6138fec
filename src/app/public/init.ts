import type { Check } from "./settings.ts";

/** What `onus init --json` prints. */
export interface InitReport {
  root: string;
  written: string[];
  checks: Check[];
  /** Checks of CI that were not proposed. `cause` is the command inside `run` that `reason` is about. */
  ciOnly: { run: string; cwd: string; file: string; line: number; reason: string; cause?: string }[];
  /** What could not be read in the CI files. */
  ciProblems: { file: string; line: number; message: string }[];
}
