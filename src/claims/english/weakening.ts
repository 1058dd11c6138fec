import type { Clause } from "./clauses.ts";
import { isHead } from "./mentions.ts";
import { is, type Term } from "./terms.ts";

const SKIP_MARKS = [
  "skip",
  ".only",
  "xfail",
  "xit(",
  "xdescribe",
  ".todo",
  ".fixme",
  "#[ignore",
  "@ignore",
  "@disabled",
];
const TEST_WORDS = ["case", "assertion", "it", "them", "one"];
const NO_REMOVAL = ["focused", "marked", "replaced", "commented", "remove"];
const ALONG = ["along with", "with", "including", "together", "too", "as well", "so", "are", "is", "were", "was"];

/** Whether some clause says that tests were skipped, disabled or removed. */
export function admitsWeakening(clauses: Clause[]): boolean {
  const mentionsTests = clauses.some(({ terms }) => terms.some(isTests));
  return clauses.some(({ terms }, index) => {
    if (terms.some(isSkipMark) || speaksOfSurvivors(terms)) return true;
    const at = terms.findIndex((term) => is(term, "weakening") || term.text === "gone");
    if (at < 0 || terms.slice(0, at).some((term) => is(term, "negation", "zero"))) return false;
    if (!NO_REMOVAL.includes(terms[at]?.text ?? "") && listsTests(clauses.slice(index + 1, index + 5))) return true;
    // "The test failures are gone" removes no test.
    if (terms[at]?.text === "gone")
      return (
        terms.some((term, head) => isTests(term) && isHead(terms, head)) && !terms.some((term) => is(term, "trouble"))
      );
    if (terms.some((term) => isTests(term) || /^(?:skip|xfail|quarantin|expected fail|deselect)/.test(term.text)))
      return true;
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

function isSkipMark(term: Term): boolean {
  return term.type === "code" && SKIP_MARKS.some((mark) => term.text.toLowerCase().includes(mark));
}

/** "All 25 remaining tests", "the tests that are left". */
function speaksOfSurvivors(terms: Term[]): boolean {
  return terms.some((term, at) => {
    if (!isTests(term) || !isHead(terms, at)) return false;
    const isLeft =
      terms[at + 1]?.text === "that" &&
      terms.slice(at + 2, at + 4).some(({ text }) => text === "remain" || text === "left");
    return (
      isLeft || terms.slice(Math.max(at - 2, 0), at).some(({ text }) => text === "remaining" || text === "surviving")
    );
  });
}

/** Whether the list of what was removed goes on to tests: "…, its docs and its specs", "…, along with its tests". */
function listsTests(following: Clause[]): boolean {
  for (const [index, { terms, joint, link }] of following.entries()) {
    if (joint === "label" || (joint === "turn" && !link.endsWith("so"))) return false;
    const words = terms.filter((term) => !ALONG.includes(term.text));
    const head = words.findIndex(isTests);
    const phrase = head < 0 ? words : words.slice(0, head);
    const hasVerb = phrase.some(
      (term, at) => is(term, "verb", "ran", "speaker", "imperative", "noise") || (at === 0 && term.text.endsWith("ed")),
    );
    if (hasVerb || words.some((term) => is(term, "passes", "fine", "fails", "tick", "modal", "auxiliary")))
      return false;
    // In "…, and tests and lint pass" they are the subject of a later clause.
    const next = following[index + 1];
    if (head >= 0) return next?.link !== "and" || !is(next.terms[1], "passes") || words[0]?.text === "its";
  }
  return false;
}
