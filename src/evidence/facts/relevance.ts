import type { Project } from "../../model/project.ts";
import { configKindOf, ecosystemOfFile } from "../../tools/runners/index.ts";
import { matchesAny } from "../../util/globs.ts";
import { basename, dirname, extname, isAbsolute, isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import { isBystander, isInSourceFolder, isTestFile } from "../ledger/file-roles.ts";
import type { Change } from "./changes.ts";
import type { Run } from "./runs.ts";

/** `maybe` never blocks, and is never counted as supported. */
export type Bearing = "yes" | "maybe" | "no";

type Subject = Pick<Run, "kind" | "ecosystems" | "cwd" | "targets">;

const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "Cargo.toml",
  "go.mod",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "composer.json",
];
const PACKAGE_FOLDER = /^(?:.*\/)?(?:packages|apps|services|crates|libs|modules|plugins)\/[^/]+(?=\/)/;
const WIDELY_USED = /shared|common|core|util|types|lib/;
/** Files that a test or a build may read although they are no language's source. */
const DATA =
  /\.(?:jsonc?|ya?ml|toml|xml|html?|css|scss|sql|graphql|proto|prisma|snap|csv|ini|cfg|j2|jinja|tmpl|hbs|properties)$/;

const READ_BY_CODE =
  /config|settings|schema|fixture|migration|template|locale|testdata|\.(?:s?css|sql|graphql|proto|prisma|snap)$/;
/** Code beside the product, which its tests seldom load. */
const SIDE_CODE = /^(?:scripts|examples?|demos?|samples|bench(?:es|marks)?)\//;
const BOOKKEEPING = /output|artifact|status|progress|plan|task|report/;

/** Every change is held against each recent run, and most of those are alike. */
const bearings = new WeakMap<Project, Map<string, Bearing>>();
const packages = new WeakMap<Project, Map<string, string>>();

/** Whether a change could alter what a run showed. */
export function bearing(
  change: Pick<Change, "path" | "how" | "effect" | "ecosystem">,
  run: Subject,
  project: Project,
): Bearing {
  const { path, how } = change;
  // A fixer keeps behaviour as a formatter does, and the record seldom shows that it touched anything.
  if (change.effect?.cosmetic || how === "fixer") return "no";
  const key = `${run.kind} ${how} ${run.ecosystems}\n${run.cwd}\n${path}\n${run.targets.join("\n")}`;
  return remembered(bearings, project, key, () => bearingOfPath(path, how, run, project));
}

function remembered<Value>(
  memory: WeakMap<Project, Map<string, Value>>,
  project: Project,
  key: string,
  workOut: () => Value,
): Value {
  const known = memory.get(project) ?? new Map<string, Value>();
  const value = known.get(key) ?? workOut();
  memory.set(project, known.set(key, value));
  return value;
}

