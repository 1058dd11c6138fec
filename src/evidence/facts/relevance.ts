import type { Project } from "../../model/project.ts";
import { configKindOf, ecosystemOfFile } from "../../tools/runners/index.ts";
import { matchesAny } from "../../util/globs.ts";
import { extname, isAbsolute, isInside, relativeTo } from "../../util/paths.ts";
import { kept } from "../../util/remembered.ts";
import { isBystander, isFixture, isInSourceFolder, isOtherCode, isTestFile } from "../ledger/file-roles.ts";
import type { Change } from "./changes.ts";
import { bearingOfPlace, packageFinder } from "./packages.ts";
import type { Run } from "./runs.ts";

/** `maybe` never blocks, and is never counted as supported. */
export type Bearing = "yes" | "maybe" | "no";

export type Reach = Pick<Run, "kind" | "ecosystems" | "cwd" | "targets">;

/** Code beside the product, which its checks seldom load. */
const SIDE_CODE = /^(?:scripts|examples?|demos?|samples|bench(?:es|marks)?)\//;
const WORKTREE = /^.*\/\.?worktrees\/[^/]+/;

/** Every change is held against each recent run, and most of those are alike. */
const bearings = new WeakMap<Project, Map<string, Map<string, Partial<Record<Change["how"], Bearing>>>>>();

type Touch = Pick<Change, "path" | "how" | "effect">;

/** Whether a change could alter what a run showed. */
export function bearing(change: Touch, run: Reach, project: Project): Bearing {
  return bearingOn(run, project)(change);
}

/** `bearing`, for many changes. */
export function bearingOn(run: Reach, project: Project): (change: Touch) => Bearing {
  const byReach = kept(bearings, project, () => new Map());
  const alike = `${run.kind} ${run.ecosystems}\n${run.cwd}\n`;
  const ofAnyTargets = kept(byReach, alike, () => new Map());
  const ofItsTargets = kept(byReach, alike + run.targets.join("\n"), () => new Map());
  const home = checkoutOf(run.cwd, project.root);
  const packageOf = packageFinder(home, project);
  return ({ path, how, effect }) => {
    // A fixer keeps behaviour as a formatter does, and the record seldom shows that it touched anything.
    if (effect?.cosmetic || how === "fixer") return "no";
    // Targets tell packages apart and nothing else, so runs of single files share their answers.
    const byHow = kept(packageOf(path) === home ? ofAnyTargets : ofItsTargets, path, () => ({}));
    byHow[how] ??= bearingOfPath(path, how, run, home, project);
    const isInDoubt = effect?.unmeasured || (effect?.onlyTests && run.kind !== "tests");
    return byHow[how] === "yes" && isInDoubt ? "maybe" : byHow[how];
  };
}

/** How an edit bears on any run of this kind that there might be, in the checkout of any of these folders. */
export function bearingOnAny(
  change: Change,
  kind: string,
  folders: string[],
  project: Project,
  ecosystems: Reach["ecosystems"] = ["any"],
): Bearing {
  if (change.how !== "text" && change.how !== "create") return "no";
  const cwd = worktreeOf(change.path) ?? folders.find((folder) => isInside(folder, change.path)) ?? "";
  const bears = bearing(
    { path: change.path, how: "text", effect: change.effect },
    { kind, ecosystems, cwd, targets: [] },
    project,
  );
  return bears === "yes" && change.uncertain ? "maybe" : bears;
}

/** The checkout that a folder or file belongs to: another worktree or repository has its own files. */
export function checkoutOf(path: string, root: string): string {
  if (!isAbsolute(path)) return root;
  const worktree = worktreeOf(path);
  if (worktree !== undefined && !isInside(worktree, root)) return worktree;
  return root !== "" && isInside(root, path) ? root : path;
}

function worktreeOf(path: string): string | undefined {
  return path.includes("worktrees/") ? WORKTREE.exec(path)?.[0] : undefined;
}

export function inCheckout(path: string, from: string, to: string): string {
  return `${to}${path.slice(from.length)}`;
}

function bearingOfPath(path: string, how: Change["how"], run: Reach, home: string, project: Project): Bearing {
  if (home !== "" && !isInside(home, path) && !isInside(path, home))
    return isAbsolute(path) || path === "" ? "no" : "maybe";
  if (home === "" && isAbsolute(path) && /^\/(?:tmp|private|var|~)\//.test(path)) return "no";
  const relative = relativeTo(home, path);
  const isWholeTree = how === "tree" || how === "stash" || how === "unstash";
  if (isWholeTree && isInside(path, home)) return "yes";
  const ignored = project.settings.claims[run.kind]?.ignore ?? [];
  if (isBystander(relative) || WORKTREE.test(`/${relative}`) || matchesAny(ignored, relative)) return "no";
  const byType = bearingOfType(relative, how, run);
  if (byType === "no") return "no";
  const byPlace = bearingOfPlace(path, run, home, project);
  return byPlace === "yes" ? byType : byPlace;
}

/** Only code, a check's own settings and the tests' fixtures surely bear on it. Who reads other data cannot be seen. */
function bearingOfType(relative: string, how: Change["how"], { kind, ecosystems }: Reach): Bearing {
  const configOf = configKindOf(relative);
  if (configOf !== undefined && configOf !== kind) return "no";
  const ecosystem = ecosystemOfFile(relative);
  const isAnyLanguage = ecosystems.includes("any");
  if (ecosystem !== undefined && !isAnyLanguage && !ecosystems.includes(ecosystem)) return "no";
  if (ecosystem !== undefined || (isAnyLanguage && isOtherCode(relative))) {
    if (kind !== "tests" && isTestFile(relative)) return kind === "build" || kind === "deploy" ? "no" : "maybe";
    // Nothing loads a new file yet, unless it lies where a tool collects every file.
    const isApart = how === "create" && !isInSourceFolder(relative) && !isTestFile(relative);
    return isApart || SIDE_CODE.test(relative) ? "maybe" : "yes";
  }
  if (how === "output") return "no";
  if (configOf !== undefined) return "yes";
  if (relative.endsWith(".sh")) return ecosystems.includes("shell") ? "yes" : isAnyLanguage ? "maybe" : "no";
  const isWritten = how === "text" || how === "create";
  if (extname(relative) === "" && !isWritten)
    return how !== "delete" ? "maybe" : isInSourceFolder(relative) ? "yes" : "no";
  if (kind === "lint" || kind === "typecheck" || /(?:^|\/)\.[^/.]*$/.test(relative)) return "no";
  return kind === "tests" && isWritten && isFixture(relative) ? "yes" : "maybe";
}
