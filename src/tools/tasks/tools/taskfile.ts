import type { ProjectFiles } from "../../../model/workspace.ts";
import { asObject, asString, isObject } from "../../../util/json.ts";
import { dirname } from "../../../util/paths.ts";
import { quoteWords } from "../../../util/words.ts";
import { movedTo, parseArguments, splitAssignments } from "../arguments.ts";
import { type Found, fillTemplate, findAbove, findIn, listOf, stringsOf, valueAt, yamlOf } from "../lookup.ts";
import { ignoringFailure, planOf, runsNothing, type TaskRunner, type TaskStep, taskOf } from "../task.ts";

export const TASKFILES = ["Taskfile", "taskfile", "Taskfile.dist", "taskfile.dist"].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);

/** A task file, or one that it includes under a namespace. */
interface Taskfile {
  document: unknown;
  folder: string;
  cwd: string;
  prefix: string;
  variables: Record<string, unknown>;
}

export const task: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, "-d --dir -t --taskfile -o --output -C --concurrency");
  const cwd = movedTo(from, parsed.values("-d --dir"));
  if (parsed.has("-l --list -a --list-all -n --dry --summary --status --version --help -h --init"))
    return runsNothing(cwd);
  const { others, assigned } = splitAssignments(parsed.words);
  const names = others.length > 0 ? others : ["default"];
  const found = findAbove(cwd, parsed.has("-t --taskfile") ? parsed.values("-t --taskfile") : TASKFILES, files);
  const top = found && scopeOf(found, dirname(found.path), "", {});
  const given = {
    ...Object.fromEntries(assigned),
    CLI_ARGS: quoteWords(parsed.rest),
    ROOT_DIR: top?.folder,
    USER_WORKING_DIR: cwd,
  };
  const plan = planOf(names, (name) => top && stepsOf(name, top, given, files));
  return taskOf(names, cwd, plan, parsed.rest);
};

function scopeOf(found: Found, cwd: string, prefix: string, outer: Record<string, unknown>): Taskfile {
  const document = yamlOf(found.text);
  const folder = dirname(found.path);
  return { document, folder, cwd, prefix, variables: { ...outer, ...asObject(document.vars), TASKFILE_DIR: folder } };
}

function stepsOf(
  name: string,
  scope: Taskfile,
  given: Record<string, unknown>,
  files: ProjectFiles,
): TaskStep[] | undefined {
  const tasks = valueAt(scope.document, "tasks");
  const definition =
    valueAt(tasks, name) ??
    Object.values(asObject(tasks)).find((other) => stringsOf(valueAt(other, "aliases")).includes(name));
  if (definition === undefined) {
    const [namespace = "", ...inner] = name.split(":");
    const included = includedScope(namespace, scope, files);
    // A file may include itself, so each level must use up a part of the name.
    return included && name !== "default" ? stepsOf(inner.join(":") || "default", included, given, files) : undefined;
  }
  const variables = { ...scope.variables, ...given, ...asObject(valueAt(definition, "vars")) };
  const fill = (text: string) => fillTemplate(text, (expression) => variableOf(expression, variables));
  const cwd = movedTo(
    scope.cwd,
    stringsOf(valueAt(definition, "dir")).map((dir) => fill(dir).text),
  );
  const reference = (other: string): TaskStep => ({
    task: other.startsWith(":") ? other.slice(1) : `${scope.prefix}${other}`,
  });
  const needs = listOf(valueAt(definition, "deps")).map((need) =>
    reference(asString(need) ?? asString(valueAt(need, "task")) ?? ""),
  );
  const entries = listOf(isObject(definition) ? (definition.cmds ?? definition.cmd) : definition);
  const own = entries.flatMap((entry): TaskStep[] => {
    const other = asString(valueAt(entry, "task"));
    const source = asString(entry) ?? asString(valueAt(entry, "cmd") ?? valueAt(entry, "defer"));
    if (source === undefined) return [other ? reference(other) : "unknown"];
    const { text, complete } = fill(source);
    const lenient = [entry, definition].some((holder) => valueAt(holder, "ignore_error") === "true");
    const step = { command: lenient ? ignoringFailure(text.trim()) : text.trim(), cwd };
    return complete ? [step] : [step, "unknown"];
  });
  return needs.length + own.length > 0 ? [...needs, ...own] : undefined;
}

function includedScope(namespace: string, scope: Taskfile, files: ProjectFiles): Taskfile | undefined {
  const include = valueAt(scope.document, "includes", namespace);
  const path = asString(include) ?? asString(valueAt(include, "taskfile"));
  const found = path ? findIn(scope.folder, [path, ...TASKFILES.map((name) => `${path}/${name}`)], files) : undefined;
  const dir = asString(valueAt(include, "dir"));
  return (
    found &&
    scopeOf(found, dir ? movedTo(scope.folder, [dir]) : scope.cwd, `${scope.prefix}${namespace}:`, scope.variables)
  );
}

/** `.NAME`, or `.NAME | default "x"`. */
function variableOf(expression: string, variables: Record<string, unknown>): string | undefined {
  const [, name, usual] = /^\.(\w+)(?: ?\| ?default "([^"]*)")?$/.exec(expression) ?? [];
  const value = name ? valueAt(variables, name) : undefined;
  const script = asString(valueAt(value, "sh"));
  const text = script ? `$(${script})` : asString(value);
  return usual !== undefined && (!text || text.includes(`.${name}`)) ? usual : text;
}
