import type { Command, History } from "./history.ts";
import { named, type Ruling, unknown } from "./ruling.ts";

/** A ruling of `unknown` if something since `at` may have been a run of this kind that we cannot see. */
export function blindSpot(kind: string, at: number, history: History): Ruling | undefined {
  const gap = history.gaps.findLast((candidate) => candidate.at >= at);
  if (gap) return unknown(`The record is incomplete: ${gap.why}.`);
  for (const { entry, parts } of history.commands.toReversed()) {
    if (entry.start < at) break;
    const opaque = parts.find(
      (resolved, index) =>
        mayHide(kind, resolved) &&
        !history.runs.some((run) => run.entry === entry && run.index === index && run.kind === kind),
    );
    if (opaque) return unknown(`${named(opaque)} ran, but what it checks cannot be seen.`);
  }
  return undefined;
}

function mayHide(kind: string, { part, resolution }: Command["parts"][number]): boolean {
  if (part.status === "not_run" || (part.status === "failed" && resolution.task === undefined)) return false;
  if (resolution.hidden.includes(kind) || resolution.hidden.includes("any")) return true;
  // A build or a linter that we cannot see into often checks types on the way, and tests need a build.
  const near = kind === "typecheck" ? ["build", "lint"] : kind === "build" ? ["typecheck", "tests"] : [];
  if (
    near.some(
      (other) =>
        resolution.hidden.includes(other) &&
        (other !== "tests" || (resolution.task?.commands === undefined && !isScriptLauncher(part.invocation.program))),
    )
  )
    return true;
  const { program, args } = part.invocation;
  // A summary that was not its own came from a file that the same line printed.
  const speaksOfIt = part.topics?.includes(kind) === true && !part.summaries.some((summary) => summary.kind === kind);
  // Git hooks print, and we cannot tell what they ran.
  if (program === "git")
    return (
      resolution.checks.length > 0 &&
      kind !== "commit" &&
      kind !== "push" &&
      (speaksOfIt || /lint-staged|husky|pre-(?:commit|push)|lefthook/.test(part.tail))
    );
  const isTypedIn =
    args.some((word) => word === "-" || word === "-e" || word === "-c") ||
    (args.length === 0 && isScriptLauncher(program));
  return (
    speaksOfIt &&
    resolution.runsUnknown &&
    !resolution.isThrowaway &&
    !isTypedIn &&
    !["curl", "wget", "gh"].includes(program)
  );
}

function isScriptLauncher(program: string): boolean {
  return ["npm", "pnpm", "yarn", "bun", "node", "python", "python3"].includes(program);
}
