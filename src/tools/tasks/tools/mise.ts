import type { ProjectFiles } from "../../../model/workspace.ts";
import { matchesWildcard } from "../../../util/globs.ts";
import { asObject, asString } from "../../../util/json.ts";
import { quoteWords } from "../../../util/words.ts";
import { movedTo, parseArguments, withArguments, withoutSeparator, wordsOf } from "../arguments.ts";
import { fillTemplate, findAbove, findIn, foldersAbove, listOf, stringsOf, tomlOf, valueAt } from "../lookup.ts";
import { planOf, runsNothing, type TaskRunner, type TaskStep, taskOf } from "../task.ts";
import { isForeignScript } from "./shell-script.ts";

interface Definition {
  folder: string;
  task: unknown;
}

const SETTINGS = [
  "mise.local.toml",
  "mise.toml",
  ".mise.toml",
  ".mise/config.toml",
  "mise/config.toml",
  ".config/mise.toml",
  ".config/mise/config.toml",
];
const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
const LEADING = ["run", "r", "tasks"];
const BUILT_IN =
  "activate cache cfg config current doctor env exec fmt generate help i install latest link list lock ls ls-remote " +
  "outdated plugins prune registry reshim self-update set settings shell sync trust u uninstall unuse up upgrade use version watch where which x";

export const mise: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(
    args,
    "-C --cd -E --env -j --jobs -o --output -t --tool",
    (words) => !LEADING.includes(words.at(-1) ?? ""),
  );
  const explicit = parsed.words.includes("run") || parsed.words.includes("r");
  const last = parsed.words.at(-1);
  if (last === undefined || (!explicit && (parsed.words[0] === "tasks" || BUILT_IN.split(" ").includes(last))))
    return undefined;
  const cwd = movedTo(from, parsed.values("-C --cd"));
  if (parsed.has("-n --dry-run")) return runsNothing(cwd);
  const requests = splitRequests([LEADING.includes(last) ? "default" : last, ...parsed.rest]);
  const definitions = miseTasks(cwd, files);
  const plan = planOf([...requests.keys()], (name) => {
    if (name.includes("*")) {
      const matching = [...definitions.keys()].filter((candidate) => matchesWildcard(name, candidate));
      return matching.length > 0 ? matching.map((task) => ({ task })) : undefined;
    }
    const forwarded = requests.get(name) ?? [];
    const definition = definitions.get(name) ?? fileTask(name, cwd, files);
    return definition && stepsOf(definition, forwarded);
  });
  return taskOf([...requests.keys()], cwd, plan, [...requests.values()].flat());
};

/** The tasks of the settings files, by name and alias. The nearest file wins. */
export function miseTasks(cwd: string, files: ProjectFiles): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  for (const folder of foldersAbove(cwd)) {
    const tables = SETTINGS.map((name) => asObject(tomlOf(findIn(folder, [name], files)?.text).tasks));
    for (const [name, task] of tables.flatMap(Object.entries)) {
      for (const key of [name, ...stringsOf(valueAt(task, "alias"))]) {
        if (!definitions.has(key)) definitions.set(key, { folder, task });
      }
    }
  }
  return definitions;
}

/** A script in a task folder, with its settings in `#MISE` comments. */
export function fileTask(name: string, cwd: string, files: ProjectFiles): Definition | undefined {
  const path = name.replaceAll(":", "/");
  const names = TASK_FOLDERS.flatMap((folder) =>
    [path, `${path}.sh`, `${path}/_default`].map((file) => `${folder}/${file}`),
  );
  const found = findAbove(cwd, names, files);
  if (!found) return undefined;
  const comments = found.text.split("\n", 50).flatMap((line) => /^# ?\[?MISE\]? (.*)/.exec(line)?.[1] ?? []);
  return { folder: found.folder, task: { ...tomlOf(comments.join("\n")), file: found.path } };
}

/** `a x ::: b` runs `a` with the argument `x`, and `b`. */
function splitRequests(words: string[]): Map<string, string[]> {
  const groups: string[][] = [[]];
  for (const word of words) {
    if (word === ":::") groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return new Map(groups.map(([name = "", ...args]) => [name, withoutSeparator(args)]));
}

function stepsOf({ folder, task }: Definition, args: string[]): TaskStep[] {
  const fill = (text: string) => fillTemplate(text, (name) => (name === "config_root" ? folder : undefined));
  const cwd = movedTo(
    folder,
    stringsOf(valueAt(task, "dir")).map((dir) => fill(dir).text),
  );
  const file = asString(valueAt(task, "file"));
  const scripts = file
    ? [quoteWords([movedTo(folder, [file])])]
    : listOf(typeof task === "string" || Array.isArray(task) ? task : valueAt(task, "run"));
  const own = scripts.flatMap((script, at): TaskStep[] => {
    if (typeof script !== "string") return references(valueAt(script, "task") ?? valueAt(script, "tasks"));
    if (isForeignScript(script)) return ["unknown"];
    const { text, complete } = fill(script);
    const step = { command: at === scripts.length - 1 ? withArguments(text, args) : text, cwd };
    return complete ? [step] : [step, "unknown"];
  });
  return [...references(valueAt(task, "depends")), ...own, ...references(valueAt(task, "depends_post"))];
}

function references(value: unknown): TaskStep[] {
  return listOf(value).map((entry) => ({
    task: wordsOf(asString(entry) ?? asString(valueAt(entry, "task")) ?? "")[0] ?? "",
  }));
}
