import type { Ecosystem, Summary } from "../../model/check.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";
import type { Resolution, ResolvedCheck, ResolvedPart } from "../../tools/resolve.ts";
import { resolvePath } from "../../util/paths.ts";
import { ownSummaries, refinedStatus } from "./attribution.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";

/** A place in the session: an entry's start, then the position within its command line. */
export interface Point {
  at: number;
  index: number;
}

/** One attempt to show one kind of thing. */
export interface Run extends Point {
  kind: string;
  entry: RunEntry;
  part: RunPart;
  outcome: Outcome;
  summaries: Summary[];
  runners: string[];
  ecosystems: Ecosystem[];
  cwd: string;
  /** Files, folders or packages that it was limited to. */
  targets: string[];
  filtered: boolean;
  /** A by-product of another kind of check, or a format check. */
  secondary: boolean;
  hooksBypassed: boolean;
  /** It is a task or a script, not the tool itself. */
  isTask: boolean;
  /** Only its output says that it is of this kind. */
  byOutputAlone: boolean;
}

export function isBefore(a: Point, b: Point): boolean {
  return a.at < b.at || (a.at === b.at && a.index < b.index);
}

export function byPoint(a: Point, b: Point): number {
  return a.at - b.at || a.index - b.index;
}

/** The runs in one command line. `logged` gives summaries from a later look at the file that a part's output went to. */
export function runsIn(entry: RunEntry, parts: ResolvedPart[], logged: (part: RunPart) => Summary[]): Run[] {
  const summaries = parts.map((resolved) => ownSummaries(resolved, parts, logged(resolved.part)));
  return parts.flatMap(({ part, resolution }, index) => {
    const status = refinedStatus(index, parts, summaries);
    if (status === "not_run" || (part.invocation.role === "inert" && resolution.checks.length === 0)) return [];
    const own = summaries[index] ?? [];
    const kinds = new Set<string>([
      ...resolution.checks.map(({ kind }) => kind),
      ...resolution.named,
      ...own.map(({ kind }) => kind),
    ]);
    return [...kinds].flatMap((kind): Run[] => {
      const checks = resolution.checks.filter((check) => check.kind === kind);
      const shown = own.filter((summary) => summary.kind === kind);
      const outcome = judgeAttempt({ entry, part, resolution, kind, status, checks, own });
      if (outcome === undefined) return [];
      // What a project's own script or hook limits a tool to is the project's whole check.
      const isAsDefined = resolution.task?.args.length === 0 || part.invocation.program === "git";
      const isWide = isAsDefined || checks.some(({ targets, filtered }) => targets.length === 0 && !filtered);
      const forwarded =
        checks.length === 0 || (isWide && !resolution.task?.commands) ? (resolution.task?.args ?? []) : [];
      return [
        {
          at: entry.start,
          index,
          kind,
          entry,
          part,
          outcome,
          summaries: shown,
          runners: [...checks, ...shown].map(({ runner }) => runner),
          ecosystems:
            checks.length > 0
              ? checks.map(({ ecosystem }) => ecosystem)
              : [ecosystemOfLauncher(part.invocation.program)],
          // A workspace filter is a target, given from where the command was typed.
          cwd: selectedPackages(resolution).length
            ? part.invocation.cwd
            : (resolution.task?.cwd ?? checks[0]?.cwd ?? part.invocation.cwd),
          targets: [
            ...selectedPackages(resolution),
            ...(isWide ? [] : checks.flatMap((check) => targetsOf(check, resolution))),
            ...forwarded.filter((word) => /^[^-].*[./]/.test(word)),
          ],
          byOutputAlone: checks.length === 0 && !resolution.named.includes(kind),
          isTask: resolution.task !== undefined,
          hooksBypassed: checks.some(({ hooksBypassed }) => hooksBypassed),
          filtered: !isWide && checks.some(({ filtered }) => filtered),
          secondary:
            checks.length > 0
              ? checks.every(({ implied, formatOnly }) => implied || formatOnly)
              : shown.length > 0 && shown.every(({ formatOnly }) => formatOnly),
        },
      ];
    });
  });
}

/** The runs of a command that a claim names, as runs of the claim's kind, whether or not we know the command. */
export function runsNamed(
  kind: string,
  isNamed: (invocation: RunPart["invocation"]) => boolean,
  { commands }: { commands: { entry: RunEntry; parts: ResolvedPart[] }[] },
): Run[] {
  return commands.flatMap(({ entry, parts }) => {
    if (!parts.some(({ part }) => isNamed(part.invocation))) return [];
    const renamed = parts.map(({ part, resolution }) => ({
      part,
      resolution: isNamed(part.invocation) ? { ...resolution, named: [kind] } : resolution,
    }));
    return runsIn(entry, renamed, () => []).filter((run) => run.kind === kind && isNamed(run.part.invocation));
  });
}

