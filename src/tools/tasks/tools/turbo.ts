import { asObject } from "../../../util/json.ts";
import { movedTo, parseArguments } from "../arguments.ts";
import { findIn, jsonOf, stringsOf, valueAt } from "../lookup.ts";
import { AFFECTED, selectionOf } from "../package-folders.ts";
import { monorepoOf, nearestPackage, type Package, scriptCommands, selectPackages } from "../packages.ts";
import { planOf, runsNothing, type TaskRunner, type TaskStep, taskOf, UNSEEN } from "../task.ts";

const VALUED =
  "--filter -F --cwd --concurrency --cache-dir --cache --output-logs --log-order --log-prefix --ui --env-mode --token --team";
const BUILT_IN = "bin daemon gen generate info link login logout ls prune query scan telemetry unlink watch";
const ROOT = "//";

export const turbo: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, VALUED);
  const requests = parsed.words[0] === "run" ? parsed.words.slice(1) : parsed.words;
  if (requests.length === 0 || BUILT_IN.split(" ").includes(parsed.words[0] ?? "")) return undefined;
  const cwd = movedTo(from, parsed.values("--cwd"));
  if (parsed.has("--dry --dry-run --graph --help -h")) return runsNothing(cwd);
  const filters = parsed.values("--filter -F");
  const names = requests.map((request) => split(request).name);
  const packages = [...filters, ...requests.flatMap((request) => split(request).owner || [])];
  if (parsed.has("--affected")) packages.push(AFFECTED);
  const here = nearestPackage(cwd, files);
  if (!here) return taskOf(names, cwd, UNSEEN, parsed.rest, packages);

  const { root, members } = monorepoOf(cwd, files) ?? { root: here, members: [here] };
  const settings = jsonOf(findIn(root.folder, ["turbo.json", "turbo.jsonc"], files)?.text);
  const tasks = settings.tasks ?? settings.pipeline;
  const atRoot = here.folder === root.folder;
  const selected = atRoot || filters.length > 0 ? selectPackages(members, filters, root.folder) : [here];
  const ids = requests.flatMap((request) => {
    if (request.includes("#")) return [request];
    const rootTask =
      atRoot && filters.length === 0 && valueAt(tasks, `${ROOT}#${request}`) ? [`${ROOT}#${request}`] : [];
    return [...rootTask, ...selected.map((member) => `${member.name}#${request}`)];
  });
  const plan = planOf(ids, (id): TaskStep[] | undefined => {
    const { owner: ownerName, name } = split(id);
    const owner = ownerName === ROOT ? root : members.find((member) => member.name === ownerName);
    if (!owner) return undefined;
    const needs = parsed.has("--only")
      ? []
      : stringsOf(valueAt(valueAt(tasks, id) ?? valueAt(tasks, name), "dependsOn"));
    return [
      ...needs.flatMap((need) => idsOf(need, owner, members)).map((task) => ({ task })),
      ...scriptCommands(owner, name, names.includes(name) ? parsed.rest : []),
    ];
  });
  return {
    ...taskOf(names, cwd, plan.commands?.length ? plan : UNSEEN, parsed.rest, packages),
    ...selectionOf(packages, root.folder, members),
  };
};

/** `^build` means the build of every package that this one depends on. */
function idsOf(need: string, owner: Package, members: Package[]): string[] {
  if (need.includes("#")) return [need];
  if (!need.startsWith("^")) return [`${owner.name}#${need}`];
  const dependencies = { ...asObject(owner.manifest.dependencies), ...asObject(owner.manifest.devDependencies) };
  return members.filter(({ name }) => Object.hasOwn(dependencies, name)).map(({ name }) => `${name}#${need.slice(1)}`);
}

function split(id: string): { owner: string; name: string } {
  const hash = id.indexOf("#");
  return { owner: id.slice(0, Math.max(hash, 0)), name: id.slice(hash + 1) };
}
