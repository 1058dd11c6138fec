import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../findings.ts";
import { anyCheckOf } from "./any-check.ts";
import type { Clause, Sentence } from "./clauses.ts";
import { type Mention, readPlaces } from "./mentions.ts";
import type { Report, Setting } from "./reading.ts";
import { reportsNoRun, suits } from "./senses.ts";
import { is, type Term } from "./terms.ts";

const TEST_LEVELS = ["unit", "integration"];

/** The claims that a report of success makes, one for each kind. */
export function claimsOf(report: Report, { message, ci }: Setting): Claim[] {
  const { mention, clause, predicate, borrowed } = report;
  const { terms } = clause;
  const word = terms[predicate.at] as Term;
  const scope = { ...mention, targets: [...mention.targets] };
  readPlaces(message, terms, predicate.last + 1, scope);
  const isEvery =
    clause.joint === "start" && terms.slice(predicate.subject, predicate.at).some((term) => is(term, "every"));
  if (isEvery && scope.breadth === "unstated" && !borrowed && !mention.command) scope.breadth = "all";
  if (borrowed && mention.lead === "other") scope.breadth = "subset";
  const last = terms[predicate.last] as Term;
  const isNear = Math.abs(last.end - mention.start) < 120;
  const start = Math.min(isNear ? mention.start : (terms[0]?.start ?? word.start), word.start);
  const count = predicate.count ?? mention.count;
  if (reportsNoRun(report)) return [];
  if (TEST_LEVELS.includes(mention.head.text)) {
    if (mention.start < mention.head.start || (predicate.weak && !is(word, "tick"))) return [];
    scope.targets.push(mention.head.text);
    scope.breadth = "subset";
  }
  const anyCheck = scope.kinds[0] === "ci" || ci ? undefined : anyCheckOf(report, scope.targets);
  if (anyCheck) return [{ ...makeClaim(message, "tests", start, Math.max(last.end, mention.end)), anyCheck }];
  if (mention.anyCheck === "vague" && !ci && scope.kinds[0] !== "ci") return [];
  return scope.kinds
    .filter((kind) => suits(kind, word))
    .map((kind) => {
      const isCheck = kind !== "commit" && kind !== "push" && kind !== "deploy";
      const claim = makeClaim(
        message,
        ci && isCheck ? "ci" : kind,
        start,
        Math.max(last.end, isNear ? mention.end : 0),
      );
      claim.breadth = scope.breadth;
      claim.targets = scope.targets;
      if (mention.command) claim.command = mention.command;
      if (count && kind === "tests")
        claim.count = { ...count, onlyNew: mention.onlyNew || (borrowed && mention.lead === "other") };
      return claim;
    });
}

/** Checks that are only named, behind a tick, after "Verified with" or with a full tally such as "31/31". */
export function listedClaims({ clauses }: Sentence, open: Mention[], setting: Setting): Claim[] {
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
      ((command && command[0] !== "$") || (listed === "checks" && isOnlyNamed(terms, mention)));
    if (!isFullTally && !isNamed) return [];
    return mention.kinds
      .filter((kind) => kind !== "verified" || (command && !isAside(clauses, mention)))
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

function isAside(clauses: Clause[], { head }: Mention): boolean {
  return clauses.some(({ link, terms }) => link === "(" && terms.includes(head));
}