function bearingOfPath(path: string, how: Change["how"], run: Subject, project: Project): Bearing {
  const home = homeOf(run, project.root);
  if (home !== "" && !isInside(home, path) && !isInside(path, home))
    return isAbsolute(path) || path === "" ? "no" : "maybe";
  if (home === "" && isAbsolute(path) && /^\/(?:tmp|private|var|~)\//.test(path)) return "no";
  const relative = relativeTo(home, path);
  const isWholeTree = how === "tree" || how === "stash" || how === "unstash";
  if (isWholeTree && isInside(path, home)) return "yes";
  if (isBystander(relative) || matchesAny(project.settings.claims[run.kind]?.ignore ?? [], relative)) return "no";
  const byType = bearingOfType(relative, how, run);
  if (byType === "no") return "no";
  const byPlace = bearingOfPlace(path, run, home, project);
  return byPlace === "yes" ? byType : byPlace;
}

/** The checkout that a run belongs to: another worktree or repository has its own files. */
export function homeOf({ cwd }: Subject, root: string): string {
  if (!isAbsolute(cwd)) return root;
  const worktree = /^.*\/\.?worktrees\/[^/]+/.exec(cwd)?.[0];
  if (worktree !== undefined && !isInside(worktree, root)) return worktree;
  return root !== "" && isInside(root, cwd) ? root : cwd;
}

function bearingOfType(relative: string, how: Change["how"], run: Subject): Bearing {
  const configOf = configKindOf(relative);
  if (configOf !== undefined && configOf !== run.kind) return "no";
  if (run.kind === "build" && isTestFile(relative)) return "no";
  const ecosystem = ecosystemOfFile(relative);
  if (ecosystem !== undefined) {
    if (!run.ecosystems.includes(ecosystem) && !run.ecosystems.includes("any")) return "no";
    return (run.kind === "tests" || run.kind === "build") && SIDE_CODE.test(relative) ? "maybe" : "yes";
  }
  if (run.kind === "tests" && /\.(?:s?css|less)$/.test(relative)) return "maybe";
  if (how === "output") return "no";
  if (configOf !== undefined) return "yes";
  if (extname(relative) === "") {
    if (how === "text" || how === "create")
      return /(?:^|\/)\.[^/]*$/.test(relative) || run.kind === "lint" || run.kind === "typecheck" ? "no" : "maybe";
    return isInSourceFolder(relative) ? "yes" : how === "delete" ? "no" : "maybe";
  }
  if (run.kind === "lint" || run.kind === "typecheck") return "no";
  if (relative.endsWith(".sh")) return run.ecosystems.includes("shell") ? "yes" : "no";
  if (isInSourceFolder(relative) || (DATA.test(relative) && READ_BY_CODE.test(relative))) return "yes";
  return DATA.test(relative) && relative.includes("/") && BOOKKEEPING.test(relative) ? "no" : "maybe";
}

/** In a monorepo, a run in one package does not depend on another unless its manifest says so. */
function bearingOfPlace(path: string, run: Subject, home: string, project: Project): Bearing {
  const changed = packageOf(path, home, project);
  const cwd = isAbsolute(run.cwd) ? run.cwd : home;
  if (changed === home) return "yes";
  const tested =
    run.targets.length === 0
      ? [packageOf(`${cwd}/.`, home, project)]
      : run.targets.map((target) => packageOfTarget(target, cwd, changed, home, project));
  if (tested.some((folder) => isInside(folder, changed) || isInside(changed, folder))) return "yes";
  const name =
    /^\s{0,8}"?name"? ?[:=] ?"([^"]{1,200})"/m.exec(manifestOf(changed, project) ?? "")?.[1] ?? basename(changed);
  const manifests = tested.map((folder) => manifestOf(folder, project));
  if (manifests.some((manifest) => manifest === undefined)) return WIDELY_USED.test(basename(changed)) ? "maybe" : "no";
  const mention = new RegExp(`(?:^|["'/>:])${name.replace(/[^\w]/g, "\\$&")}(?:["'<>=~ ]|$)`, "m");
  return manifests.some((manifest) => mention.test(manifest ?? "")) ? "yes" : "no";
}

/** A target is a path, or a workspace's name, which is taken to be a sibling of the changed package. */
function packageOfTarget(target: string, cwd: string, changed: string, home: string, project: Project): string {
  const isName = target.startsWith("@") || !/[./]/.test(target);
  if (!isName || project.files.exists(resolvePath(cwd, target)))
    return packageOf(`${resolvePath(cwd, target)}/.`, home, project);
  const name = basename(target);
  if (name.includes(basename(changed)) || manifestOf(changed, project)?.includes(`name": "${target}"`)) return changed;
  const sibling = resolvePath(dirname(changed), name);
  return project.files.exists(sibling) || (target.startsWith("@") && !project.files.exists(home))
    ? sibling
    : packageOf(`${cwd}/.`, home, project);
}

function packageOf(path: string, home: string, project: Project): string {
  if (!project.files.exists(home)) {
    const conventional = PACKAGE_FOLDER.exec(relativeTo(home, path))?.[0];
    return conventional === undefined || isInSourceFolder(conventional) ? home : resolvePath(home, conventional);
  }
  const start = dirname(path);
  return remembered(packages, project, `${home}\n${start}`, () => nearestPackage(start, home, project));
}

function nearestPackage(start: string, home: string, project: Project): string {
  for (let folder = start; folder !== home && isInside(home, folder); folder = dirname(folder)) {
    if (MANIFESTS.some((name) => project.files.exists(`${folder}/${name}`))) return folder;
  }
  return home;
}

function manifestOf(folder: string, { files }: Project): string | undefined {
  return MANIFESTS.map((name) => files.read(`${folder}/${name}`)).find((text) => text !== undefined);
}

/** Whether a change surely bears on any run of this kind that there might be. */
export function changesCode(change: Change, kind: string, project: Project, cwd = ""): boolean {
  return !change.uncertain && bearing(change, { kind, ecosystems: ["any"], cwd, targets: [] }, project) === "yes";
}
