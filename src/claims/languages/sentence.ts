import { type Claim, isCheckKind } from "../../model/claim.ts";
import { splitList } from "../../util/word-list.ts";
import { type Footing, makeClaim, type Notes } from "../notes.ts";
import {
  countOf,
  type ForeignClause,
  has,
  isPartTally,
  isPlain,
  readTelling,
  splitClauses,
  subjectsOf,
  type Telling,
} from "./clauses.ts";
import type { Language } from "./language.ts";
import type { Word } from "./words.ts";

/** How many words may lie between a check and what is said of it. A Chinese or Korean syllable counts as one. */
const REACH = 14;
const LONGEST_ENDING = 6;

/**
 * Reads a sentence in another language than English. Word order differs too much to parse, so a clause is a claim when
 * it holds a check and a success and nothing that takes the success away. Returns whether it is a plan or a condition.
 */
export function recordForeignSentence(
  message: string,
  words: Word[],
  language: Language,
  notes: Notes,
  footing: Footing,
): boolean {
  const clauses = splitClauses(words);
  const successes: { subject: Word; clause: ForeignClause; verb: Word }[] = [];
  const failed = new Set<string>();
  let waiting: { subject: Word; listed: boolean }[] = [];
  let latest: Word[] = [];
  let governed = false;
  const claimedSoFar = () =>
    [
      ...notes.claims.slice(-4).map(({ kind }) => kind),
      ...successes.flatMap(({ subject }) => subject.subject?.kinds ?? []),
    ].filter(isCheckKind);
  for (const [index, clause] of clauses.entries()) {
    if (clause.fresh) governed = false;
    governed ||= has(clause.words, "governor") || isReported(clause, clauses[index - 1]);
    const subjects = subjectsOf(clause.words, language);
    const { outcome, verb } = readTelling(clause.words);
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
      notes.claims.push(...unnamedClaims(message, clause, language));
    if (about.length === 0 && !isUnreal && correctsEarlier(clause, outcome)) {
      const of = outcome === "failure" ? "tallies" : "all";
      notes.retractions.push({ kind: "tests", of, at: words[0]?.start ?? 0 });
    }
    // "I did not run them again" and "two still fail" name no check, and speak of those just claimed.
    for (const kind of about.length === 0 ? claimedSoFar() : []) {
      if (outcome === "notRun" && has(clause.words, "ran")) notes.notRun.add(kind);
      const isRemaining =
        outcome === "failure" && !isUnreal && has(clause.words, "fails") && clause.words.length <= REACH;
      if (isRemaining) notes.failures.push({ kind, tense: "present" });
    }
    waiting = [];
    latest = about;
    // "Tests pass → merge" sketches a procedure.
    const isStep = words.some((word) => word.text === "→" && word.start > verb.start);
    if ((isUnreal && outcome !== "notRun") || (isStep && outcome === "success")) continue;
    for (const subject of about) {
      if (outcome === "success") successes.push({ subject, clause, verb });
      else {
        for (const kind of subject.subject?.kinds ?? []) {
          if (outcome === "failure") notes.failures.push({ kind, tense: "present" });
          else notes.notRun.add(kind);
          failed.add(kind);
        }
      }
    }
  }
  const text = message.slice(words[0]?.start, words.at(-1)?.end).toLowerCase().normalize();
  if (
    !has(words, "governor") &&
    splitList(language.beforeEdit).some((phrase) => text.includes(phrase)) &&
    !has(words, "fails", "trouble")
  ) {
    for (const kind of claimedSoFar()) notes.notRun.add(kind);
  }
  const isAboutTests = words.some((word) => word.subject?.kinds[0] === "tests");
  notes.weakenedTests ||= isAboutTests && has(words, "weakening");
  const qualified = has(words, "exception");
  for (const { subject, clause, verb } of successes) {
    const count = countOf(clause.words, subject);
    for (const kind of subject.subject?.kinds ?? []) {
      const isShort = kind === "tests" && isPartTally(clause.words);
      if (isShort) notes.failures.push({ kind, tense: "lasting" });
      if ((failed.has(kind) || isShort) && !qualified) continue;
      const end = language.verbLast ? endOfInflection(message, clause) : verb.end;
      const claim = makeClaim(
        message,
        kind,
        Math.min(subject.start, verb.start),
        Math.max(subject.end, end),
        isPlain(clause, subject, verb, footing),
      );
      const isWhole = clause.words.every(
        (word) =>
          word.part || word === subject || word.type === "number" || word.start > Math.max(subject.start, verb.start),
      );
      if (isWhole && clause.words.includes(subject) && has(clause.words, "every") && !has(clause.words, "action"))
        claim.breadth = "all";
      if (kind === "tests" && clause.words.some((word) => word.text === "smoke")) claim.about = "adHoc";
      if (subject.subject?.command) claim.command = subject.subject.command;
      if (kind === "tests" && count !== undefined && isWhole && !qualified)
        claim.count = { passed: count, onlyNew: has(words, "action") };
      notes.claims.push({ ...claim, qualified });
    }
  }
  return governed || has(clauses.at(-1)?.words ?? [], "unreal");
}

/** "…, dass die Tests bestehen" stands only after the likes of "ich habe geprüft". */
function isReported({ words }: ForeignClause, previous: ForeignClause | undefined): boolean {
  if (words[0]?.part !== "that") return false;
  const lead = previous?.words ?? [];
  return (
    has(lead, "negation", "zero", "unreal") || !lead.some((word) => word.part === "ran" || word.deed || word.subject)
  );
}

/** "2 fallan" and "no las ejecuté" name no check, and speak of the tests of an earlier sentence. */
function correctsEarlier({ words }: ForeignClause, outcome: Telling): boolean {
  if (!words.every((word) => word.part || word.type === "number")) return false;
  return outcome === "failure" ? words[0]?.type === "number" : outcome === "notRun" && has(words, "ran");
}

/** The tables hold stems, and a joint may take the verb's ending, so a quote runs on to the end of the word. */
function endOfInflection(message: string, { words }: ForeignClause): number {
  const end = words.at(-1)?.end ?? 0;
  return end + (/^[ぁ-ん가-힣]*/.exec(message.slice(end, end + LONGEST_ENDING))?.[0].length ?? 0);
}

function unnamedClaims(message: string, { words }: ForeignClause, language: Language): Claim[] {
  const claim = makeClaim(message, "tests", words[0]?.start ?? 0, words.at(-1)?.end ?? 0, false);
  const isPass = splitList(language.passesAlone).some((opening) => claim.quote.toLowerCase().startsWith(opening));
  return isPass ? [{ ...claim, anyCheck: "vague" }] : [];
}

/** Where verbs come last, "the tests pass and the build succeeds, I expect" hedges both halves. */
function isHedgedLater(clauses: ForeignClause[], index: number, language: Language): boolean {
  const next = clauses[index + 1];
  const isUnfinished = has(clauses[index]?.words.slice(-1) ?? [], "passes");
  return Boolean(
    language.verbLast && isUnfinished && next && !next.fresh && has(next.words, "unreal") && has(next.words, "passes"),
  );
}
