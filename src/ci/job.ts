import type { Hazard } from "../model/hazard.ts";

export interface Source {
  /** Relative to the project. */
  file: string;
  line: number;
}

/** Why a step stays in CI. */
export type Obstacle = Hazard | "ci-value" | "ci-files" | "condition" | "optional" | "platform" | "shell" | "action";

/** A shell script that CI runs, whichever service it is written for. */
export interface Step {
  source: Source;
  script: string;
  /** Relative to the project. */
  cwd: string;
  env: Record<string, string>;
  pipefail: boolean;
  /** What its file says against running it anywhere else. */
  obstacle?: Obstacle;
}

/** Steps that guard a push or a pull request, and share a machine. */
export interface Job {
  /** As the `when` of a check. */
  when: string[];
  steps: Step[];
}

export interface Problem extends Source {
  message: string;
}

/** Stands in a script or a variable for a value that only CI has. */
export const CI_VALUE = "${CI_VALUE}";
export const CI_SECRET = "${CI_SECRET}";

/** A CI file's path filter as one of our globs, which would match at any depth if it held no slash. */
export function asGlob(filter: string): string {
  const glob = filter.replace(/^!/, "").replace(/(^|\/)\*\*(?=[^/])/, "$1**/*");
  return `${filter.startsWith("!") ? "!" : ""}${glob.includes("/") || glob === "**" ? "" : "/"}${glob}`;
}
