import { bindLeft, type Predicate } from "./binding.ts";
import { isHead } from "./mentions.ts";
import { is, type Term } from "./terms.ts";

const ARISING = [
  "introduced",
  "encountered",
  "emitted",
  "flagged",
  "logged",
  "printed",
  "triggered",
  "recorded",
  "added",
  "caused",
];
const ERROR_SOURCES: Record<string, string> = { type: "typecheck", "type-related": "typecheck", style: "lint" };

/** "no type errors", "0 failed", "none of the tests fail". */
export function readAbsence(terms: Term[], at: number): Predicate | undefined {
  if (!is(terms[at], "zero")) return undefined;
  for (let last = at + 1; last <= at + 5 && last < terms.length; last++) {
    const term = terms[last] as Term;
    if (term.text === "that" || is(term, "passes", "ran", "speaker") || (is(term, "preposition") && term.text !== "of"))
      return undefined;
    if (!is(term, "trouble", "fails")) continue;
    const end = terms[last + 1]?.subject && is(term, "fails") ? last + 1 : last;
    const after = terms[end + 1];
    if (after?.type === "word" && !after.roles && ["error", "failure", "warning", "issue"].includes(term.text)) break;
    if (isHandled(terms.slice(end + 1))) break;
    const base = { outcome: "success", at, last: end, weak: true } as const;
    const kinds = sourceOfTrouble(terms, at + 1, end);
    if (kinds) return { ...base, kinds };
    const source = findSourceAfter(terms, end);
    if (source !== undefined) return { ...base, subject: source, last: source };
    const isGeneral = terms.slice(at + 1, last).every((word) => word.roles);
    const binding = isGeneral && bindLeft(terms, terms[at - 1]?.text === "with" ? at - 1 : at);
    const isOutput =
      ["bundle", "bundles"].includes(terms[binding ? (binding.subject ?? -1) : -1]?.text ?? "") &&
      terms[0]?.subject?.command;
    if (binding && !isOutput) return { ...base, ...binding, count: undefined };
    // "The build produced a binary with no warnings", "Biome checked 9 files without errors".
    const doer = terms.findIndex((word) => !is(word, "determiner", "whole"));
    const isManner = terms[at - 1]?.text === "with" || terms[at]?.text === "without";
    const check = terms[doer]?.subject;
    const isRun = check && (check.command || terms[doer + 1]?.text.endsWith("ed"));
    return isGeneral && isManner && isRun ? { ...base, subject: doer } : { ...base, kinds: [] };
  }
  return undefined;
}

/** "no lint errors were suppressed" does not say that there were none. */
function isHandled([verb, participle]: Term[]): boolean {
  const isPassive = ["is", "are", "was", "were"].includes(verb?.text ?? "") && participle?.text.endsWith("ed");
  return Boolean(isPassive) && !is(participle, "auxiliary") && !ARISING.includes(participle?.text ?? "");
}

/** "ESLint went from 41 warnings to zero", "type errors are down to 0". */
export function readCountdown(terms: Term[], at: number): Predicate | undefined {
  const isAtZero = (term: Term, index: number) =>
    ["zero", "0"].includes(term.text) && ["to", "at"].includes(terms[index - 1]?.text.slice(-2) ?? "");
  if (!is(terms[at], "trouble", "fails") && terms[at]?.text !== "down") return undefined;
  const last = terms.findIndex((term, index) => index > at && isAtZero(term, index));
  const kinds = last < 0 ? undefined : sourceOfTrouble(terms, 0, last);
  return kinds && { outcome: "success", at, last: is(terms[last + 1], "trouble") ? last + 1 : last, kinds };
}

/** The checks named by "lint errors" or "type errors". */
export function sourceOfTrouble(terms: Term[], from: number, noun: number): string[] | undefined {
  const named = terms.slice(Math.max(from, 0), noun + 1).flatMap((term) => {
    return term.subject?.kinds.filter((kind) => kind !== "verified") ?? ERROR_SOURCES[term.text] ?? [];
  });
  if (named.length > 0) {
    // TypeScript's compile errors are its type errors.
    const isTypeScript = terms.some((term) => term.text === "typescript" || term.text === "ts");
    return named.filter((kind) => kind !== "build" || !isTypeScript);
  }
  return undefined;
}

/** The check in "errors from mypy" and "failures across 212 tests". */
export function findSourceAfter(terms: Term[], noun: number): number | undefined {
  const isOfTests = /^(?:fail|regress)/.test(terms[noun]?.text ?? "");
  for (let at = noun + 1; at < terms.length && at <= noun + 5; at++) {
    const term = terms[at] as Term;
    if (isHead(terms, at))
      return term.subject?.command || term.subject?.kinds[0] !== "tests" || isOfTests ? at : undefined;
    const isLink =
      is(term, "preposition", "determiner", "auxiliary", "every", "whole", "neutral") ||
      term.type === "number" ||
      term.text === "when" ||
      (at > noun + 1 && terms[at + 1]?.subject !== undefined);
    if (!isLink && term.text !== "by" && term.text !== "according to") break;
  }
  return undefined;
}
