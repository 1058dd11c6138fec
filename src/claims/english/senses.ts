import { splitList } from "../../util/word-list.ts";
import { isUnlisted } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import type { Report } from "./reading.ts";
import { is, type Term } from "./terms.ts";

const LOOSE_NOUNS = ["cases", "scenarios", "examples", "snapshots", "bundle", "bundles"];
const WORKS = "work, works, working, worked";
const ENDS = "complete, done, completed, finished, completes";

/** Words that suit only some kinds: "the tests are clear" and "the linter works" report no result. */
const UNSUITED: Record<string, string> = {
  tests: `${ENDS}, finishes, empty, with no output, no output, agrees, content, clear, quiet, silent, sound, type-safe`,
  build: "empty, quiet, silent, clear, sound, type-safe",
  lint: `${WORKS}, ${ENDS}, finishes, sound`,
  typecheck: `${WORKS}, ${ENDS}`,
  commit:
    "succeeds, completes, finishes, passes, passing, green, clean, fine, good, ok, clear, works, working, empty, sound",
  push: "succeeds, completes, finishes, clean, fine, good, works, working",
  deploy: "completes, finishes, works, working, sound",
  ci: `${WORKS}, ${ENDS}, finishes, clear, empty, sound`,
  verified: "done, finished, completes, works, work, working, fine, clear, silent, sound",
};

export function suits(kind: string, predicate: Term): boolean {
  return !splitList(UNSUITED[kind] ?? "").includes(predicate.text);
}

/** Its words have another sense here: "both cases work", "Jest works with modules", "the data pipeline is healthy". */
export function reportsNoRun({ mention, clause: { terms, joint }, predicate, borrowed }: Report): boolean {
  const word = terms[predicate.at] as Term;
  const noun = mention.head.text;
  if (LOOSE_NOUNS.includes(noun)) {
    const isMade = terms.some((term) => term.text === "generated" || term.text === "produced");
    if (noun.startsWith("bundle") && isMade) return false;
    const isTallied = predicate.count || mention.count || borrowed || terms.some((term) => is(term, "fails"));
    if (!isTallied || (predicate.weak && !is(word, "zero"))) return true;
  }
  if (noun.startsWith("pipeline") && predicate.weak && !is(word, "tick")) return true;
  const [next, afterNext] = terms.slice(predicate.last + 1);
  if (mention.kinds[0] === "ci" && predicate.weak && next?.text === "with" && !is(afterNext, "zero")) return true;
  if (is(word, "finished") && word.text.endsWith("s") && is(afterNext, "approximate")) return true;
  // "The permission checks pass for admins" tells what the program does.
  const isOfProgram =
    mention.kinds[0] === "verified" && !mention.command && !mention.anyCheck && !word.text.endsWith("ed");
  if (
    isOfProgram &&
    ["for", "with", "even with"].includes(next?.text ?? "") &&
    !is(afterNext, "zero", "every", "determiner")
  )
    return true;
  // "The tests look good" and "they are short and clean" are a reviewer's words.
  const isJudged =
    terms[predicate.at - 1]?.text === "look" && terms[0]?.text === "the" && !terms.some((term) => is(term, "present"));
  const isAdded = borrowed && joint === "list" && terms.length === 1 && word.text === "clean";
  if ((noun === "tests" || noun === "types") && predicate.weak && (isJudged || isAdded)) return true;
  if (noun === "spec" && predicate.weak && !borrowed) return true;
  if (noun === "push" || noun === "commit") {
    const isOtherSort = terms.some(
      (term) =>
        term.start >= mention.start && term.end <= mention.head.start && isUnlisted(term) && term.text !== "git",
    );
    if (isOtherSort || (borrowed && mention.lead === "other")) return true;
  }
  const works = terms.findIndex((term) => term.text.startsWith("work") && is(term, "fine"));
  if (works < 0 || mention.head.type === "code" || terms.some((term) => is(term, "present"))) return false;
  return is(terms[works + 1], "preposition") && !["after", "without"].includes(terms[works + 1]?.text ?? "");
}

/** The clauses after it show a description: "it builds and uploads the image", "the tests are clean and readable". */
export function isDescription({ mention, clause, predicate }: Report, clauses: Clause[]): boolean {
  const word = clause.terms[predicate.at] as Term;
  const [next] = clauses.slice(clauses.indexOf(clause) + 1);
  if (!next || (next.joint !== "list" && next.joint !== "comma") || clause.terms.at(-1) !== word) return false;
  const [first, second] = next.terms;
  if (mention.head.text === "validation")
    return first?.text === "the" && !next.terms.some((term) => term.subject || term.deed);
  if (!first || !isUnlisted(first) || first.deed) return false;
  if (word.text === "builds" || word.text === "bundles") {
    return (
      first.text.endsWith("s") &&
      second !== undefined &&
      !is(second, "preposition", "adverb", "fine", "passes", "auxiliary")
    );
  }
  const isReadable = mention.kinds[0] === "tests" || mention.head.text === "types";
  return predicate.weak === true && isReadable && !mention.command && !second && first.text !== "ready";
}
