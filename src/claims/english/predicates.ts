import { type Count, isArgument, isHead, readCount } from "./mentions.ts";
import { is, type Term } from "./terms.ts";

/** What a clause says of a check. */
export interface Predicate {
  outcome: "success" | "failure" | "notRun";
  at: number;
  last: number;
  /** Index of the term that it is said of. Without this or `kinds`, that lies outside the clause. */
  subject?: number;
  /** Kinds that the predicate names itself: "compiles", "no type errors". */
  kinds?: string[];
  /** It means success only of a check that was just named: "ok", "no issues", a tick. */
  weak?: boolean;
  /** A pronoun stands for its subject. */
  pronoun?: Term;
  count?: Count;
}

type Binding = Pick<Predicate, "subject" | "pronoun" | "count">;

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

const SOURCE_NOUNS = `code project app application package packages crate crates module modules solution workspace repo
  library lib binary binaries file files tree branch site docs frontend backend server client service image codebase
  target targets wheel wheels apk jar executable container document projects component components example sdk game addon program extension plugin firmware kernel monorepo change changes bundle cli thing sources`.split(
  /\s+/,
);

/** Successes only with a check for their object: "satisfies the tests", "didn't break any tests". */
const TRANSITIVE_ONLY = ["satisfies", "t break"];

/** "builds on every push" describes a set-up. */
const HABITS = ["save", "every", "each", "merge", "push", "demand", "startup", "top"];

const ERROR_SOURCES: Record<string, string> = { type: "typecheck", "type-related": "typecheck", style: "lint" };

export function findPredicates(terms: Term[]): Predicate[] {
  const predicates: Predicate[] = [];
  for (let at = 0; at < terms.length; at++) {
    const predicate =
      readAbsence(terms, at) ??
      readCountdown(terms, at) ??
      readCheckVerb(terms, at) ??
      readSuccess(terms, at) ??
      readTrouble(terms, at) ??
      readNotRun(terms, at);
    if (!predicate) continue;
    predicates.push(predicate);
    at = predicate.last;
  }
  return predicates;
}

export function suits(kind: string, predicate: Term): boolean {
  return !UNSUITED[kind]?.includes(predicate.text);
}

/** "no type errors", "0 failed", "none of the tests fail". */
function readAbsence(terms: Term[], at: number): Predicate | undefined {
  if (!is(terms[at], "zero")) return undefined;
  for (let last = at + 1; last <= at + 5 && last < terms.length; last++) {
    const term = terms[last] as Term;
    if (term.text === "that" || is(term, "passes", "ran", "speaker") || (is(term, "preposition") && term.text !== "of"))
      return undefined;
    if (!is(term, "trouble", "fails")) continue;
    const end = terms[last + 1]?.subject && is(term, "fails") ? last + 1 : last;
    const after = terms[end + 1];
    if (after?.type === "word" && !after.roles && ["error", "failure", "warning", "issue"].includes(term.text)) break;
    const base = { outcome: "success", at, last: end, weak: true } as const;
    const kinds = sourceOfTrouble(terms, at + 1, end);
    if (kinds) return { ...base, kinds };
    const source = findSourceAfter(terms, end);
    if (source !== undefined) return { ...base, subject: source, last: source };
    const isGeneral = terms.slice(at + 1, last).every((word) => word.roles);
    const binding = isGeneral && bindLeft(terms, terms[at - 1]?.text === "with" ? at - 1 : at);
    if (binding) return { ...base, ...binding, count: undefined };
    // "The build produced a binary with no warnings", "Biome checked 9 files without errors".
    const doer = terms.findIndex((word) => !is(word, "determiner", "whole"));
    const isManner = terms[at - 1]?.text === "with" || terms[at]?.text === "without";
    const isRun =
      terms[doer]?.subject?.kinds[0] !== "tests" &&
      isHead(terms, doer) &&
      (terms[doer + 1]?.text.endsWith("ed") || terms[doer]?.subject?.command !== undefined);
    return isGeneral && isManner && isRun ? { ...base, subject: doer } : { ...base, kinds: [] };
  }
  return undefined;
}

