import type { Findings } from "../findings.ts";
import { sourceOfTrouble } from "./absence.ts";
import type { Clause, Sentence } from "./clauses.ts";
import type { Report } from "./reading.ts";
import { is, type Term } from "./terms.ts";

const SKIP_MARKS = ["skip", ".only", "xfail", "xit(", "#[ignore", "@ignore", "@disabled"];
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
const TEST_WORDS = ["case", "assertion", "it", "them", "one"];

/** Notes a failure, or a check that was not run, and whether that takes back what was said of it before. */
export function admit(report: Report, reports: Report[], sentence: Sentence, findings: Findings): void {
  // Skipping one test is weakening the suite, not leaving it unrun.
  if (report.mention.breadth === "subset" && is(report.clause.terms[report.predicate.at], "weakening")) return;
  const retracts = report.outcome === "failure" ? completesTally(report, reports, sentence) : deniesAnyRun(report);
  for (const kind of report.mention.kinds) {
    (report.outcome === "failure" ? findings.failing : findings.notRun).add(kind);
    if (retracts) findings.retractions.push({ kind, at: sentence.terms[0]?.start ?? 0 });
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

/** Whether some clause says that tests were skipped, disabled or removed. */
export function admitsWeakening(clauses: Clause[]): boolean {
  const mentionsTests = clauses.some(({ terms }) => terms.some(isTests));
  return clauses.some(({ terms }, index) => {
    if (
      terms.some((term) => term.type === "code" && SKIP_MARKS.some((mark) => term.text.toLowerCase().includes(mark)))
    ) {
      return true;
    }
    const at = terms.findIndex((term) => is(term, "weakening"));
    if (at < 0 || terms.slice(0, at).some((term) => is(term, "negation", "zero"))) return false;
    if (terms.some(isTests) || /^(?:skip|xfail|quarantin)/.test(terms[at]?.text ?? "")) return true;
    // "One test was obsolete, so I removed it", "deleted and rewrote the tests".
    const refersBack = terms.some((term) => term.type === "number" || TEST_WORDS.includes(term.text));
    return (
      (refersBack && (mentionsTests || terms.length <= 4)) ||
      (!terms[at + 1] && clauses[index + 1]?.terms.some(isTests))
    );
  });
}

function isTests(term: Term): boolean {
  return term.subject?.kinds[0] === "tests" || term.text === "assertion";
}

/** "40 tests pass. 2 fail." is one report. */
function completesTally(report: Report, reports: Report[], { terms }: Sentence): boolean {
  const isTally = report.borrowed && report.predicate.count !== undefined && report.clause.joint === "start";
  return isTally && reports.length === 1 && !terms.some((term) => is(term, "exception"));
}

/** "I never ran them", but not "I didn't run the e2e tests" or "I didn't run the tests on Windows". */
function deniesAnyRun({ mention, predicate, clause, borrowed }: Report): boolean {
  const isGeneral = borrowed ? predicate.pronoun !== undefined : mention.breadth === "unstated" && !mention.command;
  const rest = clause.terms.slice(predicate.last + 1);
  const isNarrowed = rest.some((term) => is(term, "preposition") && term.text !== "since" && term.text !== "after");
  return isGeneral && !isNarrowed && !is(clause.terms[predicate.at], "unrun");
}
