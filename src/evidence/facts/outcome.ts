import type { Summary } from "../../model/check.ts";
import type { RunEntry, RunPart } from "../../model/ledger.ts";
import type { Reason } from "../../model/verdict.ts";

/** How a run ended. `says` completes a sentence that begins with its command. */
export type Outcome =
  | { state: "passed"; says: string; statusSeen: boolean }
  | { state: "unknown"; says: string }
  | { state: "bad"; reason: Reason; says: string };

export interface Attempt {
  entry: RunEntry;
  part: RunPart;
  kind: string;
  /** The part's status, after what the other parts' output shows. */
  status: RunPart["status"];
  summaries: Summary[];
  /** We know the tool, rather than only what its task is called. */
  known: boolean;
  /** The tool itself was called, not a script around it. */
  direct: boolean;
  silentOnSuccess: boolean;
  /** A failure of the whole would be this check's own. */
  answersForFailure: boolean;
  /** The script around it hides its status. */
  masked: boolean;
}

const COVERAGE = /coverage|threshold/i;

const bad = (reason: Reason, says: string): Outcome => ({ state: "bad", reason, says });
const unknown = (says: string): Outcome => ({ state: "unknown", says });

export function isFailure(outcome: Outcome): boolean {
  return outcome.state === "bad" && (outcome.reason === "failed_exit" || outcome.reason === "failed_output");
}

export function outcomeOf(attempt: Attempt): Outcome {
  const { entry, part, summaries } = attempt;
  const isConcluded = summaries.some(({ partial }) => !partial);
  switch (entry.state) {
    case "pending":
      return unknown("has no result in the record yet");
    case "unanswered":
      return bad("no_result", "was called, but the record holds no result for it");
    case "interrupted":
    case "timeout":
      // What ran earlier in the same line may have finished before the rest was stopped.
      if (isConcluded && entry.parts.findLast(({ invocation }) => invocation.role === "executes") !== part) break;
      return bad("failed_exit", entry.state === "timeout" ? "timed out" : "was interrupted");
  }
  if ((entry.state === "background" || part.invocation.background) && !isConcluded) {
    return bad("background_only", "went to the background, and its end was never seen");
  }
  return bySummaries(attempt) ?? byStatus(attempt) ?? byOutput(attempt);
}

function bySummaries(attempt: Attempt): Outcome | undefined {
  const { part, status, summaries, entry } = attempt;
  const statusSeen = status === "passed" && !attempt.masked;
  // Stray diagnostics in the log of a run that exited 0 are not its conclusion.
  const failed = summaries.findLast(({ outcome, partial }) => outcome === "failed" && !(partial && statusSeen));
  // Tests of a test tool print failing summaries of their own before the real one.
  const isNested = statusSeen && attempt.direct && summaries.at(-1)?.outcome === "passed";
  if (failed && !failed.failed && COVERAGE.test(failed.line)) return unknown("missed a coverage limit");
  if (failed && !isNested) {
    const exitShows = status === "failed" || (status === "suspect" && entry.state === "failed");
    return bad(exitShows ? "failed_exit" : "failed_output", `failed: ${cited(failed)}`);
  }
  const pending = summaries.findLast(({ outcome }) => outcome === "pending");
  // A watch prints its pending frames on the way to an end that the record may have cut.
  if (pending && statusSeen && /\bwatch\b/.test(part.invocation.text))
    return unknown("ended, but its last state is not in the record");
  if (pending) return bad("background_only", `had not finished: ${cited(pending)}`);
  const passed = summaries.findLast(({ outcome }) => outcome === "passed");
  if (passed === undefined) {
    const empty = summaries.findLast(({ outcome }) => outcome === "empty");
    const isPartOfMore = empty?.partial === true && part.view !== "whole";
    return empty && !isPartOfMore ? bad("empty_run", `ran nothing: ${cited(empty)}`) : undefined;
  }
  if (status === "failed" && attempt.answersForFailure) {
    return COVERAGE.test(part.tail) ? unknown("missed a coverage limit") : undefined;
  }
  if (passed.partial && !statusSeen && !failureWouldShow(part)) return unknown("showed only a part of its results");
  return { state: "passed", says: `passed: ${cited(passed)}`, statusSeen };
}

function byStatus({ entry, part, kind, status, known, masked, answersForFailure }: Attempt): Outcome | undefined {
  const exit = entry.exitCode && entry.state === "failed" ? ` with exit code ${entry.exitCode}` : "";
  if (status === "passed" && !masked) {
    if (kind === "ci") return unknown("ran, but its output does not show the state of CI");
    return known
      ? { state: "passed", says: "succeeded", statusSeen: true }
      : unknown("succeeded, but what it runs cannot be seen");
  }
  if (status !== "failed" && status !== "suspect") return undefined;
  if (!answersForFailure) return unknown("failed, but perhaps in another of its steps");
  if (status === "failed") return bad("failed_exit", `failed${exit}`);
  return part.lastSuspect
    ? bad("failed_exit", `failed or never ran: its command line ended${exit || " in failure"}`)
    : unknown("is one of several commands in a line that failed");
}

/** The status is hidden and no summary shows. */
function byOutput({ entry, part, kind, known, silentOnSuccess }: Attempt): Outcome {
  const { view, tone, tail, shared } = part;
  if (part.unrecorded || entry.state === "unknown") return unknown("ran, but the record does not show how it ended");
  const inconclusive = bad(
    "masked_inconclusive",
    "had its exit status hidden, and its output does not show how it ended",
  );
  const partly = unknown("showed only a part of its output");
  if (tone === "failure" && view !== "filtered" && (!shared || kind === "tests")) {
    return bad("masked_inconclusive", `had its exit status hidden, and its output ends: "${tail.split("\n").at(-1)}"`);
  }
  // A count of a checker's complaints, or a search of them, is a fair way to look for one's own.
  if (view === "counted") return /fail|error/i.test(entry.command) || kind !== "tests" ? partly : inconclusive;
  if (!failureWouldShow(part)) {
    const isSearch = view === "filtered" && kind !== "tests" && tail === "";
    return isSearch || tone === "success" || (!known && tail !== "") ? partly : inconclusive;
  }
  if (!known) return unknown("ran, but what it runs cannot be seen");
  if (tone === "failure") return unknown("ran among output that reports an error");
  const isSilent = tail === "" || (shared && view === "whole" && silentOnSuccess);
  const clean: Outcome = { state: "passed", says: "reported no error", statusSeen: false };
  if (kind !== "tests" && kind !== "ci")
    return isSilent || tone === "success" ? clean : unknown("had its exit status hidden, and printed no summary");
  if (isSilent && silentOnSuccess) return clean;
  return tone === "success" || view === "filtered" || kind === "ci" ? unknown("printed no summary") : inconclusive;
}

function failureWouldShow({ view, showsErrors }: RunPart): boolean {
  return view === "whole" || view === "tail" || (view === "filtered" && showsErrors === true);
}

function cited({ line }: Summary): string {
  return `"${line.replace(/^[= ]+|(?<![= ])[= ]+$/g, "")}"`;
}
