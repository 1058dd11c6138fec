import type { ProjectFiles } from "../../../model/workspace.ts";
import { asString } from "../../../util/json.ts";
import { basename } from "../../../util/paths.ts";
import { commaSeparated, movedTo, parseArguments, withArguments } from "../arguments.ts";
import { findAbove, jsonOf, listOf, valueAt } from "../lookup.ts";
import { AFFECTED, selectionOf } from "../package-folders.ts";
import { foldersMatching, monorepoOf, type Package, scriptCommands, selectPackages } from "../packages.ts";
import { planOf, runsNothing, type TaskRunner, type TaskStep, taskOf, UNSEEN } from "../task.ts";

const TARGETS = "-t --target --targets";
const PROJECTS = "-p --project --projects";
const VALUED = `${TARGETS} ${PROJECTS} --exclude -c --configuration --base --head --output-style --parallel --testFile --testPathPattern --testNamePattern`;
const BUILT_IN =
  "add connect daemon exec format format:write g generate graph import init list migrate release repair report reset show sync watch";
const USUAL_PROJECTS = ["apps/*", "libs/*", "libs/*/*", "packages/*"];
const EXECUTORS = new Map([
  ["jest:jest", "jest"],
  ["vite:test", "vitest run"],
  ["vitest:test", "vitest run"],
  ["vite:build", "vite build"],
  ["eslint:lint", "eslint ."],
  ["playwright:playwright", "playwright test"],
]);

export const nx: TaskRunner = (args, cwd, files) => {
  const parsed = parseArguments(joinLists(args), VALUED);
  const [command, subject] = parsed.words;
  if (command === undefined || BUILT_IN.split(" ").includes(command)) return undefined;
  if (parsed.has("--graph --help")) return runsNothing(cwd);
  const many = command === "run-many" || command === "affected";
  const [project, target] = command === "run" ? (subject ?? "").split(":") : [many ? undefined : subject, command];
  const names = many ? commaSeparated(parsed.values(TARGETS)) : [(target ?? project ?? "").replace("affected:", "")];
  const named = project && target ? [project] : commaSeparated(parsed.values(PROJECTS));
  const filters = [...named, ...commaSeparated(parsed.values("--exclude")).map((name) => `!${name}`)];
  const forwarded = [...parsed.values("--testFile --testPathPattern"), ...parsed.rest];
  const packages = command.startsWith("affected") ? [...filters, AFFECTED] : filters;
  const root = findAbove(cwd, ["nx.json"], files)?.folder;
  if (root === undefined || (!many && named.length === 0)) return taskOf(names, cwd, UNSEEN, forwarded, packages);
  const projects = projectsOf(root, files);
  const selected = selectPackages(projects, filters, root);
  const plan = planOf(names, (name) =>
    selected.length === 0 ? undefined : selected.flatMap((owner) => stepsOf(owner, name, forwarded, root, files)),
  );
  return { ...taskOf(names, cwd, plan, forwarded, packages), ...selectionOf(packages, root, projects) };
};

/** `-t lint test` becomes `-t lint,test`. */
function joinLists(args: string[]): string[] {
  const lists = `${TARGETS} ${PROJECTS} --exclude`.split(" ");
  const joined: string[] = [];
  for (const word of args) {
    const continues = !word.startsWith("-") && lists.includes(joined.at(-2) ?? "");
    joined.push(continues ? `${joined.pop()},${word}` : word);
  }
  return joined;
}

function projectsOf(root: string, files: ProjectFiles): Package[] {
  const members = monorepoOf(root, files)?.members ?? [];
  const folders = new Set([...members.map(({ folder }) => folder), ...foldersMatching(root, USUAL_PROJECTS, files)]);
  return [...folders].flatMap((folder) => {
    const member = members.find((candidate) => candidate.folder === folder);
    const project = files.read(`${folder}/project.json`);
    if (project === undefined) return member ?? [];
    const name = asString(jsonOf(project).name) ?? member?.name ?? basename(folder);
    return { folder, name, manifest: member?.manifest ?? {} };
  });
}

/** Plugins infer targets that no file spells out, so one that we do not find may still run. */
function stepsOf(owner: Package, name: string, args: string[], root: string, files: ProjectFiles): TaskStep[] {
  const target = valueAt(jsonOf(files.read(`${owner.folder}/project.json`)), "targets", name);
  const executor = EXECUTORS.get(basename(asString(valueAt(target, "executor")) ?? ""));
  if (executor) return [{ command: withArguments(executor, args), cwd: owner.folder }];
  const options = valueAt(target, "options");
  const fill = (text: string) => text.replaceAll("{projectRoot}", owner.folder).replaceAll("{workspaceRoot}", root);
  const cwd = movedTo(root, [fill(asString(valueAt(options, "cwd")) ?? ".")]);
  const commands = listOf(valueAt(target, "command") ?? valueAt(options, "command") ?? valueAt(options, "commands"))
    .flatMap((entry) => asString(entry) ?? asString(valueAt(entry, "command")) ?? [])
    .map((text) => ({ command: withArguments(fill(text), args), cwd }));
  const steps = commands.length > 0 ? commands : scriptCommands(owner, name, args);
  return steps.length > 0 ? steps : ["unknown"];
}
