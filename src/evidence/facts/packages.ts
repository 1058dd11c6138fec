import type { Project } from "../../model/project.ts";
import { basename, dirname, isAbsolute, isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import { kept, remembered } from "../../util/remembered.ts";
import { isInSourceFolder } from "../ledger/file-roles.ts";
import type { Bearing, Reach } from "./relevance.ts";

const MANIFESTS =
  "package.json pyproject.toml Cargo.toml go.mod pom.xml build.gradle build.gradle.kts composer.json".split(" ");
const PACKAGE_FOLDER = /^(?:.*\/)?(?:packages|apps|services|crates|libs|modules|plugins)\/[^/]+(?=\/)/;

type PackageOf = (path: string) => string;

const finders = new WeakMap<Project, Map<string, PackageOf>>();

/** In a monorepo, a run in one package does not depend on another unless its manifest says so. */
export function bearingOfPlace(path: string, run: Reach, home: string, project: Project): Bearing {
  const packageOf = packageFinder(home, project);
  const changed = packageOf(path);
  const cwd = isAbsolute(run.cwd) ? run.cwd : home;
  const isBeside = !isInside(cwd, path) && run.ecosystems.includes("any");
  if (changed === home) return isBeside ? "maybe" : "yes";
  const tested =
    run.targets.length === 0
      ? [packageOf(`${cwd}/.`)]
      : run.targets.map((target) => packageOfTarget(target, cwd, changed, packageOf, project));
  if (tested.some((folder) => folder && (isInside(folder, changed) || isInside(changed, folder)))) return "yes";
  const manifests = tested.map((folder) => folder && manifestOf(folder, project));
  if (manifests.includes(undefined)) return "maybe";
  const name =
    /^\s{0,8}"?name"? ?[:=] ?"([^"]{1,200})"/m.exec(manifestOf(changed, project) ?? "")?.[1] ?? basename(changed);
  const mention = new RegExp(`(?:^|["'/>:])${name.replace(/[^\w]/g, "\\$&")}(?:["'<>=~ ]|$)`, "m");
  return manifests.some((manifest) => mention.test(manifest ?? "")) ? "yes" : "no";
}

/** Whether a folder is in one package of a workspace that has others. */
export function isWorkspaceMember(folder: string, home: string): boolean {
  const member = PACKAGE_FOLDER.exec(relativeTo(home, `${folder}/.`))?.[0];
  return member !== undefined && isInside(home, folder) && !isInSourceFolder(member);
}

/** A target is a path, or a package's name. `undefined` for a name whose folder cannot be told. */
function packageOfTarget(target: string, cwd: string, changed: string, packageOf: PackageOf, project: Project) {
  const isName = target.startsWith("@") || !/[./]/.test(target);
  if (!isName || project.files.exists(resolvePath(cwd, target))) return packageOf(`${resolvePath(cwd, target)}/.`);
  const name = basename(target);
  const isChanged = name === basename(changed) || name.endsWith(`-${basename(changed)}`);
  if (isChanged || manifestOf(changed, project)?.includes(`"${target}"`)) return changed;
  const sibling = resolvePath(dirname(changed), name);
  if (project.files.exists(sibling)) return sibling;
  return isInside(changed, cwd) ? changed : undefined;
}

/** Gives the folder of the package that holds a file, or else `home`. */
export function packageFinder(home: string, project: Project): PackageOf {
  const byHome = kept(finders, project, () => new Map());
  return kept(byHome, home, () => newFinder(home, project));
}

function newFinder(home: string, project: Project): PackageOf {
  if (!project.files.exists(home)) return remembered((path) => conventionalPackage(path, home));
  const ofFolder = remembered((folder: string) => nearestPackage(folder, home, project));
  return remembered((path) => ofFolder(dirname(path)));
}

function conventionalPackage(path: string, home: string): string {
  const folder = PACKAGE_FOLDER.exec(relativeTo(home, path))?.[0];
  return folder === undefined || isInSourceFolder(folder) ? home : resolvePath(home, folder);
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
