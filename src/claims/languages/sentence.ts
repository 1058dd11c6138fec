import type { Claim } from "../../model/claim.ts";
import { splitList } from "../../util/word-list.ts";
import { type Findings, makeClaim } from "../findings.ts";
import type { Language, Part } from "./language.ts";
import type { Word } from "./words.ts";

interface Clause {
  words: Word[];
  /** It follows "but" or a semicolon, which no mood and no list reaches over. */
  fresh: boolean;
}

type Outcome = "success" | "failure" | "notRun" | undefined;

const SOFT_BREAKS = ",、:：—–-|()（）→=>·/・";
/** How many words may lie between a check and what is said of it. A Chinese or Korean syllable counts as one. */
const REACH = 14;
const LONGEST_ENDING = 6;

/**
 * Reads a sentence in another language than English. Word order differs too much to parse, so a clause is a claim when
 * it holds a check and a success and nothing that takes the success away. Returns whether it is a plan or a condition.
 */
export function recordForeignSentence(message: string, words: Word[], language: Language, findings: Findings): boolean {
  const clauses = splitClauses(words);
  const successes: { subject: Word; clause: Clause; verb: Word }[] = [];
  const failed = new Set<string>();
  let waiting: { subject: Word; listed: boolean }[] = [];
  let latest: Word[] = [];
  let governed = false;
  for (const [index, clause] of clauses.entries()) {
    if (clause.fresh) governed = false;
    governed ||= has(clause.words, "governor") || isReported(clause, clauses[index - 1]);
    const subjects = subjectsOf(clause.words, language);
    const { outcome, verb } = readOutcome(clause.words);
    const isUnreal: boolean = governed || has(clause.words, "unreal") || isHedgedLater(clauses, index, language);
    if (!outcome || !verb) {
      governed ||= isUnreal && (subjects.length > 0 || index === 0) && !language.verbLast;
      const listed =
        clause.words.filter((word) => !word.subject && word.part !== "filler" && word.part !== "article").length <= 2 &&
        !has(clause.words, "action", "ran");
      if (!listed && (subjects.length > 0 || clause.words.length > 5)) waiting = [];
      if (!isUnreal && clause.words.length <= REACH) waiting.push(...subjects.map((subject) => ({ subject, listed })));
      continue;
    }
    const near = subjects.filter(
      (subject) => Math.abs(clause.words.indexOf(subject) - clause.words.indexOf(verb)) <= REACH,
    );
    const deeds = clause.words
      .filter((word) => word.deed)
      .map((word) => ({ ...word, subject: { kinds: [word.deed ?? ""] } }));
    const own = deeds.length > 0 && !has(clause.words, "passes") ? deeds : [...near, ...deeds];
    const isElliptic =
      own.length === 0 &&
      clause.words.slice(0, clause.words.indexOf(verb)).filter((word) => !word.part && word.type !== "number").length <=
        (language.verbLast ? 3 : 1);
    const carried = waiting
      .filter((entry) => isElliptic || (entry.listed && own.length > 0 && !clause.fresh))
      .map((entry) => entry.subject);
    // "…, but nothing is deployed" denies something else.
    const isOfOther =
      outcome === "notRun" &&
      !has(clause.words, "ran") &&
      clause.words.some((word) => !word.part && word.type !== "number");
    const refersBack = carried.length + own.length === 0 && isElliptic && outcome !== "success" && !isOfOther;
    const about = refersBack ? latest : [...carried, ...own];
    if (index === 0 && about.length === 0 && outcome === "success" && !isUnreal)
      findings.claims.push(...unnamedClaims(message, clause, language));
    if (about.length === 0 && !isUnreal && correctsEarlier(clause, outcome)) {
      const of = outcome === "failure" ? "tallies" : "all";
      findings.retractions.push({ kind: "tests", of, at: words[0]?.start ?? 0 });
    }
    waiting = [];
    latest = about;
    if (isUnreal && outcome !== "notRun") continue;
    for (const subject of about) {
      if (outcome === "success") successes.push({ subject, clause, verb });
      else {
        for (const kind of subject.subject?.kinds ?? []) {
          (outcome === "failure" ? findings.failing : findings.notRun).add(kind);
          failed.add(kind);
        }
      }
    }
  }
  const isAboutTests = words.some((word) => word.subject?.kinds[0] === "tests");
  findings.weakenedTests ||= isAboutTests && has(words, "weakening");
  const qualified = has(words, "exception");
  for (const { subject, clause, verb } of successes) {
    const count = countOf(clause.words, subject);
    for (const kind of subject.subject?.kinds ?? []) {
      const isShort = kind === "tests" && isPartTally(clause.words);
      if (isShort) findings.failing.add(kind);
      if ((failed.has(kind) || isShort) && !qualified) continue;
      const end = language.verbLast ? endOfInflection(message, clause) : verb.end;
      const claim = makeClaim(message, kind, Math.min(subject.start, verb.start), Math.max(subject.end, end));
      const isPlain = clause.words.every(
        (word) =>
          word.part || word === subject || word.type === "number" || word.start > Math.max(subject.start, verb.start),
      );
      if (isPlain && clause.words.includes(subject) && has(clause.words, "every") && !has(clause.words, "action"))
        claim.breadth = "all";
      if (subject.subject?.command) claim.command = subject.subject.command;
      if (kind === "tests" && count !== undefined && isPlain && !qualified)
        claim.count = { passed: count, onlyNew: has(words, "action") };
      findings.claims.push({ ...claim, qualified });
    }
  }
  return governed || has(clauses.at(-1)?.words ?? [], "unreal");
}

