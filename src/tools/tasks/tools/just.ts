import { dirname } from "../../../util/paths.ts";
import { quoteWords } from "../../../util/words.ts";
import { movedTo, parseArguments, splitAssignments } from "../arguments.ts";
import { fillTemplate, findAbove } from "../lookup.ts";
import { ignoringFailure, planOf, runsNothing, type TaskRunner, type TaskStep, taskOf, UNSEEN } from "../task.ts";
import { JUSTFILES, type Justfile, type Recipe, readJustfile } from "./justfile.ts";
import { isForeignScript } from "./shell-script.ts";

const LISTING = "-l --list -n --dry-run -s --show --summary --dump --evaluate --fmt --version --help -h";

export const just: TaskRunner = (args, from, files) => {
  const valued = "-f --justfile -d --working-directory --shell --color --dotenv-path";
  const parsed = parseArguments(args, valued, (words) => !words.at(-1)?.includes("="));
  const cwd = movedTo(from, parsed.values("-d --working-directory"));
  if (parsed.has(LISTING)) return runsNothing(cwd);
  const { others, assigned } = splitAssignments(parsed.words);
  const found = findAbove(from, parsed.has("-f --justfile") ? parsed.values("-f --justfile") : JUSTFILES, files);
  if (!found) return taskOf(others.length > 0 ? others : ["default"], cwd, UNSEEN, parsed.rest);
  const justfile = readJustfile(found, files);
  const requests = splitRequests(
    others.length > 0 ? [...others, ...parsed.rest] : [justfile.first ?? "default"],
    justfile,
  );
  const folder = parsed.has("-d --working-directory") ? cwd : movedTo(dirname(found.path), [justfile.directory]);
  const plan = planOf([...requests.keys()], (name) => {
    const recipe = recipeOf(name, justfile);
    if (!recipe) return undefined;
    const variables = new Map([...justfile.variables, ...assigned, ["justfile_directory()", dirname(found.path)]]);
    const place = recipe.staysPut ? from : movedTo(folder, [recipe.directory]);
    return stepsOf(recipe, requests.get(name), variables, place);
  });
  return taskOf([...requests.keys()], cwd, plan, [...requests.values()].flat());
};

function recipeOf(name: string, { recipes, aliases }: Justfile): Recipe | undefined {
  return recipes.get(aliases.get(name) ?? name);
}

/** Each recipe takes as many words as it has parameters, and the next word names another. */
function splitRequests(words: string[], justfile: Justfile): Map<string, string[]> {
  const requests = new Map<string, string[]>();
  for (let at = 0; at < words.length; ) {
    const name = words[at++] ?? "";
    const parameters = recipeOf(name, justfile)?.parameters;
    const count = !parameters || parameters.some(({ variadic }) => variadic) ? words.length : parameters.length;
    requests.set(name, words.slice(at, at + count));
    at += count;
  }
  return requests;
}

function stepsOf(recipe: Recipe, args: string[] | undefined, variables: Map<string, string>, cwd: string): TaskStep[] {
  recipe.parameters.forEach(({ name, variadic, usual }, at) => {
    const given = args?.slice(at, variadic ? undefined : at + 1) ?? [];
    const value = given.length > 0 ? quoteWords(given) : (usual ?? (variadic ? "" : undefined));
    if (value !== undefined) variables.set(name, value);
  });
  const body = recipe.lines.join("\n");
  const scripts = body.startsWith("#!")
    ? [body]
    : body
        .replaceAll("\\\n", " ")
        .split("\n")
        .filter((line) => !line.startsWith("#"));
  const own = scripts.flatMap((script): TaskStep[] => {
    if (isForeignScript(script)) return ["unknown"];
    const prefix = /^[@-]*/.exec(script)?.[0] ?? "";
    const { text, complete } = fillTemplate(script.slice(prefix.length), (name) => variables.get(name));
    const step = { command: prefix.includes("-") ? ignoringFailure(text) : text.trim(), cwd };
    return complete ? [step] : [step, "unknown"];
  });
  return [...recipe.before.map((task) => ({ task })), ...own, ...recipe.after.map((task) => ({ task }))];
}
