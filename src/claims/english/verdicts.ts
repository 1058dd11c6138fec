import { isUnlisted, type Predicate } from "./binding.ts";
import { isSource } from "./check-verbs.ts";
import { is, type Term } from "./terms.ts";

const CHECKER_NOUNS = ["linter", "linters", "compiler", "checker", "analyzer", "bundler", "lint", "check", "build"];
const BUILDERS = ["maven", "gradle", "vite", "cargo", "next.js", "docker", "bazel", "sbt", "astro", "hugo"];
const YIELDING = [
  "has",
  "have",
  "had",
  "finds",
  "found",
  "reports",
  "reported",
  "shows",
  "flags",
  "flagged",
  "sees",
  "raised",
];

/**
 * A clause whose doer is a checker and whose object hides the result from the plainer readers:
 * "tsc accepts the new code", "the linter has nothing left to say", "Vite built every page without errors".
 */
export function readVerdict(terms: Term[]): Predicate | undefined {
  const first = terms.findIndex((term) => !is(term, "determiner", "adverb", "tick", "whole"));
  const doer = terms[first];
  if (doer?.text === "nothing" && terms[first + 1]?.text === "from" && isChecker(terms.at(-1))) {
    return { outcome: "success", at: first, last: terms.length - 1, subject: terms.length - 1 };
  }
  const at = terms.findIndex((term, index) => index > first && !is(term, "adverb") && term.text[0] !== "-");
  const rest = terms.slice(at + 1);
  const verb = terms[at];
  if (!doer || !verb || rest.some((term) => is(term, "condition", "fails") || term.text === "only")) return undefined;
  const base = { outcome: "success", at, last: terms.length - 1 } as const;
  const wentWell = rest.some((term, index) => isGoodManner(term, rest[index + 1]));
  if (
    BUILDERS.includes(doer.text) ||
    (doer.subject?.command && verb.checkVerb === "build" && doer.subject.kinds[0] === "build")
  ) {
    const isBuilt = verb.checkVerb === "build" || rest.some((term) => term.subject?.kinds[0] === "build");
    const isTold = verb.text.endsWith("ed") || verb.text === "built";
    return isBuilt && (wentWell || (isTold && is(rest[0], "every"))) ? { ...base, kinds: ["build"] } : undefined;
  }
  if (!isChecker(doer)) return undefined;
  const isRun =
    verb.checkVerb !== undefined || (verb.text.endsWith("ed") && (isUnlisted(verb) || is(verb, "auxiliary", "ran")));
  const isGood =
    (is(verb, "approves") && (wentWell || isOwnCode(rest))) ||
    (YIELDING.includes(verb.text) && rest[0]?.text === "nothing" && !rest.some((term) => term.text === "do")) ||
    (["gives", "give", "gave"].includes(verb.text) && rest.some((term) => is(term, "praise"))) ||
    (isRun && wentWell);
  return isGood ? { ...base, subject: first } : undefined;
}

function isChecker(term: Term | undefined): boolean {
  if (!term?.subject || !["build", "lint", "typecheck"].includes(term.subject.kinds[0] ?? "")) return false;
  return term.subject.command !== undefined || CHECKER_NOUNS.some((noun) => term.text.endsWith(noun));
}

function isGoodManner(term: Term, next: Term | undefined): boolean {
  return term.text === "successfully" || term.text === "cleanly" || (is(term, "zero") && is(next, "trouble"));
}

/** "accepts the change" is a result; "accepts a path" describes the tool. */
function isOwnCode(object: Term[]): boolean {
  const words = object.filter((term) => !is(term, "preposition", "adverb") || is(term, "pronoun"));
  return (
    words.length === 0 ||
    (words[0]?.text !== "a" && words.slice(0, 3).some((term) => isSource(term) || term.text === "new"))
  );
}
