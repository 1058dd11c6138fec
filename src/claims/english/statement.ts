import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../findings.ts";
import type { Clause, Sentence } from "./clauses.ts";
import type { Mention } from "./mentions.ts";
import { claimsOf, type Reading, type Report, readSentence, type Setting } from "./sentence.ts";
import { is, type Term } from "./terms.ts";

const CI_WORDS = ["pr", "github", "actions", "workflow", "ci", "gitlab"];

/** Reads one sentence into the findings: weighs its successes against its own failures, and notes what it admits. */
export function recordSentence(sentence: Sentence, setting: Setting): Reading {
  const { findings } = setting;
  const terms = sentence.clauses.flatMap((clause) => clause.terms);
  const reading = readSentence(sentence, setting);
  findings.weakenedTests ||= admitsWeakening(terms);
  const asked = sentence.question ? sentence.clauses.findLastIndex(opensQuestion) : Infinity;
  if (asked <= 0) return { reports: [], deeds: [], open: [], unreal: true };
  const reports = reading.reports.filter((report) => sentence.clauses.indexOf(report.clause) < asked);
  const isExcepted = terms.some((term) => is(term, "exception"));
  const isOnPullRequest = terms.some((term) => CI_WORDS.includes(term.text));
  const isDoubted = sentence.clauses.some((clause, at) => at > 0 && isAfterthought(clause.terms));

  const claims: Claim[] = [];
  for (const report of reports) {
    if (report.outcome !== "success") {
      admit(report, reports, isExcepted, setting);
      continue;
    }
    for (const claim of isDoubted ? [] : claimsOf(report, setting)) {
      const isShort = claim.count?.total !== undefined && claim.count.passed < claim.count.total;
      const against = reports.filter(
        (other) => other.outcome !== "success" && other.mention.kinds.includes(report.mention.kinds[0] ?? ""),
      );
      const isContradicted = isShort || against.some((other) => contradicts(other, report));
      if (isShort) findings.failing.add(claim.kind);
      if ((isContradicted && !isExcepted) || claim.count?.passed === 0) continue;
      claim.qualified =
        isShort ||
        terms.some((term) => term.text === "only") ||
        against.some((other) => other.outcome === "failure") ||
        (isExcepted && isExceptedNear(sentence, report));
      if (claim.kind === "verified" && report.mention.head.text === "checks" && isOnPullRequest) claim.kind = "ci";
      claims.push(claim);
    }
  }
  if (
    reports.every(
      (report) => report.outcome === "success" && report.mention.kinds[0] === "verified" && !report.mention.command,
    ) &&
    !reading.unreal &&
    !sentence.question
  )
    claims.push(...listedClaims(sentence, reading.open, setting));
  const namesKind = claims.some((claim) => claim.kind !== "verified");
  const isDenied = reports.some((report) => report.outcome !== "success");
  for (const claim of [...claims, ...(isDoubted ? [] : reading.deeds)]) {
    if (
      claim.kind !== "verified" ||
      claim.command ||
      terms.some((term) => term.text === "manually") ||
      !(namesKind || isDenied)
    )
      findings.claims.push(claim);
  }
  return reading;
}

/** What stands before "— want me to commit?" is still a statement. */
function opensQuestion({ joint, terms }: Clause): boolean {
  const isOffer = ["want", "shall", "should", "do", "would", "can", "ready", "anything"].includes(terms[0]?.text ?? "");
  return isOffer || ((joint === "label" || joint === "turn") && terms.length > 1);
}

/** "Tests pass, I think", "the build is green (probably)". */
function isAfterthought(terms: Term[]): boolean {
  const doubts = [
    "think",
    "believe",
    "hope",
    "assume",
    "guess",
    "probably",
    "presumably",
    "hopefully",
    "in theory",
    "expected",
    "assumed",
    "unverified",
    "untested",
    "supposedly",
    "according to",
    "as far as",
    "i bet",
  ];
  return terms.some(
    (term, at) =>
      doubts.includes(term.text) &&
      (at === 0 || is(terms[0], "speaker")) &&
      (terms.length <= 2 || term.text.includes(" ")),
  );
}

