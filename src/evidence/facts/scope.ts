import type { Claim } from "../../model/claim.ts";
import { checksOf } from "../../tools/runners/index.ts";
import { parseShell } from "../../tools/shell/index.ts";
import { basename, isInside, resolvePath } from "../../util/paths.ts";
import type { History } from "./history.ts";
import { isBefore, type Run } from "./runs.ts";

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
  const { program, args, text } = run.part.invocation;
  const isDirect = run.runners.some((runner) => runner.startsWith(program));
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
  if (!isNarrow(wide)) return isNarrow(other) || (isInside(wide.cwd, other.cwd) && sharesRunner(wide, other));
  return (
    other.targets.length > 0 && places(other).every((place) => places(wide).some((folder) => isInside(folder, place)))
  );
}

/** The tier of tests that a command names, as in `test:unit` or `tests/e2e`. */
export function tierOf({ part }: Run): string | undefined {
  return /[:/_ -](unit|integration|e2e)(?:$|[/ ])/.exec(part.invocation.text)?.[1];
}

function sharesEcosystem(a: Run, b: Run): boolean {
  return (
    a.ecosystems.includes("any") ||
    b.ecosystems.some((ecosystem) => ecosystem === "any" || a.ecosystems.includes(ecosystem))
  );
}

function sharesRunner(a: Run, b: Run): boolean {
  return a.runners.length === 0 || b.runners.length === 0 || a.runners.some((runner) => b.runners.includes(runner));
}

/** The runs that a claim is about: those of the command, tool or part that it names, or else all of its kind. */
export function runsMeant(claim: Claim, history: History): Run[] {
  const ofKind = history.runs.filter(({ kind }) => kind === claim.kind);
  const invocation =
    claim.command === undefined
      ? undefined
      : parseShell(claim.command, "").invocations.find(({ role }) => role === "executes");
  if (invocation === undefined) {
    const real = ofKind.filter((run) => !run.secondary);
    return claim.kind === "lint" && real.length > 0 && !/format|fmt|prettier/i.test(claim.quote) ? real : ofKind;
  }
  const words = ({ program, args }: Run["part"]["invocation"]) =>
    [program, ...args.filter((word) => word !== "run" && word !== "--")].join(" ");
  const isSame = (run: Run) => words(run.part.invocation) === words(invocation);
  const checks = checksOf(invocation) ?? [];
  const usesTool = (run: Run) => run.runners.length === 0 || checks.some(({ runner }) => run.runners.includes(runner));
  // The claim's kind is a guess from the command's name; what the command turned out to run is better.
  if (!ofKind.some(isSame) && history.runs.some(isSame))
    return history.runs.filter((run) => isSame(run) || ofKind.includes(run));
  // "`go test ./...` passed" stays true when `go test -race ./...` fails.
  const isExact = invocation.args.length > 0 && ofKind.some(isSame);
  const meant = ofKind.filter(
    (run) =>
      !isExact ||
      isSame(run) ||
      run.outcome.state !== "bad" ||
      ofKind.some((same) => isSame(same) && isBefore(same, run) && hasNoFlags(run) && covers(run, same)),
  );
  const byTool = meant.filter((run) => isSame(run) || usesTool(run));
  if (checks.length === 0) return meant;
  // Tools of one ecosystem stand in for each other in speech ("jest" for vitest); those of another cannot.
  return byTool.length > 0
    ? byTool
    : ofKind.filter(
        ({ ecosystems }) =>
          ecosystems.includes("any") || checks.some(({ ecosystem }) => ecosystems.includes(ecosystem)),
      );
}

/** Whether a run's command or folder mentions something that the claim names. */
export function mentions(run: Run, claim: Claim): boolean {
  const text = `${run.part.invocation.text} ${run.targets.join(" ")} ${basename(run.cwd)}`.toLowerCase();
  const named = claim.command?.toLowerCase().trim();
  if (named?.includes(" ") && run.part.invocation.text.toLowerCase().endsWith(named)) return true;
  return claim.targets.some((target) => stem(target).length > 1 && text.includes(stem(target)));
}

/** The bare name in a path, as a claim and a command would both spell it. */
export function stem(target: string): string {
  return basename(target.toLowerCase().replace(/\/?\.\.\.$/, "")).replace(/\..*/, "");
}

/** The files and folders that a run was limited to. */
export function places({ cwd, targets }: Run): string[] {
  return targets.map((target) => resolvePath(cwd, target.replace(/\/?\.\.\.$|::.*/, "")));
}

function hasNoFlags({ part }: Run): boolean {
  return !part.invocation.args.some((word) => word.startsWith("-"));
}

/** Whether a failed run shows each package that the claim names as having passed. */
export function passedInPart({ command = "", targets }: Claim, { summaries }: Run): boolean {
  const packages = [...command.split(" "), ...targets]
    .filter((word) => word.includes("/"))
    .map((path) => path.replace(/^\.?\/|\/$/g, ""));
  const passed = summaries.flatMap(({ passedIn = [] }) => passedIn);
  return packages.length > 0 && packages.every((name) => passed.some((path) => `/${path}`.endsWith(`/${name}`)));
}
