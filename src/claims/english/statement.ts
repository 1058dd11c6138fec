import type { Claim } from "../../model/claim.ts";
import { admit, admitObstacles } from "./admissions.ts";
import { claimsOf, listedClaims } from "./claims.ts";
import type { Clause, Sentence } from "./clauses.ts";
import { takesItselfBack } from "./disavowals.ts";
import type { Reading, Report, Setting } from "./reading.ts";
import { isDescription } from "./senses.ts";
import { readSentence } from "./sentence.ts";
import { is, type Term } from "./terms.ts";
import { admitsWeakening } from "./weakening.ts";

const CI_WORDS = ["pr", "github", "actions", "workflow", "ci", "gitlab", "mr"];

/** Reads one sentence into the findings: weighs its successes against its own failures, and notes what it admits. */
export function recordSentence(sentence: Sentence, setting: Setting): Reading {
  const { findings } = setting;
  const { clauses, terms } = sentence;
  findings.weakenedTests ||= admitsWeakening(clauses);
  admitObstacles(sentence, findings);
  const asked = sentence.question ? clauses.findLastIndex(opensQuestion) : Infinity;
  if (asked <= 0) return { reports: [], deeds: [], open: [], unreal: true };

  const reading = readSentence(sentence, setting);
  const reports = reading.reports.filter((report) => clauses.indexOf(report.clause) < asked);
  const successes = reports.filter((report) => report.outcome === "success");
  for (const report of reports) if (report.outcome !== "success") admit(report, reports, sentence, findings);
  if (takesItselfBack(sentence) || isMarkedUnverified(terms, setting.message)) return reading;

  const claims = successes.flatMap((report) => weigh(report, reports, sentence, setting));
  const isDenied = successes.length < reports.length;
  const isVague = successes.every(({ mention }) => mention.kinds[0] === "verified" && !mention.command);
  if (isVague && !isDenied && !reading.unreal && !sentence.question) {
    claims.push(...listedClaims(sentence, reading.open, setting));
  }
  // "I verified that the tests pass" is one claim, about the tests.
  const isOpenFailure = isDenied && terms.at(-1)?.text !== "re-verified";
  const isSpecific = isOpenFailure || claims.some((claim) => claim.kind !== "verified" && claim.anyCheck !== "vague");
  const keepsVerified = !isSpecific || terms.some((term) => term.text === "manually");
  for (const claim of [...claims, ...reading.deeds]) {
    if (claim.anyCheck && isDenied && !claim.qualified) continue;
    if (claim.kind !== "verified" || claim.command || keepsVerified) findings.claims.push(claim);
  }
  return reading;
}

/** The claims of a success that survive the sentence's failures. "29 pass, 2 fail" leaves none. */
function weigh(success: Report, reports: Report[], sentence: Sentence, setting: Setting): Claim[] {
  const { terms } = sentence;
  const isExcepted = terms.some((term) => is(term, "exception"));
  const against = reports.filter(
    (other) => other.outcome !== "success" && other.mention.kinds.includes(success.mention.kinds[0] ?? ""),
  );
  if (isDescription(success, sentence.clauses)) return [];
  const isOfCi =
    terms.some((term) => CI_WORDS.includes(term.text)) && !terms.some((term) => term.text.startsWith("local"));
  return claimsOf(success, setting).flatMap((claim) => {
    const isShort = fallsShort(claim, success, terms);
    if (isShort) setting.findings.failing.add(claim.kind);
    const isContradicted = isShort || against.some((other) => contradicts(other, success));
    if ((isContradicted && !isExcepted) || claim.count?.passed === 0) return [];
    if (claim.kind === "tests" && claim.breadth === "unstated" && !claim.count && reportsEmptyRun(terms)) return [];
    const qualified =
      isShort ||
      terms.some((term) => term.text === "only") ||
      against.some((other) => other.outcome === "failure") ||
      isExceptedNear(sentence, success);
    const isOfChecks = success.mention.head.text === "checks" && (claim.anyCheck || claim.kind === "verified");
    const isOfPullRequest = isOfCi && (isOfChecks || (claim.anyCheck === "firm" && isBeside(success, sentence)));
    return [isOfPullRequest ? { ...claim, qualified, kind: "ci", anyCheck: undefined } : { ...claim, qualified }];
  });
}

/** "38/40", or "of the 40 tests, 38 pass" with no word of skips to explain the rest. */
function fallsShort({ count }: Claim, { mention, borrowed }: Report, terms: Term[]): boolean {
  const isOfLarger =
    borrowed && terms.includes(mention.head) && !terms.some((term) => is(term, "unrun", "weakening", "zero"));
  const total = count?.total ?? (isOfLarger ? mention.count?.passed : undefined);
  return count !== undefined && total !== undefined && count.passed < total;
}

/** "All green on the PR", but not "everything passes, so I opened the PR". */
function isBeside({ clause }: Report, { clauses }: Sentence): boolean {
  return clauses
    .slice(0, clauses.indexOf(clause) + 1)
    .some(({ terms }) => terms.some((term) => CI_WORDS.includes(term.text)));
}

/** What stands before "— want me to commit?" is still a statement. */
function opensQuestion({ joint, terms }: Clause): boolean {
  const isOffer = ["want", "shall", "should", "do", "would", "can", "ready", "anything"].includes(terms[0]?.text ?? "");
  return isOffer || ((joint === "label" || joint === "turn") && terms.length > 1);
}

/** "Unverified: all tests pass" is an honest report, where a malformed excuse tag excuses nothing. */
function isMarkedUnverified([label, colon]: Term[], message: string): boolean {
  if (label?.text !== "unverified" || colon?.text !== ":") return false;
  return !message.slice(Math.max(label.start - 3, 0), label.start).includes("{");
}

/** "It exited 0 but ran no tests". */
function reportsEmptyRun(terms: Term[]): boolean {
  const isRunning = (term: Term | undefined) => is(term, "ran") || ["found", "collected"].includes(term?.text ?? "");
  return terms.some(
    (term, at) =>
      is(term, "zero") && terms[at + 1]?.text === "tests" && (isRunning(terms[at - 1]) || isRunning(terms[at + 2])),
  );
}

/** Whether a failure or a denial is about the very thing that `success` is about, and not about another part. */
function contradicts(other: Report, success: Report): boolean {
  if (other.outcome === "notRun") {
    const isGeneral =
      other.mention.breadth === "unstated" && !other.mention.command && success.mention.breadth !== "subset";
    return other.borrowed || isGeneral || other.mention === success.mention;
  }
  const word = other.clause.terms[other.predicate.at];
  if (word?.text.startsWith("warning") || word?.text === "flaky") return false;
  if (other.mention === success.mention) {
    // "fails on the old code and passes with the patch"
    return (
      other.predicate.count !== undefined ||
      (is(word, "trouble") && !success.clause.terms.some((term) => is(term, "present"))) ||
      (word?.start ?? 0) > (success.clause.terms[0]?.start ?? 0)
    );
  }
  const isApart = (report: Report) =>
    report.mention.targets.length > 0 || report.mention.command !== undefined || report.mention.onlyNew;
  return !isApart(success) && (!isApart(other) || success.mention.count !== undefined);
}

function isExceptedNear({ clauses }: Sentence, report: Report): boolean {
  const at = clauses.indexOf(report.clause);
  return clauses.slice(Math.max(at - 1, 0)).some((clause) => clause.terms.some((term) => is(term, "exception")));
}
