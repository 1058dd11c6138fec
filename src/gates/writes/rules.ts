import { DEFAULT_WRITE_RULES, type WriteRule } from "../../model/settings.ts";
import { matchesAny } from "../../util/globs.ts";
import { basename, dirname, foldedCase, isAbsolute, isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import type { GateContext } from "../gate.ts";

const LOG_FOLDERS = ["logs", "log", "reports", "test-results", "build", "out", "tmp"];

/** The first rule that guards this file decides alone. */
export function ruleFor(path: string, cwd: string, context: GateContext): WriteRule | undefined {
  const { rules, optedIn } = context.settings.writes;
  const rule = (rules ?? DEFAULT_WRITE_RULES).find(({ to }) => isNamedBy(to, path, context.root));
  if (!rule || rules || optedIn) return rule;
  return evidenceOnDisk(rule, path, cwd, context).length > 0 ? rule : undefined;
}

/** A bare name is a base name, anywhere. A path or glob is read from the project's root. */
export function isNamedBy(written: string, file: string, project: string): boolean {
  const [pattern = "", path = "", root = ""] = [written, file, project].map((text) => foldedCase(project, text));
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

function isBareName(pattern: string): boolean {
  return !/[/*?[{]/.test(pattern);
}
