import type { Check, Summary } from "../../model/check.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";

/** How a run ended. `says` completes a sentence that begins with its command. */
export type Outcome = { says: string } & (
  | { state: "passed"; statusSeen: boolean }
  | { state: "failed"; shownBy: "status" | "output" }
  /**
   * `stopped`: interrupted or timed out. `running`: its end was never seen. `unanswered`: the record goes on without
   * its result. `hidden`: neither its status nor its conclusion reached the agent. `cut-short`: it succeeded in the
   * middle of its work. `unclear`: the agent may have seen an end that we cannot read.
   */
  | { state: "stopped" | "running" | "unanswered" | "empty" | "prints-only" | "hidden" | "cut-short" | "unclear" }
);

export interface Attempt {
  entry: RunEntry;
  part: RunPart;
  kind: string;
  /** The part's status, after what the other parts' output shows. */
  status: RunPart["status"];
  summaries: Summary[];
  /** We know the tool, rather than only what its task is called. */
  known: boolean;
  /** The project's own task, named for this kind. */
  named: boolean;
  /** The tool itself was called, not a script around it. */
  direct: boolean;
  silentOnSuccess: boolean;
  /** A failure of the whole would be this check's own. */
  answersForFailure: boolean;
  /** The script around it hides its status. */
  masked: boolean;
  checks: Pick<Check, "needsSummary" | "failuresFirst" | "mayBeOutdated" | "returnsEarly">[];
}

const COVERAGE = /coverage|threshold/i;

const unclear = (says: string): Outcome => ({ state: "unclear", says });
const failedBy = (shownBy: "status" | "output", says: string): Outcome => ({ state: "failed", shownBy, says });

export function outcomeOf(attempt: Attempt): Outcome {
  const { entry, part, summaries } = attempt;
  const isConcluded = summaries.some(({ partial }) => !partial);
  switch (entry.state) {
    case "pending":
      return unclear("has no result in the record yet");
    case "unanswered":
      return { state: "unanswered", says: "was called, but the record holds no result for it" };
    case "interrupted":
    case "timeout": {
      // What ran earlier in the same line may have finished before the rest was stopped.
      const isLast = entry.parts.findLast(({ invocation }) => invocation.role === "executes") === part;
      if (isLast && !isConcluded)
        return { state: "stopped", says: entry.state === "timeout" ? "timed out" : "was interrupted" };
      if (isLast && summaries.every(({ outcome }) => outcome !== "failed"))
        return unclear("printed its conclusion, but did not end by itself");
      if (!isConcluded) return unclear("is one of several commands in a line that was stopped");
    }
  }
  if ((entry.state === "background" || part.invocation.background) && !isConcluded)
    return { state: "running", says: "went to the background, and its end was never seen" };
  const outcome = bySummaries(attempt) ?? byStatus(attempt) ?? byOutput(attempt);
  return outcome.state === "passed" ? (doubtOf(attempt) ?? outcome) : outcome;
}

/** Why what looks like a pass of this tool is none. */
function doubtOf({ checks, part, summaries }: Attempt): Outcome | undefined {
  const every = (trait: keyof Attempt["checks"][number]) => checks.length > 0 && checks.every((check) => check[trait]);
  if (every("returnsEarly")) return unclear("returned before its work was done");
  if (every("mayBeOutdated")) return unclear("passed, but perhaps on earlier code");
  if (every("needsSummary") && summaries.length === 0) return unclear("succeeded, but does not show that anything ran");
  if (every("failuresFirst") && (part.view === "tail" || part.view === "filtered") && part.status !== "passed")
    return unclear("showed only the end of its results, and failures come first");
  if (summaries.at(-1)?.unfinished && part.view === "whole" && !part.clipped && !part.unrecorded)
    return { state: "cut-short", says: "exited 0 before it had finished its tests" };
  return undefined;
}

