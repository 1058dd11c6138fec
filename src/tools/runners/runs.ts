import type { Summary } from "../../model/check.ts";
import type { LinePattern, LineReport, Mark, Reader } from "./reader.ts";

const LONGEST_QUOTE = 160;
const MAX_PACKAGES = 30;
export const MAX_NAMES = 20;

/** Groups one tool's lines into its runs: a command line may start the same tool more than once. */
export function splitRuns(marks: Mark[], { accumulates }: Reader): Mark[][] {
  let run: Mark[] = [];
  const runs = [run];
  const seen = new Set<string | LinePattern>();
  let concluded = false;
  for (const mark of marks) {
    const { role } = mark.rule;
    const subject = mark.subject ?? (role === "total" && !accumulates ? mark.rule : undefined);
    const repeats = subject !== undefined && seen.has(subject);
    if (role === "start" || repeats || (role === "progress" && concluded && !accumulates)) {
      // Details come before the line that sums them up, so they move with it.
      run = repeats ? run.splice(run.findLastIndex((earlier) => !isDetail(earlier)) + 1) : [];
      runs.push(run);
      seen.clear();
      concluded = false;
    }
    run.push(mark);
    if (subject !== undefined) seen.add(subject);
    concluded ||= role === "total";
  }
  return runs;
}

export function concludeRun(
  all: Mark[],
  { runner, kind, formatOnly, accumulates }: Reader & { runner: string },
): { at: number; summary: Summary } | undefined {
  const run = all.filter(({ rule }) => rule.role !== "note");
  const totals = run.filter(({ rule }) => rule.role === "total");
  const marks = totals.length > 0 ? totals : run;
  const counts = addCounts(marks);
  const outcome = overallOutcome(marks, counts);
  if (!outcome) return undefined;
  const agreeing = marks.filter((mark) => overallOutcome([mark], mark) === outcome);
  const telling = agreeing.findLast((mark) => mark.passed || mark.failed) ?? agreeing[0] ?? marks[0];
  if (!telling) return undefined;
  // The last target or package often has no tests, and `tail` shows no other.
  const mayBeLastOfMany = telling.lane !== "" || (accumulates && run[0]?.rule.role !== "start");
  const partial =
    totals.length === 0 ||
    (outcome !== "failed" && totals.every((mark) => mark.partial)) ||
    (outcome === "empty" && mayBeLastOfMany);
  const passedIn = run
    .flatMap((mark) => (outcome === "failed" && mark.outcome === "passed" ? (mark.subject ?? []) : []))
    .slice(0, MAX_PACKAGES);
  const unfinished = totals.length === 0 && !accumulates && run[0]?.rule.role === "start";
  const commits = distinct(marks.flatMap((mark) => mark.commits ?? []));
  return {
    at: marks.at(-1)?.at ?? telling.at,
    summary: {
      runner: telling.runner ?? runner,
      kind: telling.kind ?? kind,
      outcome,
      line: (telling.quote ?? telling.text).slice(0, LONGEST_QUOTE),
      ...counts,
      ...(partial && { partial }),
      ...(unfinished && { unfinished }),
      ...(outcome === "failed" && describeFailure(all, counts)),
      ...(commits.length > 0 && { commits }),
      ...(passedIn.length > 0 && { passedIn }),
      ...(formatOnly && { formatOnly }),
      ...(agreeing.length > 0 && agreeing.every((mark) => mark.ambiguous) && { ambiguous: true }),
      ...(telling.alsoFrom && { alsoFrom: telling.alsoFrom }),
    },
  };
}

function describeFailure(run: Mark[], { passed }: LineReport): Partial<Summary> {
  const failures = distinct(run.flatMap((mark) => mark.failures ?? []));
  const someRan = passed || run.some((mark) => mark.subject && mark.outcome !== "empty" && !mark.neverStarted);
  return {
    ...(failures.length > 0 && { failures }),
    ...(run.some((mark) => mark.stoppedEarly) && { stoppedEarly: true }),
    ...(!someRan && run.some((mark) => mark.neverStarted) && { neverStarted: true }),
  };
}

function distinct(names: string[]): string[] {
  return [...new Set(names)].slice(0, MAX_NAMES).map((name) => name.slice(0, LONGEST_QUOTE));
}

function isDetail(mark: Mark): boolean {
  if (mark.rule.role === "note") return true;
  return mark.rule.role === "progress" && mark.subject === undefined;
}

function addCounts(marks: Mark[]): Pick<Summary, "passed" | "failed" | "skipped" | "warnings"> {
  const counts: ReturnType<typeof addCounts> = {};
  for (const mark of marks) {
    for (const name of ["passed", "failed", "skipped", "warnings"] as const) {
      if (mark[name] !== undefined) counts[name] = (counts[name] ?? 0) + mark[name];
    }
  }
  return counts;
}

function overallOutcome(marks: Mark[], { passed, failed, skipped }: LineReport): Summary["outcome"] | undefined {
  const says = (outcome: Summary["outcome"]) => marks.some((mark) => mark.outcome === outcome);
  if (failed || says("failed")) return "failed";
  if (says("pending")) return "pending";
  if (passed !== undefined) return passed > 0 ? "passed" : "empty";
  if (says("passed")) return "passed";
  return skipped || says("empty") ? "empty" : undefined;
}
