import { findSourceAfter, readAbsence, readCountdown, sourceOfTrouble } from "./absence.ts";
import { bindLeft, isUnlisted, type Predicate } from "./binding.ts";
import { readCheckVerb } from "./check-verbs.ts";
import { isHead, readCount } from "./mentions.ts";
import { is, type Term } from "./terms.ts";
import { readVerdict } from "./verdicts.ts";

/** Successes only with a check for their object: "satisfies the tests", "didn't break any tests". */
const TRANSITIVE_ONLY = [
  "satisfies",
  "conform to",
  "conforms to",
  "t break",
  "survives",
  "survived",
  "clears",
  " past",
  "get through",
  "gets through",
  "got through",
  "it through",
];

/** Results when a check follows: "type-safe according to mypy". */
const SETTLED = ["clean", "all good", "check out", "checks out", "type-safe", "well-typed", "formatted correctly"];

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
  const verdict = readVerdict(terms);
  const isReadAlready = predicates.some(
    ({ subject, kinds }) => kinds?.length || (subject !== undefined && !terms[subject]?.checkVerb),
  );
  return verdict && !isReadAlready ? [verdict] : predicates;
}

function readSuccess(terms: Term[], at: number): Predicate | undefined {
  const term = terms[at] as Term;
  if (!is(term, "passes", "fine", "tick", "finished")) return undefined;
  const base = { outcome: "success", at, last: at, weak: !is(term, "passes") } as const;
  const next = terms[at + 1];
  if (isNoResult(terms, at)) return undefined;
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
  const topic = binding?.subject === undefined ? findTopic(terms, at) : undefined;
  if (topic !== undefined && (binding || (terms[topic]?.subject?.command && SETTLED.includes(term.text))))
    return { ...base, last: topic, subject: topic };
  if (!binding) {
    // Its own subject is no check, but it may end a list that holds some: "lint and the link checker pass".
    const endsList = at <= 5 && !is(term, "tick") && (!next || is(next, "preposition", "adverb"));
    return endsList ? { ...base, kinds: [] } : undefined;
  }
  if (is(term, "tick")) {
    const count = terms.length === at + 2 ? readCount(terms, at + 1) : undefined;
    return at === 0 && next && !count ? undefined : { ...base, ...binding, count: binding.count ?? count };
  }
  if (is(term, "finished") && (binding.subject === undefined || (next && !is(next, "present") && next.text !== "in")))
    return undefined;
  const isTransitive =
    next !== undefined &&
    !(next.text === "to" && term.text.endsWith("nothing") && terms[at + 2]?.text !== "do") &&
    !(next.text === "according to" || next.text === "about" || next.text.endsWith("ly")) &&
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

/** "counts as passing", "a quick test pass". */
function isNoResult(terms: Term[], at: number): boolean {
  const word = terms[at]?.text;
  if (terms[at - 1]?.text === "as" && !terms.some((term) => is(term, "telling"))) return true;
  const phrase = terms.slice(Math.max(at - 4, 0), at);
  const article = phrase.findLastIndex((term) => ["a", "an", "another"].includes(term.text));
  const isSingular = article >= 0 && terms[at - 1]?.subject !== undefined && !terms[at - 1]?.text.endsWith("s");
  return word === "pass" && isSingular && !phrase.some((term) => is(term, "preposition", "relative"));
}

/** The check in "all green on the test side" and "clean under mypy". */
function findTopic(terms: Term[], at: number): number | undefined {
  if (!["on", "across", "under", "in", "for", "per", "with", "according to"].includes(terms[at + 1]?.text ?? ""))
    return undefined;
  const head = terms.findIndex(
    (term, index) =>
      index > at + 1 &&
      !is(term, "determiner", "every", "whole") &&
      term.type !== "number" &&
      !isKindOfTests(terms, index) &&
      term.text !== "both",
  );
  const isResult = is(terms[at], "passes") || SETTLED.includes(terms[at]?.text ?? "");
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
      !verb ||
      verb.type === "number" ||
      ["got", "with", "get", "have", "gives", "by", "new"].includes(verb.text) ||
      verb.text.endsWith("back to");
    if (!isResult || (!verb && before && !isFragment)) return undefined;
  }
  for (let next = at + 1; next < terms.length && next <= at + 6; next++) {
    const term = terms[next] as Term;
    if (isHead(terms, next)) {
      const following = terms[next + 1];
      const isSubject =
        is(following, "auxiliary", "passes", "modal", "negation", "governor") &&
        (isAdjective || !is(following, "governor")) &&
        !is(following, "preposition");
      if (following?.text === "to" || isSubject) return undefined;
      const isPlain =
        term.type === "code"
          ? term.subject?.command
          : !["types", "format", "spec", "check", "validation"].includes(term.text);
      return isPlain ? next : undefined;
    }
    const isScope = ["unit", "integration", "strict", "production", "release"].includes(term.text);
    const isModifier =
      is(term, "determiner", "every", "whole", "narrowing", "neutral") ||
      term.type === "number" ||
      (term.text === "out" && terms[next - 1]?.type === "number");
    if (
      !isModifier &&
      !isScope &&
      !term.subject &&
      !(isAdjective && !term.roles && next === at + 1) &&
      !isKindOfTests(terms, next)
    )
      break;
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
    const isEvery = terms.slice(0, Math.max(mended, at)).some((word) => is(word, "every"));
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
  // The name of a malformed excuse tag is no admission.
  if (term.text === "unverified" && terms.length === 1) return undefined;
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

/** The "conformance" of "passes the conformance tests". */
function isKindOfTests(terms: Term[], at: number): boolean {
  const noun = terms.slice(at, at + 3).find((term) => !isUnlisted(term));
  return isUnlisted(terms[at]) && ["tests", "suite", "test suite", "specs"].includes(noun?.text ?? "");
}
