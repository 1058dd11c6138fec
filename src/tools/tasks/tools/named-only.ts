import { commaSeparated, movedTo, parseArguments, splitAssignments } from "../arguments.ts";
import { runsNothing, type TaskRunner, taskOf, UNSEEN } from "../task.ts";

/** What these runners do is decided by code or by layered settings, so only the names and the output tell. */
export const tox: TaskRunner = (args, cwd) => {
  const parsed = parseArguments(args, "-e -m -f -c --conf --workdir --root -x --override");
  const listing = ["list", "l", "config", "c", "devenv", "d", "depends", "quickstart"].includes(parsed.words[0] ?? "");
  if (listing || parsed.has("-l -a --listenvs --showconfig --notest --version --help -h")) return runsNothing(cwd);
  const names = commaSeparated(parsed.values("-e -m -f"));
  return taskOf(names.length > 0 ? names : ["all"], cwd, UNSEEN, parsed.rest);
};

export const nox: TaskRunner = (args, cwd) => {
  const parsed = parseArguments(args, "-s -e --session --sessions -t --tags -k -p --python -f --noxfile -db");
  if (parsed.has("-l --list --list-sessions --install-only --version --help -h")) return runsNothing(cwd);
  const names = [...parsed.values("-s -e --session --sessions -t --tags -k"), ...parsed.words];
  return taskOf(names.length > 0 ? names : ["all"], cwd, UNSEEN, parsed.rest);
};

export const rake: TaskRunner = (args, from) => {
  const parsed = parseArguments(args, "-C --directory -f --rakefile -I -r");
  const cwd = movedTo(from, parsed.values("-C --directory"));
  if (parsed.has("-T --tasks -D -P -n --dry-run --version --help -h")) return runsNothing(cwd);
  const { others, assigned } = splitAssignments(parsed.words);
  const chosen = assigned.get("TEST") ?? assigned.get("SPEC");
  const names = others.map((name) => name.split("[", 1)[0] ?? name);
  return taskOf(names.length > 0 ? names : ["default"], cwd, UNSEEN, chosen ? [chosen] : []);
};
