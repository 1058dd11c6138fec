type Action = "block" | "warn" | "off";

/** The settings in force, as `onus config show --json` prints them. */
export interface Settings {
  mode: Action;
  preset: "balanced" | "strict";
  maxBlocks: number;
  claims: Record<string, { action?: Action; commands: string[]; ignore: string[]; phrases: string[] }>;
  rules: Record<string, Action>;
  checks: Check[];
  ci: { ignore: string[] };
  writes: Writes;
  stats: { requiredFor: string[] };
  excuses: {
    investigate: boolean;
    timeoutSeconds: number;
    runners: ({ use: string; model?: string } | { command: string[] })[];
  };
}

export interface Check {
  run: string;
  when: string[];
  timeoutSeconds: number;
  /** Absent: `stop`. */
  at?: "stop" | "push";
  cwd?: string;
  env?: Record<string, string>;
}

export interface Writes {
  rules?: { to: string; requiresReadOf: string[] }[];
  optedIn: boolean;
  freshMinutes: number;
  askOnLargeWrite: boolean;
  largeWriteBytes: number;
}