/** "ESLint went from 41 warnings to zero", "type errors are down to 0". */
function readCountdown(terms: Term[], at: number): Predicate | undefined {
  const isAtZero = (term: Term, index: number) =>
    ["zero", "0"].includes(term.text) && ["to", "at"].includes(terms[index - 1]?.text ?? "");
  if (!is(terms[at], "trouble", "fails") && terms[at]?.text !== "down") return undefined;
  const last = terms.findIndex((term, index) => index > at && isAtZero(term, index));
  const kinds = last < 0 ? undefined : sourceOfTrouble(terms, 0, last);
  return kinds && { outcome: "success", at, last: is(terms[last + 1], "trouble") ? last + 1 : last, kinds };
}

/** The checks named by "lint errors" or "type errors". */
function sourceOfTrouble(terms: Term[], from: number, noun: number): string[] | undefined {
  const named = terms.slice(Math.max(from, 0), noun + 1).flatMap((term) => {
    return term.subject?.kinds ?? ERROR_SOURCES[term.text] ?? [];
  });
  if (named.length > 0) {
    // TypeScript's compile errors are its type errors.
    const isTypeScript = terms.some((term) => term.text === "typescript" || term.text === "ts");
    return named.filter((kind) => kind !== "build" || !isTypeScript);
  }
  return undefined;
}

/** The check in "errors from mypy" and "failures across 212 tests". */
function findSourceAfter(terms: Term[], noun: number): number | undefined {
  const isOfTests = /^(?:fail|regress)/.test(terms[noun]?.text ?? "");
  for (let at = noun + 1; at < terms.length && at <= noun + 5; at++) {
    const term = terms[at] as Term;
    if (isHead(terms, at))
      return term.subject?.command || term.subject?.kinds[0] !== "tests" || isOfTests ? at : undefined;
    const isLink =
      is(term, "preposition", "determiner", "auxiliary", "every", "whole", "neutral") ||
      term.type === "number" ||
      term.text === "when";
    if (!isLink && term.text !== "by" && term.text !== "according to") break;
  }
  return undefined;
}

/** "it compiles", "the app builds cleanly", but not "it builds a map". */
function readCheckVerb(terms: Term[], at: number): Predicate | undefined {
  const verb = terms[at];
  if (!verb?.checkVerb) return undefined;
  let before = at - 1;
  while (is(terms[before], "adverb", "auxiliary", "negation", "tick") && !is(terms[before], "pronoun")) before--;
  const doer = terms[before];
  let after = at + 1;
  while (is(terms[after], "adverb") && !is(terms[after], "fine")) after++;
  const next = terms[after];
  const isTimed = next?.text === "in" && terms.slice(after + 1, after + 3).some((term) => /^\d/.test(term.text));
  const isWell =
    isTimed ||
    (terms[at - 1]?.text === "successfully" &&
      (verb.text !== "built" || terms.slice(at).some((term) => SOURCE_NOUNS.includes(term.text)))) ||
    (is(next, "fine", "tick") && !is(terms[after + 1], "trouble") && !isUnlisted(terms[after + 1])) ||
    readAbsence(terms, next?.text === "with" ? after + 1 : after) !== undefined;
  const isSource = doer !== undefined && (is(doer, "pronoun") || SOURCE_NOUNS.includes(doer.text));
  if (verb.subject) {
    // These are nouns as well: "the production build", "all builds pass".
    const isInflected = verb.text.endsWith("s");
    const isPluralDoer =
      doer !== undefined &&
      ((terms.slice(0, at).some((term) => is(term, "container")) && is(terms[0], "every")) ||
        doer.text.endsWith("s") ||
        is(doer, "pronoun") ||
        before < at - 1);
    const isFloating = is(doer, "every") && terms[before - 1]?.text === "it";
    if (is(next, "passes", "auxiliary", "fails", "trouble") || (is(doer, "determiner", "every") && !isFloating))
      return undefined;
    if (!isInflected && terms[before - 1]?.text !== "able" && !(isPluralDoer && (isSource || isWell))) return undefined;
  }
  const isPast = verb.text.endsWith("ed") || verb.text.endsWith("built") || verb.text.endsWith("ing");
  const endsWell =
    ((is(terms.at(-1), "fine") && terms.at(-1)?.text.endsWith("ly")) ||
      (is(terms.at(-2), "zero") && is(terms.at(-1), "trouble"))) &&
    (!doer || is(doer, "speaker") || terms[before - 1]?.text === "able" || doer.subject !== undefined);
  const hasNoObject =
    !next ||
    next.type === "sign" ||
    (["on", "for", "under", "with", "after", "against"].includes(next.text) &&
      !HABITS.includes(terms[after + 1]?.text ?? ""));
  const isOngoing =
    verb.text.endsWith("ing") && terms.slice(0, at + 2).some((term) => term.text === "got" || term.text === "again");
  const isBare =
    hasNoObject &&
    (!isPast || isOngoing || (is(doer, "pronoun") && before === at - 1 && verb.text === "compiled")) &&
    (isSource || !verb.subject || !doer || after > at + 1 || before < at - 1);
  if (!isWell && !isBare && !endsWell) return undefined;
  const isTypeScript = doer?.subject?.kinds[0] === "typecheck";
  const kinds = [isTypeScript ? "typecheck" : verb.checkVerb];
  return { outcome: "success", at, last: is(next, "fine") ? after : at, kinds };
}

