import type { Summary } from "../../model/check.ts";
import { isCheckKind } from "../../model/claim.ts";
import type { RunPart } from "../../model/ledger.ts";
import type { ResolvedPart } from "../../tools/resolve.ts";

/** What one part of a command line concluded. `logged` is what a later look at its output file showed. */
export function ownSummaries(resolved: ResolvedPart, parts: ResolvedPart[], logged: Summary[]): Summary[] {
  const { part, resolution } = resolved;
  const printed = printedBy(resolved, parts);
  const all = printed.some(({ partial }) => !partial) ? printed : [...printed, ...logged];
  const borrowed = resolution.checks.flatMap(({ kind, runner, implied }) =>
    implied || all.some((summary) => summary.kind === kind)
      ? []
      : all
          .filter(({ alsoFrom }) => alsoFrom?.includes(runner))
          .map((summary) => ({ ...summary, kind, runner }) as Summary),
  );
  const isExpected = ({ kind }: Summary) =>
    resolution.checks.some((check) => check.kind === kind) || resolution.named.includes(kind);
  const isLent = (summary: Summary) => borrowed.some(({ line }) => line === summary.line) && !isExpected(summary);
  return [...all.filter((summary) => !isLent(summary)), ...borrowed].filter((summary) =>
    summary.ambiguous
      ? isExpected(summary) && (part.status !== "passed" || resolution.checks.some(({ needsSummary }) => needsSummary))
      : summary.outcome !== "empty" || isExpected(summary),
  );
}

/** Output that several programs share is divided by what each of them could have printed. */
function printedBy(resolved: ResolvedPart, parts: ResolvedPart[]): Summary[] {
  const { part } = resolved;
  if (part.invocation.role === "inert") return [];
  const possible = part.summaries.filter((summary) => couldPrint(resolved, summary) > 0);
  if (!part.shared) return possible;
  return possible.filter((summary) => {
    const isSame = (other: Summary) => other.line === summary.line && other.runner === summary.runner;
    const rivals = parts.filter((other) => other.part.status !== "not_run" && other.part.summaries.some(isSame));
    const best = Math.max(...rivals.map((other) => couldPrint(other, summary)));
    const printers = rivals.filter((other) => couldPrint(other, summary) === best);
    const alike = part.summaries.filter(({ kind, runner }) => kind === summary.kind && runner === summary.runner);
    // As many summaries as runners: each printed one, in order.
    return printers.length === alike.length
      ? printers[alike.indexOf(summary)] === resolved
      : printers.includes(resolved);
  });
}

/** How well a part fits as the source of a summary; 0 when it cannot be. */
function couldPrint({ part, resolution }: ResolvedPart, summary: Summary): number {
  const { role, program, reads } = part.invocation;
  if (
    resolution.checks.some(
      ({ runner, kind }) => (runner === summary.runner && kind === summary.kind) || summary.alsoFrom?.includes(runner),
    )
  )
    return 5;
  if (resolution.checks.some(({ kind }) => kind === summary.kind) || resolution.named.includes(summary.kind)) return 4;
  if (role === "inert") return reads.length > 0 ? 3 : 0;
  // Commits and pushes run hooks. A fetched CI log or web page is only printed, not run.
  if (program === "git") return resolution.checks.length > 0 ? 2 : 0;
  if (["curl", "wget", "gh", "glab"].includes(program) || part.invocation.args.slice(0, 2).includes("logs")) return 0;

  return resolution.runsUnknown ||
    (isCheckKind(summary.kind) && resolution.checks.some(({ kind }) => isCheckKind(kind)))
    ? 1
    : 0;
}

/** In a failed `a && b && c`, a summary shows how far the line got. */
export function refinedStatus(index: number, parts: ResolvedPart[], summaries: Summary[][]): RunPart["status"] {
  const status = parts[index]?.part.status ?? "hidden";
  if (status !== "suspect") return status;
  const suspects = parts.flatMap(({ part }, other) => (part.status === "suspect" ? [other] : []));
  const distinct = (other: number) =>
    (summaries[other] ?? []).filter((summary) => !summaries[index]?.some(({ line }) => line === summary.line));
  if (suspects.some((other) => other > index && distinct(other).length > 0)) return "passed";
  const failedEarlier = suspects.some(
    (other) => other < index && distinct(other).some(({ outcome }) => outcome === "failed"),
  );
  return failedEarlier && summaries[index]?.length === 0 ? "not_run" : status;
}
