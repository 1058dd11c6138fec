import type { ProjectFiles } from "../../../model/workspace.ts";
import { asString } from "../../../util/json.ts";
import { quoteWords } from "../../../util/words.ts";
import { afterFirstWord, movedTo, parseArguments, withArguments } from "../arguments.ts";
import { findAbove, listOf, stringsOf, tomlOf, valueAt } from "../lookup.ts";
import { planOf, type TaskRunner, type TaskStep, taskOf } from "../task.ts";

export const poe: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, "-C --directory --root -e --executor", afterFirstWord);
  const [name] = parsed.words;
  if (name === undefined || parsed.has("-d --dry-run -h --help")) return undefined;
  const cwd = movedTo(from, parsed.values("-C --directory --root"));
  const { folder, tasks } = tasksOf(cwd, ["poe", "tasks"], files);
  const stepsOf = (task: unknown, extra: string[]): TaskStep[] => {
    const sequence = Array.isArray(task)
      ? task
      : (valueAt(task, "sequence") ?? valueAt(task, "parallel") ?? valueAt(task, "ref"));
    const needs = stringsOf(valueAt(task, "deps")).map((need) => ({ task: need }));
    if (sequence === undefined) return [...needs, commandOf(task, extra, folder)];
    return [
      ...needs,
      ...listOf(sequence).flatMap((item) => (typeof item === "string" ? [{ task: item }] : stepsOf(item, []))),
    ];
  };
  const plan = planOf([name], (task) => stepsOf(valueAt(tasks, task), task === name ? parsed.rest : []));
  return taskOf([name], cwd, plan, parsed.rest);
};

/** `pdm run x` and `pdm x`, where the project has such a script. */
export const pdm: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, "-p --project --venv", (words) => words.at(-1) !== "run");
  const name = parsed.words.at(-1) ?? "";
  const cwd = movedTo(from, parsed.values("-p --project"));
  const { folder, tasks } = tasksOf(cwd, ["pdm", "scripts"], files);
  if (valueAt(tasks, name) === undefined) return undefined;
  const plan = planOf([name], (task) => {
    const definition = valueAt(tasks, task);
    const extra = task === name ? parsed.rest : [];
    const hook = (when: string): TaskStep[] => (valueAt(tasks, `${when}_${task}`) ? [{ task: `${when}_${task}` }] : []);
    const parts = stringsOf(valueAt(definition, "composite")).map((part) =>
      valueAt(tasks, part) ? { task: part } : commandOf(part, extra, folder),
    );
    return [...hook("pre"), ...(parts.length > 0 ? parts : [commandOf(definition, extra, folder)]), ...hook("post")];
  });
  return taskOf([name], cwd, plan, parsed.rest);
};

function tasksOf(cwd: string, table: string[], files: ProjectFiles): { folder: string; tasks: unknown } {
  const found = findAbove(cwd, ["pyproject.toml"], files);
  return { folder: found?.folder ?? cwd, tasks: valueAt(tomlOf(found?.text), "tool", ...table) };
}

function commandOf(task: unknown, args: string[], folder: string): TaskStep {
  const value = asString(task) ?? valueAt(task, "cmd") ?? valueAt(task, "shell");
  const text = Array.isArray(value) ? quoteWords(stringsOf(value)) : asString(value);
  if (text === undefined) return "unknown";
  const cwd = movedTo(folder, stringsOf(valueAt(task, "cwd") ?? valueAt(task, "working_dir")));
  const oneLine = valueAt(task, "shell") ? text : text.trim().replaceAll("\n", " ");
  const placed = oneLine.replace(/\{args(?::([^{}]*))?\}/, (_, usual = "") => quoteWords(args) || usual);
  return { command: placed === oneLine ? withArguments(oneLine, args) : placed, cwd };
}