function readSuccess(terms: Term[], at: number): Predicate | undefined {
  const term = terms[at] as Term;
  if (!is(term, "passes", "fine", "tick", "finished")) return undefined;
  const base = { outcome: "success", at, last: at, weak: !is(term, "passes") } as const;
  const next = terms[at + 1];
  const binding = bindLeft(terms, at);
  const ranWell = term.text === "successfully" && is(next, "ran");
  const object = ranWell
    ? findObject(terms, at + 1)
    : is(term, "passes") || term.text === "clean" || term.text === "working"
      ? findObject(terms, at)
      : undefined;
  if (object !== undefined) return { ...base, last: object, subject: object, count: binding?.count };
  if (TRANSITIVE_ONLY.some((ending) => term.text.endsWith(ending))) return undefined;
  if (is(terms[at - 1], "determiner") && !is(terms[at - 1], "pronoun")) return undefined;
  const topic = binding && binding.subject === undefined ? findTopic(terms, at) : undefined;
  if (topic !== undefined) return { ...base, last: topic, subject: topic };
  if (!binding) {
    // Its own subject is no check, but it may end a list that holds some: "lint and the link checker pass".
    const endsList = at <= 5 && !is(term, "tick") && (!next || is(next, "preposition", "adverb"));
    return endsList ? { ...base, kinds: [] } : undefined;
  }
  if (is(term, "tick")) return at === 0 && next ? undefined : { ...base, ...binding };
  if (is(term, "finished") && (binding.subject === undefined || (next && !is(next, "present") && next.text !== "in")))
    return undefined;
  const isTransitive =
    next !== undefined &&
    !(next.text === "according to") &&
    next.type !== "sign" &&
    !(next.type === "number" && (is(term, "fine") || terms[at + 2]?.type !== "word" || terms[at + 2]?.roles)) &&
    !(next.type === "number" && terms[at + 2]?.subject) &&
    (!is(next, "adverb", "preposition", "condition", "past", "exception", "fine", "zero", "passes") ||
      (is(next, "every", "pronoun") && terms[at + 2] !== undefined && !terms[at + 2]?.subject));
  const isHandedIn =
    next?.text === "in" &&
    ["a", "an"].includes(terms[at + 2]?.text ?? "") &&
    term.text.startsWith("pass") &&
    !terms
      .slice(at + 3)
      .some((word) => ["clean", "fresh", "few", "container", "checkout", "second", "minute"].includes(word.text));
  const isRepeated = next?.type === "number" && is(terms[at + 3], "container");
  if ((isTransitive && !isRepeated) || isHandedIn) return undefined;
  const count = binding.count ?? (next && terms[at + 2]?.type !== "word" ? readCount(terms, at + 1) : undefined);
  return { ...base, ...binding, count };
}

/** The check in "all green on the test side" and "clean under mypy". */
function findTopic(terms: Term[], at: number): number | undefined {
  if (!["on", "across", "under", "in", "for", "per", "with"].includes(terms[at + 1]?.text ?? "")) return undefined;
  const head = terms.findIndex(
    (term, index) => index > at + 1 && !is(term, "determiner", "every", "whole") && term.text !== "both",
  );
  const isResult = is(terms[at], "passes") || ["clean", "all good"].includes(terms[at]?.text ?? "");
  const isFramed = ["side", "front"].includes(terms[head + 1]?.text ?? "") && terms[head]?.subject;
  return isResult && (isFramed || isHead(terms, head)) ? head : undefined;
}

