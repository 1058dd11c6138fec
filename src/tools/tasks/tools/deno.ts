import { asString } from "../../../util/json.ts";
import { movedTo, parseArguments, withArguments } from "../arguments.ts";
import { findAbove, jsonOf, stringsOf, valueAt } from "../lookup.ts";
import { nearestPackage, scriptCommands } from "../packages.ts";
import { planOf, type TaskRunner, taskOf, UNSEEN } from "../task.ts";

export const deno: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, "--cwd --config -c --filter -f", (words) => words.length > 1);
  const [command, name] = parsed.words;
  if (command !== "task" || name === undefined) return undefined;
  const cwd = movedTo(from, parsed.values("--cwd"));
  if (parsed.has("--filter -f --recursive -r"))
    return taskOf([name], cwd, UNSEEN, parsed.rest, parsed.values("--filter -f"));
  const found = findAbove(from, [...parsed.values("--config -c"), "deno.json", "deno.jsonc"], files);
  const tasks = jsonOf(found?.text).tasks;
  const plan = planOf([name], (task) => {
    const forwarded = task === name ? parsed.rest : [];
    const definition = valueAt(tasks, task);
    if (!found || definition === undefined) {
      const owner = nearestPackage(from, files);
      const commands = owner ? scriptCommands(owner, task, forwarded) : [];
      return commands.length > 0 ? commands : undefined;
    }
    const text = asString(definition) ?? asString(valueAt(definition, "command"));
    return [
      ...stringsOf(valueAt(definition, "dependencies")).map((dependency) => ({ task: dependency })),
      { command: text ? withArguments(text, forwarded) : "", cwd: parsed.has("--cwd") ? cwd : found.folder },
    ];
  });
  return taskOf([name], cwd, plan, parsed.rest);
};