function bySummaries(attempt: Attempt): Outcome | undefined {
  const { part, status, summaries, entry } = attempt;
  const statusSeen = status === "passed" && !attempt.masked;
  const statusTells = statusSeen && !attempt.checks.some(({ needsSummary }) => needsSummary);
  // Stray diagnostics in the log of a run that exited 0 are not its conclusion.
  const failed = summaries.findLast(({ outcome, partial }) => outcome === "failed" && !(partial && statusTells));
  // Tests of a test tool print failing summaries of their own before the real one.
  const isNested = statusSeen && attempt.direct && summaries.at(-1)?.outcome === "passed";
  if (failed && !failed.failed && COVERAGE.test(failed.line)) return unclear("missed a coverage limit");
  if (failed && !isNested) {
    const exitShows = status === "failed" || (status === "suspect" && entry.state === "failed");
    return failedBy(exitShows ? "status" : "output", `failed: ${cited(failed)}`);
  }
  const pending = summaries.findLast(({ outcome }) => outcome === "pending");
  // A watch prints its pending frames on the way to an end that the record may have cut.
  if (pending && statusSeen && /\bwatch\b/.test(part.invocation.text))
    return unclear("ended, but its last state is not in the record");
  if (pending) return { state: "running", says: `had not finished: ${cited(pending)}` };
  const passed = summaries.findLast(({ outcome }) => outcome === "passed");
  if (passed === undefined) {
    const empty = summaries.findLast(({ outcome }) => outcome === "empty");
    if (empty === undefined) return undefined;
    const isPartOfMore = part.clipped || (empty.partial === true && part.view !== "whole");
    return isPartOfMore ? undefined : { state: "empty", says: `ran nothing: ${cited(empty)}` };
  }
  if (status === "failed" && attempt.answersForFailure)
    return COVERAGE.test(part.tail) ? unclear("missed a coverage limit") : undefined;
  if (passed.partial && !statusSeen && !failureWouldShow(part)) return unclear("showed only a part of its results");
  return { state: "passed", says: `passed: ${cited(passed)}`, statusSeen };
}

function byStatus(attempt: Attempt): Outcome | undefined {
  const { entry, part, kind, status, known, named, masked, answersForFailure } = attempt;
  const exit = entry.exitCode && entry.state === "failed" ? ` with exit code ${entry.exitCode}` : "";
  if (status === "passed" && !masked) {
    if (kind === "ci") return unclear("ran, but its output does not show the state of CI");
    if (part.ending === "refusal" && kind === "deploy" && !part.shared)
      return failedBy("output", `exited 0, but its output ends: ${lastLine(part)}`);
    if (part.ending === "crash") return unclear(`exited 0, but its output ends: ${lastLine(part)}`);
    const isPlain = known || (named && kind !== "deploy" && part.tone !== "failure");
    return isPlain
      ? { state: "passed", says: "succeeded", statusSeen: true }
      : unclear("succeeded, but what it runs cannot be seen");
  }
  if (status !== "failed" && status !== "suspect") return undefined;
  if (!answersForFailure) return unclear("failed, but perhaps in another of its steps");
  if (status === "failed") return failedBy("status", `failed${exit}`);
  return part.lastSuspect
    ? failedBy("status", `failed or never ran: its command line ended${exit || " in failure"}`)
    : unclear("is one of several commands in a line that failed");
}

/** The status is hidden and no summary shows. */
function byOutput({ entry, part, kind, known, silentOnSuccess }: Attempt): Outcome {
  const { view, tone, tail, shared } = part;
  const hidden: Outcome = {
    state: "hidden",
    says: "had its exit status hidden, and its output does not show how it ended",
  };
  if (entry.background && entry.state === "ok" && part.unrecorded) return hidden;
  if (part.unrecorded || part.clipped || entry.state === "unknown")
    return unclear("ran, but the record does not show how it ended");
  // Any line that reached the agent may have told it the end, in words that no reader of ours knows.
  const isUnseen = view === "none" || (view === "head" && kind === "tests" && known && tone === undefined);
  if (isUnseen) return hidden;
  if (!failureWouldShow(part)) return unclear("showed only a part of its output");
  if (tone === "failure") return unclear(`had its exit status hidden, and its output ends: ${lastLine(part)}`);
  if (!known) return unclear("ran, but what it runs cannot be seen");
  const isSilent = tail === "" || (shared && view === "whole" && silentOnSuccess);
  const isClean = kind === "tests" || kind === "ci" ? isSilent && silentOnSuccess : isSilent || tone === "success";
  return isClean
    ? { state: "passed", says: "reported no error", statusSeen: false }
    : unclear("had its exit status hidden, and printed no summary");
}

function failureWouldShow({ view, showsErrors }: RunPart): boolean {
  return view === "whole" || view === "tail" || (view === "filtered" && showsErrors === true);
}

function cited({ line }: Summary): string {
  return `"${line.replace(/^[= ]+|(?<![= ])[= ]+$/g, "")}"`;
}

function lastLine({ tail }: RunPart): string {
  return `"${tail.split("\n").at(-1)}"`;
}