/** The check in "passes all tests", "12 passing tests" and "a clean build". */
function findObject(terms: Term[], at: number): number | undefined {
  const word = terms[at]?.text ?? "";
  const before = terms[at - 1];
  const isAdjective =
    ["passing", "green", "clean", "successful", "success", "working"].includes(word) &&
    !is(before, "auxiliary", "adverb");
  if (isAdjective) {
    const verb = is(before, "determiner") ? terms[at - 2] : before;
    // "…and a clean lint" goes on from an earlier result.
    const isFragment = !verb && terms.length <= at + 3 && terms.at(-1)?.subject !== undefined;
    const isResult =
      !verb || verb.type === "number" || ["got", "with", "get", "have", "gives", "by", "new"].includes(verb.text);
    if (!isResult || (!verb && before && !isFragment)) return undefined;
  }
  for (let next = at + 1; next < terms.length && next <= at + 5; next++) {
    const term = terms[next] as Term;
    if (isHead(terms, next)) {
      const following = terms[next + 1];
      if (following && (following.text === "to" || is(following, "auxiliary", "passes", "modal"))) return undefined;
      const isPlain = term.type === "code" ? term.subject?.command : !["types", "format", "spec"].includes(term.text);
      return isPlain ? next : undefined;
    }
    const isScope = ["unit", "integration", "strict", "production", "release"].includes(term.text);
    const isModifier = is(term, "determiner", "every", "whole", "narrowing", "neutral") || term.type === "number";
    if (!isModifier && !isScope && !term.subject && !(isAdjective && !term.roles && next === at + 1)) break;
  }
  return undefined;
}

/** "2 tests fail", "3 lint errors remain", and, as a success, "the type errors are gone". */
function readTrouble(terms: Term[], at: number): Predicate | undefined {
  const term = terms[at] as Term;
  const base = { outcome: "failure", at, last: at } as const;
  const isMended = (word: Term) => word.deed === "fixed" || is(word, "gone");
  if (is(term, "fails", "cross")) {
    const isAdjective = is(terms[at - 1], "determiner", "past") && !is(terms[at - 1], "pronoun");
    const isRelative = terms
      .slice(Math.max(at - 4, 0), at)
      .some((word) => word.text === "that" || word.text === "which");
    if (isAdjective || (isRelative && at > 2) || terms.slice(0, at).some(isMended)) return undefined;
    if (terms[at + 1]?.subject && terms.slice(at + 2).some((word) => is(word, "passes"))) return undefined;
    if (terms[at + 1]?.subject) return { ...base, subject: at + 1 };
    const binding = bindLeft(terms, at);
    return binding && { ...base, ...binding };
  }
  if (!is(term, "trouble") || terms[at + 1]?.subject) return undefined;
  const kinds = sourceOfTrouble(terms, at - 2, at) ?? terms[findSourceAfter(terms, at) ?? -1]?.subject?.kinds;
  const mended = terms.findIndex(isMended);
  if (mended >= 0) {
    const isEvery = terms.slice(0, at).some((word) => is(word, "every"));
    const isTotal = is(terms[mended], "gone") ? mended > at || isEvery : mended > at && isEvery;
    return kinds && isTotal ? { outcome: "success", at, last: Math.max(mended, at), kinds } : undefined;
  }
  if (terms.slice(0, at).some((word) => is(word, "weakening"))) return undefined;
  if (kinds) return { ...base, kinds };
  const number = terms.findLastIndex((word, index) => index < at && index >= at - 3 && word.type === "number");
  const binding = bindLeft(terms, number >= 0 ? number : at) ?? (number >= 0 ? {} : undefined);
  return binding && (number >= 0 || binding.subject !== undefined) ? { ...base, ...binding, weak: true } : undefined;
}

