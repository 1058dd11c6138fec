import { matchesAny } from "../model/globs.ts";
import { basename, dirname, isAbsolute, isInside, relativeTo, resolvePath } from "../model/paths.ts";
import { DEFAULT_WRITE_RULES, type WriteRule } from "../model/settings.ts";
import type { GateContext } from "./gate.ts";

const LOG_FOLDERS = ["logs", "log", "reports", "test-results", "build", "out", "tmp"];
const CATALYST_HOOK = "PreToolUse-verify-gate.sh";

/** The first rule that guards this file decides alone. */
export function ruleFor(path: string, cwd: string, context: GateContext): WriteRule | undefined {
  const { rules, optedIn } = context.settings.writes;
  const rule = (rules ?? DEFAULT_WRITE_RULES).find(({ to }) => isNamedBy(to, path, context.root));
  if (!rule || rules || optedIn) return rule;
  return evidenceOnDisk(rule, path, cwd, context).length > 0 ? rule : undefined;
}

/** A bare name is a base name, anywhere. A path or glob is read from the project's root. */
export function isNamedBy(pattern: string, path: string, root: string): boolean {
  if (isBareName(pattern)) return basename(path) === pattern;
  if (resolvePath(root, pattern) === path) return true;
  if (isAbsolute(pattern) && matchesAny([pattern], path.slice(1))) return true;
  return isInside(root, path) && matchesAny([pattern], relativeTo(root, path));
}

/** The rule's plainly named evidence files, in the places where such files are usually kept. */
export function evidenceOnDisk(rule: WriteRule, target: string, cwd: string, { root, files }: GateContext): string[] {
  const folders = [dirname(target), cwd, root, ...LOG_FOLDERS.map((name) => `${root}/${name}`)];
  const paths = rule.requiresReadOf.flatMap((name) =>
    (isBareName(name) ? folders : [root]).map((folder) => resolvePath(folder, name)),
  );
  return [...new Set(paths)].filter((path) => files.exists(path));
}

export function catalystIsInstalled({ root, files }: GateContext): boolean {
  const registers = (name: string) => files.read(`${root}/.claude/${name}`)?.includes(CATALYST_HOOK);
  return ["settings.json", "settings.local.json"].some(registers);
}

/** Catalyst knows only its own rules, and of those only the bare names. */
export function catalystGuards(path: string, { root, files }: GateContext): boolean {
  const section = files.read(`${root}/.claude/catalyst.json`);
  const text = section?.includes('"verify_gate"') ? section : files.read(`${root}/.claude/verify-gate.json`);
  const name = basename(path);
  return text === undefined ? DEFAULT_WRITE_RULES.some(({ to }) => to === name) : text.includes(JSON.stringify(name));
}

function isBareName(pattern: string): boolean {
  return !/[/*?[{]/.test(pattern);
}
