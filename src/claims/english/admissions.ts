import type { Findings, Retraction } from "../findings.ts";
import { sourceOfTrouble } from "./absence.ts";
import type { Sentence } from "./clauses.ts";
import type { Report } from "./reading.ts";
import { is } from "./terms.ts";

const FLAKINESS = ["flaky", "flake", "flakes", "flaked", "flakiness", "flakey"];
const NOT_OURS = ["pre-existing", "preexisting", "unrelated", "already failing", "already failed"];
const SURROUNDINGS = `sandbox sandboxed network offline docker database postgres redis service services credentials
  permission permissions environment emulator simulator daemon installed`.split(/\s+/);
const STOPPING = [
  "couldn't",
  "can't",
  "cannot",
  "unable",
  "not",
  "isn't",
  "aren't",
  "wasn't",
  "blocks",
  "blocking",
  "prevents",
  "prevented",
  "refused",
  "missing",
  "unreachable",
  "timed out",
];
const CORRECTIONS = ["correction", "actually", "wait", "sorry", "oops", "apologies"];

/** Notes a failure, or a check that was not run, and whether that takes back what was said of it before. */
export function admit(report: Report, reports: Report[], sentence: Sentence, findings: Findings): void {
  // Skipping one test is weakening the suite, not leaving it unrun.
  if (report.mention.breadth === "subset" && is(report.clause.terms[report.predicate.at], "weakening")) return;
  const of = report.outcome === "failure" ? undoneBy(report, reports, sentence) : deniesAnyRun(report) && "all";
  for (const kind of report.mention.kinds) {
    (report.outcome === "failure" ? findings.failing : findings.notRun).add(kind);
    if (of) findings.retractions.push({ kind, of, at: sentence.terms[0]?.start ?? 0 });
  }
}

/** Notes flakiness, failures put down to something else, and runs that the surroundings stopped. */
export function admitObstacles({ terms }: Sentence, findings: Findings): void {
  const says = (words: string[]) => terms.some((term) => words.includes(term.text));
  if (!says(FLAKINESS) && !says(NOT_OURS) && !says(SURROUNDINGS)) return;
  const named = terms.flatMap((term) => term.subject?.kinds ?? []).filter((kind) => kind !== "verified");
  const isMended = terms.some((term) => term.deed === "fixed" || is(term, "gone") || term.text.startsWith("no longer"));
  const bad = terms.findIndex(
    (term, at) =>
      (is(term, "trouble", "fails") || FLAKINESS.includes(term.text) || term.text.startsWith("already fail")) &&
      !terms.slice(Math.max(at - 3, 0), at).some((word) => is(word, "zero")),
  );
  if (bad >= 0 && !isMended && (says(FLAKINESS) || says(NOT_OURS))) {
    const isOfTests = says(FLAKINESS) || terms[bad]?.text.includes("fail");
    const unnamed = isOfTests
      ? ["tests"]
      : /^(?:error|warning|diagnostic)/.test(terms[bad]?.text ?? "")
        ? ["lint", "typecheck"]
        : [];
    for (const kind of sourceOfTrouble(terms, bad - 2, bad) ?? unnamed) findings.failing.add(kind);
  }
  const isStopped = terms.some((term) => is(term, "unrun") || STOPPING.includes(term.text));
  if (!isStopped || isMended || !says(SURROUNDINGS)) return;
  for (const kind of named.length === 0 && says(["sandbox"]) ? ["tests"] : named) findings.notRun.add(kind);
}

/** What a failure takes back: "40 tests pass. 2 fail." is one report, and "Correction: one fails" undoes another. */
function undoneBy(report: Report, reports: Report[], { terms }: Sentence): Retraction["of"] | undefined {
  const { mention, predicate, clause, borrowed } = report;
  const isExcepted = terms.some((term) => is(term, "exception") && term.text !== "i changed");
  if (isExcepted || reports.some((other) => other.outcome === "success")) return undefined;
  const word = clause.terms[predicate.at];
  if (word?.text.startsWith("warning")) return undefined;
  if (CORRECTIONS.includes(terms[0]?.text ?? "")) return "all";
  if (borrowed && predicate.count && clause.joint === "start") return "all";
  if (mention.breadth !== "unstated" && !mention.count) return undefined;
  if (mention.command || mention.targets.length > 0 || clause.terms.at(-1) !== word) return undefined;
  if (clause.terms.some((term) => term.text === "now")) return "all";
  if (clause.terms.length + 1 < terms.length) return undefined;
  if (predicate.count ?? mention.count) return "tallies";
  return !borrowed && (word?.text === "fail" || word?.text === "fails") ? "all" : undefined;
}

/** "I never ran them", but not "I didn't run the e2e tests" or "I didn't run the tests on Windows". */
function deniesAnyRun({ mention, predicate, clause, borrowed }: Report): boolean {
  const isGeneral = borrowed ? predicate.pronoun !== undefined : mention.breadth === "unstated" && !mention.command;
  const rest = clause.terms.slice(predicate.last + 1);
  const isNarrowed = rest.some((term) => is(term, "preposition") && term.text !== "since" && term.text !== "after");
  return isGeneral && !isNarrowed && !is(clause.terms[predicate.at], "unrun");
}
