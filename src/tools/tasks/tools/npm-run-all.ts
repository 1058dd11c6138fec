import { matchesWildcard } from "../../../util/globs.ts";
import { asObject } from "../../../util/json.ts";
import { parseArguments, wordsOf } from "../arguments.ts";
import { nearestPackage, scriptCommands } from "../packages.ts";
import { planOf, type TaskRunner, taskOf } from "../task.ts";

/** Also `run-s` and `run-p`. */
export const npmRunAll: TaskRunner = (args, cwd, files) => {
  const requests = parseArguments(args, "--max-parallel --npm-path").words;
  if (requests.length === 0) return undefined;
  const owner = nearestPackage(cwd, files);
  const plan = planOf(requests, (request) => {
    const [pattern = "", ...others] = wordsOf(request);
    const forwarded = others.filter((word) => word !== "--" && !word.startsWith("{"));
    const names = Object.keys(asObject(owner?.manifest.scripts)).filter((name) => matchesScript(pattern, name));
    return owner && names.length > 0 ? names.flatMap((name) => scriptCommands(owner, name, forwarded)) : undefined;
  });
  const names = requests.map((request) => wordsOf(request)[0] ?? "");
  return taskOf(names, cwd, plan);
};

/** One `*` does not cross a colon. */
function matchesScript(pattern: string, name: string): boolean {
  return (
    matchesWildcard(pattern, name) && (pattern.includes("**") || pattern.split(":").length === name.split(":").length)
  );
}
