import type { ProjectFiles } from "../../model/workspace.ts";
import { isListed } from "../../util/tables.ts";
import { quoteWords } from "../../util/words.ts";
import { foldersAbove } from "./lookup.ts";
import { workspaceSelection } from "./package-folders.ts";
import { monorepoOf, nearestPackage, type Package, scriptCommands, selectPackages } from "./packages.ts";
import { only, planOf, type Task, type TaskPlan, taskOf, UNSEEN } from "./task.ts";

/** What npm, pnpm, yarn, bun or lerna was asked to run. */
export interface ScriptRequest {
  name: string;
  args: string[];
  cwd: string;
  filters: string[];
  /** In every package of the monorepo that the filters allow. */
  recursive: boolean;
  /** `either`: a script, or failing that an installed program. */
  runs: "script" | "program" | "either";
}

/** Taken for programs even when the project's files cannot be read. */
const WELL_KNOWN_PROGRAMS =
  "ava astro biome c8 concurrently cypress esbuild eslint jest lerna mocha next ng nuxt nx nyc oxlint playwright " +
  "prettier rollup run-p run-s stylelint svelte-check tsc tsgo tsup tsx turbo vercel vite vitest vue-tsc webpack wrangler";

export function packageScript(request: ScriptRequest, files: ProjectFiles): Task {
  const { name, cwd, args, filters } = request;
  return { ...taskOf([name], cwd, planFor(request, files), args, filters), ...workspaceSelection(filters, cwd, files) };
}

function planFor(request: ScriptRequest, files: ProjectFiles): TaskPlan {
  const { name, args, cwd, runs } = request;
  const several = request.recursive || request.filters.length > 0;
  const owners = several ? selectedPackages(request, files) : [nearestPackage(cwd, files) ?? []].flat();
  const commands = runs === "program" ? [] : owners.flatMap((owner) => scriptCommands(owner, name, args));
  if (commands.length > 0) return planOf([name], () => commands);
  if (runs === "script" || (runs === "either" && !isProgram(name, cwd, files))) return UNSEEN;
  const command = quoteWords([name, ...args]);
  if (!several) return only(command, cwd);
  // Which folder a filter means is unknown without the files, but the program is not.
  return owners.length === 0
    ? only(command, cwd)
    : planOf([name], () => owners.map(({ folder }) => ({ command, cwd: folder })));
}

function selectedPackages({ cwd, filters }: ScriptRequest, files: ProjectFiles): Package[] {
  const monorepo = monorepoOf(cwd, files);
  if (!monorepo) return [];
  const rootNamed = filters.includes(monorepo.root.name) || filters.includes(".");
  return selectPackages(rootNamed ? [monorepo.root, ...monorepo.members] : monorepo.members, filters, cwd);
}

function isProgram(name: string, cwd: string, files: ProjectFiles): boolean {
  return (
    isListed(WELL_KNOWN_PROGRAMS, name) ||
    foldersAbove(cwd).some((folder) => files.exists(`${folder}/node_modules/.bin/${name}`))
  );
}
