import { normalisePath } from "../util/paths.ts";

export type Action = "block" | "warn" | "off";

/** The effective settings, with every default filled in. */
export interface Settings {
  mode: Action;
  preset: "balanced" | "strict";
  maxBlocks: number;
  /** By claim kind, built in or the project's own. Holds only the kinds that a file names. */
  claims: Record<string, ClaimSettings>;
  /** By the id of a rule. Absent in the snapshots of release 0.1.0. */
  rules?: Record<string, Action>;
  checks: ProjectCheck[];
  /** Absent in the snapshots of release 0.1.0. */
  ci?: { ignore: string[] };
  writes: WriteSettings;
  stats: { requiredFor: string[] };
  excuses: { investigate: boolean; timeoutSeconds: number; runners: InvestigatorChoice[] };
}

export interface ClaimSettings {
  /** Absent: the preset decides. */
  action?: Action;
  /** Command prefixes that count as evidence; a word may hold `*`. */
  commands: string[];
  /** The one of `commands` that a block may tell the agent to run: the person wrote it, or approved it as a check. */
  offered?: string;
  /** Globs whose changes spoil no run. */
  ignore: string[];
  /** Literal wording that makes a claim of this kind. */
  phrases: string[];
}

export interface ProjectCheck {
  run: string;
  /** Globs. Empty: any file. */
  when: string[];
  timeoutSeconds: number;
  /** Absent: `stop`. */
  at?: "stop" | "push";
  /** From the project's root. Absent: the root. */
  cwd?: string;
  env?: Record<string, string>;
}

interface WriteSettings {
  /** Absent: the default rules. */
  rules?: WriteRule[];
  /** The project has a `writes` key or a Catalyst file, so default rules apply even with no evidence file on disk. */
  optedIn: boolean;
  freshMinutes: number;
  askOnLargeWrite: boolean;
  largeWriteBytes: number;
}

export interface WriteRule {
  to: string;
  requiresReadOf: string[];
}

export type InvestigatorChoice = { use: string; model?: string } | { command: string[] };

export const DEFAULT_SETTINGS: Settings = {
  mode: "block",
  preset: "balanced",
  maxBlocks: 2,
  claims: {},
  rules: {},
  checks: [],
  ci: { ignore: [] },
  writes: { optedIn: false, freshMinutes: 10, askOnLargeWrite: false, largeWriteBytes: 4000 },
  stats: { requiredFor: [] },
  excuses: { investigate: true, timeoutSeconds: 300, runners: [] },
};

export const DEFAULT_WRITE_RULES: WriteRule[] = [
  {
    to: "test-results.json",
    requiresReadOf: ["test-output.log", "vitest-results.xml", "pytest.xml", "jest-results.json"],
  },
  { to: "build-status.txt", requiresReadOf: ["build.log", "tsc-output.log"] },
];

export const DEFAULT_CHECK_SECONDS = 300;

/** What a check runs, and where and with which variables. Equal for two checks exactly when one's result is the other's. */
export function checkKey({ run, cwd = ".", env = {} }: Pick<ProjectCheck, "run" | "cwd" | "env">): string {
  const variables = Object.entries(env).sort(([first], [second]) => (first < second ? -1 : 1));
  return JSON.stringify([run.trim(), normalisePath(cwd), variables]);
}

/** Lists of checks are equal only in full: every field of each, and their order. */
export function sameChecks(first: ProjectCheck[], second: ProjectCheck[]): boolean {
  const spelled = (checks: ProjectCheck[]) =>
    JSON.stringify(checks.map((check) => [checkKey(check), check.when, check.timeoutSeconds, check.at ?? "stop"]));
  return spelled(first) === spelled(second);
}
