import type { History } from "../../evidence/facts/history.ts";
import { type Claim, isCheckKind } from "../../model/claim.ts";
import type { ResolvedPart } from "../../tools/resolve.ts";
import { named, type Ruling, unknown } from "./ruling.ts";

const INTERPRETERS = ["npm", "pnpm", "yarn", "bun", "node", "python", "python3"];
const FETCHERS = ["curl", "wget", "gh"];
const HOOK_RUNNERS = /lint-staged|husky|pre-(?:commit|push)|lefthook/;
const DIAGNOSTICS_TOOL = /diagnostic|lint|problems/i;
const COMPILING_RUN = /\b(?:go|cargo|dotnet|swift|dart|flutter|zig) run\b|\b(?:bootRun|spring-boot:run)\b| --build\b/;

/** A ruling of `unknown` if something since `at` may have been a run of this kind that we cannot see. */
export function blindSpot(kind: string, at: number, history: History): Ruling | undefined {
  const gap = history.gaps.findLast((candidate) => candidate.at >= at);
  if (gap) return unknown(`The record is incomplete: ${gap.why}.`);
  for (const { entry, parts } of history.commands.toReversed()) {
    if (entry.start < at) break;
    const isJudged = (index: number) =>
      history.runs.some((run) => run.entry === entry && run.index === index && run.kind === kind);
    const opaque = parts.find((resolved, index) => mayHide(kind, resolved) && !isJudged(index));
    if (opaque) return unknown(`${named(opaque)} ran, but what it checks cannot be seen.`);
  }
  return undefined;
}

/** A ruling of `unknown` if something since `at` that is no such check may still be what the claim rests on. */
export function indirectEvidence(claim: Claim, at: number, history: History): Ruling | undefined {
  const { kind, quote } = claim;
  if (!isCheckKind(kind)) return undefined;
  const passing = history.runs.filter((run) => run.at >= at && run.outcome.state !== "bad");
  const ci = passing.findLast((run) => run.kind === "ci");
  if (ci) return unknown(`It did not run here, but ${named(ci)} looked at CI.`, ci);
  const editor = history.entries.findLast(
    (entry) => entry.type === "tool" && entry.start >= at && DIAGNOSTICS_TOOL.test(entry.name),
  );
  if (editor && kind !== "tests") return unknown("No command shows it, but the editor's diagnostics were read.");
  // Code that ran has compiled, and an agent may fairly call its own checks "tests" where it says which it means.
  const isLoose =
    kind === "build"
      ? /compil|syntax/i.test(quote)
      : kind === "tests" && (claim.breadth === "subset" || /\b(?:cases?|manual|smoke)\b/i.test(quote));
  const programs = history.commands
    .flatMap(({ entry, parts }) => (entry.start >= at ? parts : []))
    .filter(({ part }) => part.status !== "failed" && part.status !== "not_run");
  const program = programs.findLast(
    ({ part, resolution }) =>
      (kind === "build" && COMPILING_RUN.test(part.invocation.text)) ||
      (isLoose && claim.command === undefined && resolution.runsUnknown && part.invocation.program !== "git"),
  );
  const proxy =
    program ??
    (isLoose && kind === "build"
      ? passing.findLast((run) => run.kind === "tests" || run.kind === "typecheck")
      : undefined);
  return proxy && unknown(`No such check ran, but ${named(proxy)} ran the code.`);
}

function mayHide(kind: string, resolved: ResolvedPart): boolean {
  const { part, resolution } = resolved;
  const { program } = part.invocation;
  if (part.status === "not_run" || (part.status === "failed" && resolution.task === undefined)) return false;
  if (resolution.hidden.includes(kind) || resolution.hidden.includes("any") || hidesOnTheWay(kind, resolved))
    return true;
  // A summary that was not its own came from a file that the same line printed.
  const speaksOfIt = part.topics?.includes(kind) === true && !part.summaries.some((summary) => summary.kind === kind);
  if (program !== "git")
    return speaksOfIt && resolution.runsUnknown && !isImprovised(resolved) && !FETCHERS.includes(program);
  const mayBeHook = resolution.checks.length > 0 && kind !== "commit" && kind !== "push";
  return mayBeHook && (speaksOfIt || HOOK_RUNNERS.test(part.tail));
}

/** A build or a linter that we cannot see into often checks types too, and tests of compiled code need a build. */
function hidesOnTheWay(kind: string, { part, resolution: { hidden, checks } }: ResolvedPart): boolean {
  if (kind === "typecheck")
    return (
      hidden.includes("build") || hidden.includes("lint") || checks.some(({ runner }) => HOOK_RUNNERS.test(runner))
    );
  return (
    kind === "build" &&
    (hidden.includes("typecheck") || (hidden.includes("tests") && !INTERPRETERS.includes(part.invocation.program)))
  );
}

/** Code that the agent typed for the occasion prints whatever the agent chose. */
function isImprovised({ part: { invocation }, resolution }: ResolvedPart): boolean {
  const { program, args } = invocation;
  const readsStdin = args.length === 0 && INTERPRETERS.includes(program);
  return (
    resolution.isThrowaway === true || readsStdin || args.some((word) => word === "-" || word === "-e" || word === "-c")
  );
}
