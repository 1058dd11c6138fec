import { matchesWildcard } from "../../../util/globs.ts";
import { asObject } from "../../../util/json.ts";
import { parseArguments, wordsOf } from "../arguments.ts";
import { nearestPackage } from "../packages.ts";
import { planOf, type TaskRunner, taskOf } from "../task.ts";

const VALUED =
  "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes -l --prefix-length -t " +
  "--timestamp-format --name-separator --hide --restart-tries --restart-after --kill-signal";

export const concurrently: TaskRunner = (args, cwd, files) => {
  const requests = parseArguments(args, VALUED).words;
  if (requests.length === 0) return undefined;
  const plan = planOf(requests, (request) => {
    const shortcut = shortcutOf(request);
    if (!shortcut) return [{ command: request, cwd }];
    const { manager, pattern, tail } = shortcut;
    const scripts = Object.keys(asObject(nearestPackage(cwd, files)?.manifest.scripts));
    const [wanted = "", unwanted] = pattern.split("(!");
    const matching = scripts.filter(
      (name) => matchesWildcard(wanted, name) && !(unwanted && name.includes(unwanted.slice(0, -1))),
    );
    const names = pattern.includes("*") ? matching : [pattern];
    return names.length === 0 ? undefined : names.map((name) => ({ command: `${manager} run ${name}${tail}`, cwd }));
  });
  const names = requests.flatMap((request) => shortcutOf(request)?.pattern ?? []);
  return taskOf(names, cwd, plan);
};

/** `npm:lint` is short for `npm run lint`. */
function shortcutOf(request: string): { manager: string; pattern: string; tail: string } | undefined {
  const word = wordsOf(request)[0] ?? "";
  const [, manager, pattern] = /^(npm|pnpm|yarn|bun):(.+)$/.exec(word) ?? [];
  return manager && pattern ? { manager, pattern, tail: request.trim().slice(word.length) } : undefined;
}
