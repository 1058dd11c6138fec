import type { Invocation } from "../../model/invocation.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { resolve } from "../../tools/resolve.ts";
import { parseShell } from "../../tools/shell/index.ts";
import { resolvePath } from "../../util/paths.ts";

export function folderOf({ cwd = "." }: ProjectCheck, root: string): string {
  return resolvePath(root, cwd);
}

/** Whether a command is this check: the same words and variables, in the same folder. */
export function isCheck(check: ProjectCheck, { text, cwd }: Pick<Invocation, "text" | "cwd">, root: string): boolean {
  const assignments = Object.entries(check.env ?? {}).map(([name, value]) => `${name}=${value} `);
  const plainly = (command: string) => command.trim().replace(/\b(npm|pnpm|yarn) run (?=test\b)/, "$1 ");
  return cwd === folderOf(check, root) && plainly(text) === plainly(assignments.join("") + check.run.trim());
}

/** The kinds of claim that the check can settle. Empty for a command that we cannot see into. */
export function kindsOf(check: ProjectCheck, project: Project): string[] {
  return parseShell(check.run, folderOf(check, project.root)).invocations.flatMap((invocation) => {
    const { checks, named } = resolve(invocation, [], project);
    return [...named, ...checks.flatMap(({ kind, implied }) => (implied ? [] : kind))];
  });
}
