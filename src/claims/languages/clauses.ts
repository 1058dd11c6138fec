import type { Footing } from "../notes.ts";
import type { Language, Part } from "./language.ts";
import type { Word } from "./words.ts";

export interface ForeignClause {
  words: Word[];
  /** It follows "but" or a semicolon, which no mood and no list reaches over. */
  fresh: boolean;
}

export type Telling = "success" | "failure" | "notRun" | undefined;

const SOFT_BREAKS = ",、:：—–-|()（）→=>·/・";

export function splitClauses(words: Word[]): ForeignClause[] {
  const clauses: ForeignClause[] = [{ words: [], fresh: true }];
  for (const word of words) {
    const current = clauses.at(-1) as ForeignClause;
    const fresh = word.part === "but" || word.text === ";" || word.text === "；";
    const isBreak =
      word.part === "and" || (word.type === "sign" && (SOFT_BREAKS.includes(word.text) || word.text === "，"));
    if (!fresh && !isBreak) current.words.push(word);
    else if (current.words.length > 0) clauses.push({ words: [], fresh });
    else current.fresh ||= fresh;
  }
  return clauses.filter((clause) => clause.words.length > 0);
}

export function has(words: Word[], ...parts: Part[]): boolean {
  return words.some((word) => word.part !== undefined && parts.includes(word.part));
}

/** The checks of a clause, less those that an edit has as its object when another is there. */
export function subjectsOf(words: Word[], language: Language): Word[] {
  const subjects = words.filter((word, at) => {
    const [before, after] = [words[at - 1], words[at + 1]];
    // In "TypeScript build" and "build TypeScript" one check is meant.
    return word.subject && !(word.text === "typescript" && (before?.subject || after?.subject));
  });
  const untouched = subjects.filter((subject) => {
    const at = words.indexOf(subject);
    return !has(language.verbLast ? words.slice(at + 1, at + 4) : words.slice(Math.max(at - 3, 0), at), "action");
  });
  return untouched.length > 0 ? untouched : subjects;
}

export function readTelling(words: Word[]): { outcome: Telling; verb?: Word } {
  const isBad = (word: Word) => word.part === "trouble" || word.part === "fails";
  const around = (at: number) => words.slice(Math.max(at - 5, 0), at + 8);
  // In "the error is fixed" the error is no result.
  const bad = words.some((word) => word.deed === "fixed") ? undefined : words.findLast(isBad);
  const isAbsent = bad !== undefined && has(around(words.indexOf(bad)), "zero");
  const isNegated = has(words, "negation") || (!isAbsent && has(words, "zero"));
  const good = words.findLast((word, at) => isSuccess(words, word, at));
  if (isNegated) {
    const ran = words.find((word) => word.part === "ran" || word.part === "negation");
    if (good && !has(words, "ran")) return { outcome: "failure", verb: good };
    return { outcome: "notRun", verb: ran ?? words[0] };
  }
  if (bad && isAbsent) return { outcome: "success", verb: good ?? bad };
  const isMended = has(words, "action");
  if (bad && !isMended) return { outcome: "failure", verb: bad };
  return { outcome: good && "success", verb: good };
}

function isSuccess(words: Word[], word: Word, at: number): boolean {
  const rest = words.slice(at + 1);
  const takesObject = rest[0]?.part === "article" && !rest.slice(1, 4).some((next) => next.subject);
  if (word.deed) return !takesObject || word.deed !== "build";
  if (word.part === "passes") return !takesObject;
  const isLast = rest.every((next) => next.part || next.type === "number") && !rest.some((next) => next.subject);
  return word.part === "passesLast" && isLast && !has(words.slice(Math.max(at - 2, 0), at), "action");
}

/**
 * The one plain shape: a check, with a short name at most, and its result, which ends the clause. A word that the
 * language's table does not know counts against it; a syllable counts a third of a word.
 */
export function isPlain({ words }: ForeignClause, subject: Word, verb: Word, footing: Footing): boolean {
  const unknown = (among: Word[]) =>
    among.reduce((sum, word) => {
      if (word.part || word.subject || word.deed || word.type === "number" || word.type === "code") return sum;
      return (
        sum + (word.type === "word" ? 3 : word.text >= "ぁ" && word.text <= "ん" ? 0.5 : word.text >= "ァ" ? 1 : 0)
      );
    }, 0);
  const at = words.indexOf(verb);
  const isBareVerb = verb.deed === "build" && words.length > 1 && !has(words, "passes", "passesLast", "zero");
  // "Complete" and the like may be said of anything that stands between: "the CI set-up is complete".
  const isApart =
    verb.part === "passesLast" && words.includes(subject) && unknown(words.slice(words.indexOf(subject), at)) > 1;
  if (isApart) return false;
  const isShape = isBareVerb ? unknown(words) <= 3 : unknown(words.slice(0, at)) <= 9 && unknown(words.slice(at)) <= 6;
  // Where the setting is unclear, as in a table of criteria, the result must stand apart or carry a count.
  const isEvident = !words.includes(subject) || verb.deed !== undefined || words.some((word) => word.type === "number");
  return isShape && (footing === "report" || (footing === "unclear" && isEvident));
}

export function countOf(words: Word[], subject: Word): number | undefined {
  const numbers = words.filter((word) => word.type === "number");
  const [number] = numbers;
  if (!number || numbers.length > 1 || Math.abs(words.indexOf(number) - words.indexOf(subject)) > 3) return undefined;
  const count = Number(number.text.split("/")[0]);
  return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

/** "29/31", or two different numbers close together, as in "29 of 31" in any word order. */
export function isPartTally(words: Word[]): boolean {
  const numbers = words.filter((word) => word.type === "number" && word.text !== "0");
  const [first, second] = numbers;
  const isPair = first && second && words.indexOf(second) - words.indexOf(first) <= 4;
  const [one, other] = isPair && !first.text.includes("/") ? [first.text, second.text] : (first?.text.split("/") ?? []);
  return other !== undefined && one !== other;
}