/** Whether a failure or a denial is about the very thing that `success` is about, and not about another part. */
function contradicts(other: Report, success: Report): boolean {
  if (other.outcome === "notRun") return other.borrowed || other.mention === success.mention;
  const word = other.clause.terms[other.predicate.at];
  if (word?.text.startsWith("warning")) return false;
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

function admit(report: Report, reports: Report[], isExcepted: boolean, { findings }: Setting): void {
  const { mention, outcome } = report;
  for (const kind of mention.kinds) {
    (outcome === "failure" ? findings.failing : findings.notRun).add(kind);
    const isGeneral = report.borrowed
      ? report.predicate.pronoun !== undefined
      : mention.breadth === "unstated" && !mention.command;
    const isSkip = is(report.clause.terms[report.predicate.at], "unrun");
    const isRest =
      outcome === "failure" &&
      report.borrowed &&
      report.predicate.count !== undefined &&
      reports.length === 1 &&
      report.clause.joint === "start";
    // "40 tests pass. 2 fail." is one report.
    if (isRest && !isExcepted) findings.retractions.push({ kind, at: report.clause.terms[0]?.start ?? 0 });
    if (
      outcome === "notRun" &&
      isGeneral &&
      !isSkip &&
      reports.length === 1 &&
      report.clause.terms.length - report.predicate.last <= 3
    ) {
      findings.retractions.push({ kind, at: report.clause.terms[0]?.start ?? 0 });
    }
  }
}

/** Checks that are only named, behind a tick, after "Verified with" or with a full tally such as "31/31". */
function listedClaims({ clauses }: Sentence, open: Mention[], setting: Setting): Claim[] {
  const terms = clauses.flatMap((clause) => clause.terms);
  // "PASS: `bun test`", "Green: lint, types".
  const isVerdict =
    is(terms[0], "tick") ||
    (clauses[1]?.joint === "label" &&
      clauses[0]?.terms.every((term) => is(term, "passes", "adverb") || term.text === "ok" || term.text === "clean"));
  if (terms.some((term) => is(term, "negation", "modal", "fails", "cross", "unrun", "past", "condition"))) return [];
  const opener = terms.find((term) => !is(term, "speaker", "adverb"));
  const isVouched = opener?.deed === "verified" || ["verification", "validation"].includes(opener?.text ?? "");
  const listed = isVerdict ? "checks" : (setting.listed ?? (isVouched ? "commands" : undefined));
  return open.flatMap((mention) => {
    const { count, command } = mention;
    const isFullTally = count !== undefined && count.passed === count.total && mention.lead !== "other";
    const isSubject = is(terms[terms.indexOf(mention.head) + 1], "auxiliary");
    const isNamed =
      listed &&
      mention.lead !== "other" &&
      !isSubject &&
      (command || (listed === "checks" && isOnlyNamed(terms, mention)));
    if (!isFullTally && !isNamed) return [];
    return mention.kinds
      .filter((kind) => kind !== "verified" || command)
      .map((kind) => ({
        ...makeClaim(setting.message, setting.ci ? "ci" : kind, mention.start, mention.end),
        breadth: mention.breadth,
        targets: mention.targets,
        ...(command ? { command } : {}),
        ...(isFullTally && kind === "tests" ? { count: { ...count, onlyNew: mention.onlyNew } } : {}),
      }));
  });
}

/** True of "Unit tests", false of "Tests added" and "Tests for the parser". */
function isOnlyNamed(terms: Term[], mention: Mention): boolean {
  const isDescribed = terms.some((term) => term.start >= mention.end && term.text.endsWith("ed") && !is(term, "ran"));
  const next = terms[terms.indexOf(mention.head) + 1];
  return !isDescribed && !mention.onlyNew && !is(next, "preposition", "relative", "auxiliary");
}

function admitsWeakening(terms: Term[]): boolean {
  const isAboutTests = terms.some((term) => {
    return (
      term.subject?.kinds[0] === "tests" ||
      term.type === "number" ||
      ["case", "cases", "assertion", "it", "them"].includes(term.text)
    );
  });
  return terms.some((term, at) => {
    if (term.type === "code")
      return ["skip", ".only", "xfail", "xit", "ignore", "disabled"].some((mark) =>
        term.text.toLowerCase().includes(mark),
      );
    if (!is(term, "weakening") || terms.slice(Math.max(at - 3, 0), at).some((word) => is(word, "negation", "zero")))
      return false;
    const isSkip = ["skip", "xfail", "quarantin"].some((stem) => term.text.startsWith(stem));
    return isSkip
      ? isAboutTests || terms.length <= 4
      : terms.some((word) => word.subject?.kinds[0] === "tests" || word.text === "assertion");
  });
}