interface Candidate extends ResolvedPart {
  entry: RunEntry;
  kind: string;
  status: RunPart["status"];
  checks: ResolvedCheck[];
  /** The part's summaries of every kind. */
  own: Summary[];
}

function judgeAttempt({ entry, part, resolution, kind, status, checks, own }: Candidate): Outcome | undefined {
  const summaries = own.filter((summary) => summary.kind === kind);
  if (resolution.printsOnly) return { state: "prints-only", says: "only prints; it runs no check" };
  if (checks.length > 0 && checks.every(({ hasNoInputs }) => hasNoInputs))
    return {
      state: "empty",
      says: "checks no file: its tsconfig only refers to others, and it was run without --build",
    };
  // A project may call its type check "lint", so a named task counts as long as it checks something.
  if (resolution.checks.length === 0 && summaries.length === 0 && !resolution.runsUnknown) return undefined;
  const isImplied = checks.length > 0 && checks.every(({ implied }) => implied);
  if (isImplied && summaries.length === 0) {
    const reached = own.some(({ outcome, passed }) => outcome === "passed" || (passed ?? 0) > 0);
    if (reached) return { state: "passed", says: "got past it", statusSeen: status === "passed" };
  }
  const printedFindings =
    resolution.programs === 1 &&
    checks.some(({ failsByPrinting }) => failsByPrinting) &&
    part.tail !== "" &&
    !part.shared;
  if (printedFindings) return { state: "failed", shownBy: "output", says: `listed files: "${part.tail}"` };
  const outcome = outcomeOf({
    entry,
    part,
    kind,
    status,
    summaries,
    known: checks.length > 0 || !resolution.runsUnknown,
    named: resolution.named.includes(kind),
    direct: resolution.task === undefined && checks.length > 0 && part.invocation.program !== "git",
    silentOnSuccess: checks.length > 0 && checks.every(({ silentOnSuccess }) => silentOnSuccess),
    answersForFailure: !isImplied && answersForFailure(kind, resolution, own),
    checks,
    masked: checks.length > 0 && checks.every(({ masked }) => masked),
  });
  // A tool that was asked only to test, and says that it failed to build, has no passing test to show.
  const isOnlyTest = kind === "tests" && resolution.programs === 1 && part.invocation.args.includes("test");
  const failedBuild = own.find((one) => one.kind === "build" && one.outcome === "failed" && !one.partial);
  if (isOnlyTest && failedBuild && outcome.state === "unclear" && summaries.length === 0 && !part.shared)
    return { state: "failed", shownBy: "output", says: `failed: "${failedBuild.line}"` };
  return isImplied && summaries.length === 0 && outcome.state !== "passed" && outcome.state !== "unclear"
    ? undefined
    : outcome;
}

/** Whether the failure of a whole invocation is this kind's. A script of several steps may have failed in another. */
function answersForFailure(kind: string, { checks, named, programs }: Resolution, summaries: Summary[]): boolean {
  if (kind === "commit" || kind === "push") return programs === 1 || checks[0]?.kind === kind;
  if (summaries.some((summary) => summary.kind !== kind && summary.outcome === "failed"))
    return programs === 1 && kind !== "lint" && !summaries.some((summary) => summary.kind === kind);
  const hasPassed = summaries.some((summary) => summary.kind === kind && summary.outcome === "passed");
  if (programs > 1) return named.includes(kind) && !hasPassed;
  return !hasPassed || (checks.length > 0 && checks.every((check) => check.kind === kind || check.implied));
}

/** By their folders, where the project's files show them. */
function selectedPackages({ task }: Resolution): string[] {
  return task === undefined || task.everyPackage ? [] : (task.folders ?? task.packages);
}

/** A tool that a workspace filter starts takes its targets from its package's folder. */
function targetsOf({ targets, cwd }: ResolvedCheck, { task }: Resolution): string[] {
  return task?.folders && !task.everyPackage ? targets.map((target) => resolvePath(cwd, target)) : targets;
}

function ecosystemOfLauncher(program: string): Ecosystem {
  if (["npm", "pnpm", "yarn", "bun", "node", "turbo", "nx", "deno"].includes(program)) return "javascript";
  return ["tox", "nox", "python", "python3", "poe"].includes(program) ? "python" : "any";
}
