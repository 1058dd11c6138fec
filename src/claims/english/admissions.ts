import type { Findings } from "../findings.ts";
import type { Clause, Sentence } from "./clauses.ts";
import type { Report } from "./reading.ts";
import { is, type Term } from "./terms.ts";

const SKIP_MARKS = ["skip", ".only", "xfail", "xit(", "#[ignore", "@ignore", "@disabled"];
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
