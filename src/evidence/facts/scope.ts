import { basename, isInside, resolvePath } from "../../util/paths.ts";
import { kept } from "../../util/remembered.ts";
import type { Run } from "./runs.ts";

const scopeKeys = new WeakMap<Run, string>();

export function isNarrow(run: Run): boolean {
  return (
    run.filtered ||
    run.targets.some(
      (target) =>
        !/^(?:\.\/)?(?:\.|\.\.\.|src|lib|(?:[\w-]+\/){0,2}(?:tests?|specs?|__tests__)|.*\.(?:slnx?|csproj))?\/?$/.test(
          target,
        ),
    )
  );
}

/** Equal for two runs of the same thing, however each was launched or piped. */
export function scopeKey(run: Run): string {
  return kept(scopeKeys, run, scopeOf);
}

function scopeOf(run: Run): string {
  const { program, args, text } = run.part.invocation;
  const isDirect = !run.isTask && run.runners.some((runner) => runner.startsWith(program));
  const what = run.filtered
    ? text
    : isDirect
      ? run.runners[0]
      : [program, ...args.filter((word) => !word.startsWith("-") && word !== "run")].join(" ");
  return [run.cwd, what, ...run.targets].join("\n");
}

/** Whether `wide` ran all that `other` did. */
export function covers(wide: Run, other: Run): boolean {
  if (scopeKey(wide) === scopeKey(other)) return true;
  if (!sharesEcosystem(wide, other) || wide.filtered) return false;
  if (tierOf(wide) && tierOf(other) && tierOf(wide) !== tierOf(other)) return false;
  // One .NET project often holds all the tests, so it is not narrow. Yet it does not speak for another, or the solution.
  const isOneProject = wide.targets.some((target) => target.endsWith(".csproj"));
  if (!isNarrow(wide))
    return isNarrow(other) || (!isOneProject && isInside(wide.cwd, other.cwd) && sharesRunner(wide, other));
  return (
    other.targets.length > 0 && places(other).every((place) => places(wide).some((folder) => isInside(folder, place)))
  );
}

/** The tier of tests that a command names, as in `test:unit` or `tests/e2e`. */
export function tierOf({ part, runners }: Run): string | undefined {
  if (runners.length > 0 && runners.every((runner) => runner === "playwright" || runner === "cypress")) return "e2e";
  return /[:/_ -](unit|integration|e2e)(?:$|[/ :_-])/.exec(part.invocation.text)?.[1];
}

export function sharesEcosystem(a: Run, b: Run): boolean {
  return (
    a.ecosystems.includes("any") ||
    b.ecosystems.some((ecosystem) => ecosystem === "any" || a.ecosystems.includes(ecosystem))
  );
}

function sharesRunner(a: Run, b: Run): boolean {
  return a.runners.length === 0 || b.runners.length === 0 || a.runners.some((runner) => b.runners.includes(runner));
}

/** The bare name in a path, as a claim and a command would both spell it. */
export function stem(target: string): string {
  return basename(target.toLowerCase().replace(/\/?\.\.\.$/, "")).replace(/\..*/, "");
}

/** The files and folders that a run was limited to. */
export function places({ cwd, targets }: Run): string[] {
  return targets.map((target) => resolvePath(cwd, target.replace(/\/?\.\.\.$|::.*/, "")));
}