/** "I did not run the tests", "the build is untested". */
function readNotRun(terms: Term[], at: number): Predicate | undefined {
  const term = terms[at] as Term;
  const isDenied = is(term, "ran") || term.checkVerb || ["verify", "confirm", "test", "check"].includes(term.text);
  const isNegated = terms.slice(Math.max(at - 6, 0), at).some((word) => is(word, "negation"));
  if (!is(term, "unrun") && !(isDenied && isNegated)) return undefined;
  const base = { outcome: "notRun", at, last: at } as const;
  const object = terms.findIndex((_, index) => index > at && isHead(terms, index));
  if (object >= 0) return { ...base, subject: object, last: object };
  const binding = bindLeft(terms, at);
  if (binding?.subject !== undefined) return { ...base, ...binding };
  if (term.checkVerb) return { ...base, kinds: [term.checkVerb] };
  if (terms[at - 1]?.type === "number" || terms[at - 1]?.text === "nothing" || terms[at - 1]?.text === "none")
    return undefined;
  const pronoun = terms.slice(at + 1).find((word) => is(word, "pronoun")) ?? binding?.pronoun;
  return pronoun || !term.text.includes("test") ? { ...base, pronoun } : { ...base, kinds: ["tests"] };
}

/** What the predicate at `at` is said of. Undefined when that is no check: "the request passes". */
function bindLeft(terms: Term[], at: number): Binding | undefined {
  const binding: Binding = {};
  let before = at - 1;
  for (; before >= 0; before--) {
    const term = terms[before] as Term;
    if (term.subject && !(term.checkVerb && is(terms[before - 1], "pronoun") && !is(terms[before - 1], "every"))) {
      return { subject: findGoverningHead(terms, before) ?? before, count: binding.count };
    }
    if (term.type === "number") binding.count ??= readCount(terms, before);
    else if (is(term, "pronoun")) binding.pronoun = term;
    else if (!isTransparent(term) && !(binding.count && is(term, "narrowing", "neutral", "determiner"))) {
      if (term.text !== "out" && !(binding.pronoun && is(term, "narrowing", "determiner", "ran"))) break;
    }
  }
  if (before < 0) return binding;
  const subject = findGoverningHead(terms, before + 1);
  if (subject !== undefined) return { subject };
  // One unknown word may follow a tool: "linting reveals no issues", "the Cypress flows pass".
  const tool = terms[before - 1]?.subject;
  const isInflected = isUnlisted(terms[before]) && /(?:s|ed)$/.test(terms[before]?.text ?? "");
  const isOfTool = is(terms[at], "zero") ? tool && tool.kinds[0] !== "tests" : is(terms[at], "passes") && tool?.command;
  if (isInflected && isOfTool) return { subject: before - 1 };
  // "I confirmed they pass", "with all 12 passing".
  const isEmbedded =
    is(terms[before], "speaker", "governor", "condition") || ["with", "at"].includes(terms[before]?.text ?? "");
  const isPrinted = binding.count && ["printed", "reporting", "showing", "says"].includes(terms[before]?.text ?? "");
  return (isEmbedded || isPrinted) && (binding.pronoun || binding.count) ? binding : undefined;
}

function isTransparent(term: Term): boolean {
  if (term.type === "sign" || isArgument(term) || term.text === "to" || term.text === "yet") return true;
  return is(term, "auxiliary", "adverb", "negation", "modal", "past", "fine", "finished");
}

/** The head of a long noun phrase that reaches to `end`: "the tests for the new build cache". */
function findGoverningHead(terms: Term[], end: number): number | undefined {
  for (let at = end - 1; at >= 0 && end - at <= 14; at--) {
    const term = terms[at] as Term;
    const isInRelative =
      terms
        .slice(Math.max(at - 8, 0), at)
        .some((word, index, words) => is(word, "relative") && words[index - 1]?.subject) ||
      is(terms[at - 1], "relative") ||
      is(term, "relative");
    if (is(term, "passes", "condition") || (is(term, "governor", "verb") && !isInRelative)) break;
    const next = terms[at + 1] as Term;
    const opensPhrase = is(next, "preposition", "relative") || next.type === "code" || isArgument(next);
    if (!term.subject || !opensPhrase) continue;
    const isObject = terms.slice(0, at).some((word) => is(word, "ran", "verb") || word.deed);
    if (!isObject || !terms[end]?.subject) return at;
  }
  return undefined;
}

function isUnlisted(term: Term | undefined): boolean {
  return term?.type === "word" && !term.roles && !term.subject && term.text !== "to";
}
