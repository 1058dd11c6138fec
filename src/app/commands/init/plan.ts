import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { diskFiles } from "../../../host/files/project-files.ts";
import type { ProjectCheck } from "../../../model/settings.ts";
import { projectCommands } from "../../../tools/tasks/index.ts";
import { type FileChange, readUserFile } from "../install/file-changes.ts";
import { definitionsOf, withContract } from "./definitions.ts";
import { withMarkedBlock } from "./marked-block.ts";
import { type ProjectCommand, statsRule, verificationText } from "./texts.ts";

export const SETTINGS_FILE = ".onus.json";

export interface Choices {
  /** Absent: the settings file is left alone. */
  checks?: ProjectCheck[];
  /** Commands of CI that the person did not take. */
  declined?: string[];
  /** Absent: the instructions get no block on verifying. */
  commands?: ProjectCommand[];
  stats: string[];
}

/** In the order that they should run: the quickest first, and a build before the tests that may need it. */
export function detectCommands(root: string): ProjectCommand[] {
  const { typecheck, lint, build, tests } = projectCommands(root, diskFiles());
  const labelled = { "Type check": typecheck, Lint: lint, Build: build, Tests: tests };
  return Object.entries(labelled).flatMap(([label, run]) => (run ? [{ label, run }] : []));
}

/** Those that exist, without a CLAUDE.md that only imports the other. Else the one that the project's agent reads. */
export function instructionFiles(root: string): string[] {
  const [agents, claude] = [join(root, "AGENTS.md"), join(root, "CLAUDE.md")];
  const existing = [agents, claude, join(root, ".claude", "CLAUDE.md")].filter(
    (path) => existsSync(path) && !(path !== agents && /^@[./]*AGENTS\.md\s*$/m.test(readUserFile(path) ?? "")),
  );
  if (existing.length > 0) return existing;
  const usesClaudeOnly = existsSync(join(root, ".claude")) && !existsSync(join(root, ".codex"));
  return [usesClaudeOnly && !existsSync(claude) ? claude : agents];
}

export function planInit(root: string, { checks, declined = [], commands, stats }: Choices): FileChange[] {
  const changes = new Map<string, FileChange>();
  const edit = (path: string, rewrite: (text: string) => string) => {
    const real = existsSync(path) ? realpathSync(path) : path;
    const before = readUserFile(path);
    const change = changes.get(real) ?? { path, before, after: before };
    changes.set(real, { ...change, after: rewrite(change.after ?? "") });
  };
  const ci = declined.length > 0 ? { ignore: declined } : undefined;
  if (checks) edit(join(root, SETTINGS_FILE), () => `${JSON.stringify({ checks, ci }, null, 2)}\n`);
  for (const path of instructionFiles(root)) {
    if (commands) edit(path, (text) => withMarkedBlock(text, "onus", verificationText(commands), path));
    if (stats.length > 0) edit(path, (text) => withMarkedBlock(text, "onus-stats", statsRule(), path));
  }
  for (const name of stats) {
    for (const path of definitionsOf(name, root)) edit(path, (text) => withContract(text, name, path));
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}
