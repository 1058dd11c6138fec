import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../findings.ts";
import type { Sentence } from "./clauses.ts";
import { type Mention, readPlaces } from "./mentions.ts";
import type { Report, Setting } from "./reading.ts";
import { is, type Term } from "./terms.ts";

const LOOSE_NOUNS = ["cases", "scenarios", "examples", "snapshots", "bundle", "bundles"];

const TEST_LEVELS = ["unit", "integration"];

/** Adjectives that suit only some kinds: "the tests are clear" and "the types are fine" report no run. */
const UNSUITED: Record<string, string[]> = {
  tests: [
    "empty",
    "with no output",
    "no output",
    "agrees",
    "content",
    "clear",
    "quiet",
    "silent",
    "complete",
    "done",
    "completed",
    "finished",
    "completes",
    "finishes",
  ],
  build: ["empty", "quiet", "silent", "clear"],
  lint: ["work", "works", "working", "worked", "complete", "done", "completed", "finished", "completes", "finishes"],
  typecheck: ["work", "works", "working", "worked", "complete", "done", "completed", "finished", "completes"],
  commit: ["clean", "fine", "good", "ok", "clear", "works"],
  push: ["clean", "fine", "good", "works"],
  ci: ["complete", "done", "completed", "finished", "completes", "finishes", "works", "work", "working"],
  verified: ["done", "finished", "completes", "works", "work", "working", "fine", "clear", "silent"],
};

/** The claims that a report of success makes, one for each kind. */
export function claimsOf({ mention, clause, predicate, borrowed }: Report, { message, ci }: Setting): Claim[] {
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
  // "Both cases work" and "the bundle is fine" report no run.
  if (
    LOOSE_NOUNS.includes(mention.head.text) &&
    ((predicate.weak && !is(word, "zero")) || !(count || borrowed || terms.some((term) => is(term, "fails"))))
  )
    return [];
  const isHowItWorks =
    word.text.startsWith("work") &&
    ["against", "on", "with", "through", "from", "in"].includes(terms[predicate.at + 1]?.text ?? "") &&
    !mention.command &&
    !terms.some((term) => is(term, "present"));
  if (isHowItWorks || (mention.head.text === "spec" && predicate.weak && !borrowed)) return [];
  if (TEST_LEVELS.includes(mention.head.text)) {
    if (mention.start < mention.head.start || (predicate.weak && !is(word, "tick"))) return [];
    scope.targets.push(mention.head.text);
    scope.breadth = "subset";
  }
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

function suits(kind: string, predicate: Term): boolean {
  return !UNSUITED[kind]?.includes(predicate.text);
}
