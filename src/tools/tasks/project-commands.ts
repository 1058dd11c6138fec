import type { ProjectFiles } from "../../model/workspace.ts";
import { asObject, asString } from "../../util/json.ts";
import { type Commands, ecosystemCommands } from "./ecosystem-commands.ts";
import { findIn, foldersAbove, jsonOf, tomlOf, valueAt, yamlOf } from "./lookup.ts";
import { JUSTFILES, readJustfile } from "./tools/justfile.ts";
import { MAKEFILES, readMakefile } from "./tools/makefile.ts";
import { fileTask, miseTasks } from "./tools/mise.ts";
import { TASKFILES } from "./tools/taskfile.ts";

/** In order of preference. None of them watches, or rewrites files. */
const NAMES: [keyof Commands, string[]][] = [
  ["tests", ["test", "tests", "test:run", "test:unit", "test-unit", "test:ci", "test:all", "unit", "spec"]],
  ["build", ["build", "compile"]],
  ["lint", ["lint", "lint:check", "lint:all", "eslint"]],
  ["typecheck", ["typecheck", "type-check", "check-types", "check:types", "types:check", "test:types", "tsc", "mypy"]],
];

const LOCKFILES = [
  ["pnpm-lock.yaml", "pnpm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["yarn.lock", "yarn"],
  ["package-lock.json", "npm"],
] as const;

/** The commands that a person would run in `folder`: the project's named tasks, else its ecosystem's usual ones. */
export function projectCommands(folder: string, files: ProjectFiles): Commands {
  const read = (...names: string[]) => findIn(folder, names, files);
  const inTable = (table: unknown) => (name: string) => valueAt(table, name) !== undefined;
  const makefile = read(...MAKEFILES);
  const justfile = read(...JUSTFILES);
  const rules = makefile && readMakefile(makefile.text, folder, new Map(), files).rules;
  const recipes = justfile && readJustfile(justfile, files).recipes;
  const mise = miseTasks(folder, files);
  const tools = tomlOf(read("pyproject.toml")?.text).tool;
  return {
    ...ecosystemCommands(folder, files),
    ...named("composer", inTable(jsonOf(read("composer.json")?.text).scripts)),
    ...named("pdm run", inTable(valueAt(tools, "pdm", "scripts"))),
    ...named("poe", inTable(valueAt(tools, "poe", "tasks"))),
    ...named("deno task", inTable(jsonOf(read("deno.json", "deno.jsonc")?.text).tasks)),
    ...named("task", inTable(yamlOf(read(...TASKFILES)?.text).tasks)),
    ...named("mise run", (name) => (mise.get(name) ?? fileTask(name, folder, files))?.folder === folder),
    ...named("just", (name) => recipes?.has(name) === true),
    ...named("make", (name) => rules?.has(name) === true),
    ...packageCommands(folder, files),
  };
}

function named(runner: string, has: (name: string) => boolean): Commands {
  const entries = NAMES.flatMap(([kind, names]) => {
    const name = names.find(has);
    return name ? [[kind, `${runner} ${name}`]] : [];
  });
  return Object.fromEntries(entries);
}

function packageCommands(folder: string, files: ProjectFiles): Commands {
  const scripts = asObject(jsonOf(files.read(`${folder}/package.json`)).scripts);
  if (Object.keys(scripts).length === 0) return {};
  const manager = packageManager(folder, files);
  const commands = named(manager === "npm" || manager === "bun" ? `${manager} run` : manager, (name) => {
    const script = asString(scripts[name]);
    return Boolean(script) && !/no test specified|--watch(?:All)?(?: |$)/.test(script ?? "");
  });
  return commands.tests === "npm run test" ? { ...commands, tests: "npm test" } : commands;
}

function packageManager(folder: string, files: ProjectFiles): string {
  for (const above of foldersAbove(folder)) {
    const declared = asString(jsonOf(files.read(`${above}/package.json`)).packageManager)?.split("@")[0];
    const found =
      LOCKFILES.find(([, manager]) => manager === declared) ??
      LOCKFILES.find(([name]) => files.exists(`${above}/${name}`));
    if (found) return found[1];
    if (files.exists(`${above}/.git`)) break;
  }
  return "npm";
}

/** Whether end-to-end tests have a script of their own, which `test` does not call. */
export function hasEndToEndTask(folder: string, files: ProjectFiles): boolean {
  const { test, ...others } = asObject(jsonOf(files.read(`${folder}/package.json`)).scripts);
  const isEndToEnd = (text: string) => /e2e|playwright|cypress/.test(text);
  return Object.keys(others).some(isEndToEnd) && !isEndToEnd(asString(test) ?? "");
}