/** "…, dass die Tests bestehen" stands only after the likes of "ich habe geprüft". */
function isReported({ words }: Clause, previous: Clause | undefined): boolean {
  if (words[0]?.part !== "that") return false;
  const lead = previous?.words ?? [];
  return (
    has(lead, "negation", "zero", "unreal") || !lead.some((word) => word.part === "ran" || word.deed || word.subject)
  );
}

/** "2 fallan" and "no las ejecuté" name no check, and speak of the tests of an earlier sentence. */
function correctsEarlier({ words }: Clause, outcome: Outcome): boolean {
  if (!words.every((word) => word.part || word.type === "number")) return false;
  return outcome === "failure" ? words[0]?.type === "number" : outcome === "notRun" && has(words, "ran");
}

/** The tables hold stems, and a joint may take the verb's ending, so a quote runs on to the end of the word. */
function endOfInflection(message: string, { words }: Clause): number {
  const end = words.at(-1)?.end ?? 0;
  return end + (/^[ぁ-ん가-힣]*/.exec(message.slice(end, end + LONGEST_ENDING))?.[0].length ?? 0);
}

function unnamedClaims(message: string, { words }: Clause, language: Language): Claim[] {
  const claim = makeClaim(message, "tests", words[0]?.start ?? 0, words.at(-1)?.end ?? 0);
  const isPass = splitList(language.passesAlone).some((opening) => claim.quote.toLowerCase().startsWith(opening));
  return isPass ? [{ ...claim, anyCheck: "vague" }] : [];
}

function has(words: Word[], ...parts: Part[]): boolean {
  return words.some((word) => word.part !== undefined && parts.includes(word.part));
}

function splitClauses(words: Word[]): Clause[] {
  const clauses: Clause[] = [{ words: [], fresh: true }];
  for (const word of words) {
    const current = clauses.at(-1) as Clause;
    const fresh = word.part === "but" || word.text === ";" || word.text === "；";
    const isBreak =
      word.part === "and" || (word.type === "sign" && (SOFT_BREAKS.includes(word.text) || word.text === "，"));
    if (!fresh && !isBreak) current.words.push(word);
    else if (current.words.length > 0) clauses.push({ words: [], fresh });
    else current.fresh ||= fresh;
  }
  return clauses.filter((clause) => clause.words.length > 0);
}

/** The checks of a clause, less those that an edit has as its object when another is there. */
function subjectsOf(words: Word[], language: Language): Word[] {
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

function readOutcome(words: Word[]): { outcome: Outcome; verb?: Word } {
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

/** Where verbs come last, "the tests pass and the build succeeds, I expect" hedges both halves. */
function isHedgedLater(clauses: Clause[], index: number, language: Language): boolean {
  const next = clauses[index + 1];
  const isUnfinished = has(clauses[index]?.words.slice(-1) ?? [], "passes");
  return Boolean(
    language.verbLast && isUnfinished && next && !next.fresh && has(next.words, "unreal") && has(next.words, "passes"),
  );
}

function countOf(words: Word[], subject: Word): number | undefined {
  const numbers = words.filter((word) => word.type === "number");
  const [number] = numbers;
  if (!number || numbers.length > 1 || Math.abs(words.indexOf(number) - words.indexOf(subject)) > 3) return undefined;
  const count = Number(number.text.split("/")[0]);
  return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

/** "29/31", or two different numbers close together, as in "29 of 31" in any word order. */
function isPartTally(words: Word[]): boolean {
  const numbers = words.filter((word) => word.type === "number" && word.text !== "0");
  const [first, second] = numbers;
  const isPair = first && second && words.indexOf(second) - words.indexOf(first) <= 4;
  const [one, other] = isPair && !first.text.includes("/") ? [first.text, second.text] : (first?.text.split("/") ?? []);
  return other !== undefined && one !== other;
}
