import type { Hazard } from "../../model/hazard.ts";
import type { Invocation, Write } from "../../model/invocation.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { matchesAny } from "../../util/globs.ts";
import { asObject } from "../../util/json.ts";
import { readArguments } from "../../util/options.ts";
import { isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import { lookUp } from "../../util/tables.ts";
import { fetchesWhenMissing } from "../runners/purposes/hazards.ts";
import { foldersAbove, jsonOf } from "../tasks/lookup.ts";

const BY_PRODUCT = /(?:^|\/)(?:dist|build|out|lib|bin|target|coverage|\.next)(?:\/|$)|\.(?:log|out|tsbuildinfo)$/;
const OUTPUT_OPTIONS = "-o --outDir --outdir --out-dir --outFile --outfile --output-path";
const PACKAGE_OF_PROGRAM: Record<string, string> = { tsc: "typescript", biome: "@biomejs/biome" };
const BY_VARIABLE: [Hazard, RegExp][] = [
  ["secret", /\$\{?\w*(?:TOKEN|SECRET|PASSWORD|CREDENTIALS|_KEY)|\b\w*(?:TOKEN|SECRET|PASSWORD|CREDENTIALS|_KEY)\w*=/],
  [
    "service",
    /\b\w*(?:DATABASE|DB|REDIS|POSTGRES|MYSQL|MONGO|PG)_?(?:URL|URI|HOST|DSN)\b|=\S{0,200}(?:localhost|127\.0\.0\.1)/,
  ],
  [
    "rewrites",
    /\b\w*(?:UPDATE|BLESS|OVERWRITE|REGEN|RECORD)\w*=(?!['"]?(?:0|no|false)\b)|=['"]?overwrite|=.{0,200}--(?:fix|write)\b/,
  ],
  // These choose other dependencies, and so change the lock file or the environment.
  ["installs", /\bUV_(?:RESOLUTION|PRERELEASE|PYTHON|EXCLUDE_NEWER)=|\bGOFLAGS=.{0,200}-mod=mod\b/],
];

/** What the variables that a line sets or reads say of it. */
export function hazardsOfVariables(command: string): Hazard[] {
  return BY_VARIABLE.flatMap(([hazard, pattern]) => (pattern.test(command) ? [hazard] : []));
}

/** A hazard that only the project's files show. */
export function hazardInProject(invocation: Invocation, root: string, files: ProjectFiles): Hazard | undefined {
  if (![...invocation.writes, ...outputsOf(invocation)].every((write) => isByProduct(write, root, files)))
    return "rewrites";
  if (fetchesWhenMissing(invocation) && !isDependency(invocation, files)) return "installs";
  if (invocation.role === "executes" && !isInside(root, invocation.cwd)) return "unseen";
  return fixesByDefault(invocation, files) ? "rewrites" : undefined;
}

function outputsOf({ args, cwd, role }: Invocation): Write[] {
  const named = role === "executes" ? readArguments(args, "whole", OUTPUT_OPTIONS).values(OUTPUT_OPTIONS) : [];
  const paths = named.filter((path) => path !== "/dev/null" && !path.includes("="));
  return paths.map((path) => ({ path: resolvePath(cwd, path), how: "output", uncertain: /[$~]/.test(path) }));
}

/** Being ignored is not enough: so is `.env`. */
function isByProduct({ path, uncertain }: Write, root: string, files: ProjectFiles): boolean {
  if (!isInside(root, path)) return /^\/tmp\/tmp\.\d+(?:\/|$)/.test(path);
  const relative = relativeTo(root, path);
  if (uncertain || !BY_PRODUCT.test(relative)) return false;
  return foldersAbove(path).some((folder) => {
    const lines = isInside(root, folder) ? (files.read(`${folder}/.gitignore`) ?? "").split(/\r?\n/) : [];
    const globs = lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
    // A list that begins with `!` would match all else.
    return matchesAny(["", ...globs], relativeTo(folder, path));
  });
}

function isDependency({ program, path, cwd }: Invocation, files: ProjectFiles): boolean {
  if (path.lastIndexOf("@") > 0) return false;
  const name = path.startsWith("@") ? path : (lookUp(PACKAGE_OF_PROGRAM, program) ?? program);
  return foldersAbove(cwd).some((folder) => {
    const { dependencies, devDependencies } = jsonOf(files.read(`${folder}/package.json`));
    const declared = { ...asObject(dependencies), ...asObject(devDependencies) };
    return Object.hasOwn(declared, name) || files.exists(`${folder}/node_modules/.bin/${program}`);
  });
}

function fixesByDefault({ program, args, cwd }: Invocation, files: ProjectFiles): boolean {
  const says = (names: string[], setting: RegExp) =>
    foldersAbove(cwd).some((folder) => names.some((name) => setting.test(files.read(`${folder}/${name}`) ?? "")));
  if (program === "golangci-lint") return says([".golangci.yml", ".golangci.yaml"], /^\s*fix: *true/m);
  if (program !== "ruff" || args.some((arg) => ["format", "--no-fix", "--diff"].includes(arg))) return false;
  return says(["pyproject.toml", "ruff.toml", ".ruff.toml"], /^fix(?:-only)? *= *true/m);
}
