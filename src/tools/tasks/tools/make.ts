import { matchesWildcard } from "../../../util/globs.ts";
import { resolvePath } from "../../../util/paths.ts";
import { movedTo, parseArguments, splitAssignments } from "../arguments.ts";
import { findIn } from "../lookup.ts";
import { ignoringFailure, planOf, runsNothing, type TaskRunner, type TaskStep, taskOf, UNSEEN } from "../task.ts";
import { expand, UNKNOWN } from "./make-variables.ts";
import { MAKEFILES, type Makefile, type MakeRule, readMakefile } from "./makefile.ts";

const FILE = "-f --file --makefile";
const DRY = "-n --dry-run --just-print --recon -q --question -t --touch -v --version -h --help";

export const make: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, `-C --directory ${FILE} -I -o -W`);
  const cwd = movedTo(from, parsed.values("-C --directory"));
  if (parsed.has(DRY)) return runsNothing(cwd);
  const { others, assigned } = splitAssignments(parsed.words);
  // A number or a substitution here is the value of `-j`.
  const goals = others.filter((word) => !/^(?:\d+$|[$`])/.test(word));
  const forwarded = [...assigned].map(([name, value]) => `${name}=${value}`);
  const found = findIn(cwd, parsed.has(FILE) ? parsed.values(FILE) : MAKEFILES, files);
  if (!found) return taskOf(goals.length > 0 ? goals : ["all"], cwd, UNSEEN, forwarded);
  const makefile = readMakefile(found.text, cwd, assigned, files);
  const names = goals.length > 0 ? goals : [expand("$(.DEFAULT_GOAL)", makefile) || makefile.first || "all"];
  const lenient = parsed.has("-i --ignore-errors");
  const plan = planOf(names, (target): TaskStep[] | undefined => {
    const match = ruleFor(target, makefile);
    if (!match) return !names.includes(target) && files.exists(resolvePath(cwd, target)) ? [] : undefined;
    const commands = commandsOf(target, match, makefile, lenient);
    const unsure = !makefile.complete || commands.some((command) => command.includes(UNKNOWN));
    return [
      ...match.prerequisites.map((task) => ({ task })),
      ...commands.map((command) => ({ command, cwd })),
      ...(unsure ? (["unknown"] as const) : []),
    ];
  });
  return taskOf(names, cwd, plan.commands?.length ? plan : UNSEEN, forwarded);
};

function ruleFor(target: string, { rules }: Makefile): (MakeRule & { stem: string }) | undefined {
  const exact = rules.get(target);
  if (exact) return { ...exact, stem: "" };
  for (const [pattern, rule] of rules) {
    const at = pattern.indexOf("%");
    if (at < 0 || pattern === "%" || !matchesWildcard(pattern.replace("%", "*"), target)) continue;
    const stem = target.slice(at, target.length - (pattern.length - at - 1));
    return {
      recipe: rule.recipe,
      prerequisites: rule.prerequisites.map((name) => name.replace("%", () => stem)),
      stem,
    };
  }
  return undefined;
}

function commandsOf(target: string, rule: MakeRule & { stem: string }, makefile: Makefile, lenient: boolean): string[] {
  const automatic = {
    "@": target,
    "*": rule.stem,
    "<": rule.prerequisites[0] ?? "",
    "^": rule.prerequisites.join(" "),
  };
  const locals = new Map(Object.entries(automatic).map(([name, value]) => [name, value.replaceAll("$", "$$$$")]));
  const commands = rule.recipe
    .flatMap((line) => expand(line, makefile, locals).split("\n"))
    .map((line) => {
      const prefix = /^[\s@+-]*/.exec(line)?.[0] ?? "";
      return { text: line.slice(prefix.length).trimEnd(), ignored: lenient || prefix.includes("-") };
    })
    .filter(({ text }) => text !== "" && !text.startsWith("#"))
    .map(({ text, ignored }) => (ignored ? ignoringFailure(text) : text));
  return makefile.rules.has(".ONESHELL") ? [commands.join("\n")] : commands;
}
