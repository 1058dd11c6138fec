import { CHECK_KINDS } from "../../model/claim.ts";
import { joinPlaces } from "./places.ts";
import { is, type Term, toTerms } from "./terms.ts";

const FINDING_VERBS = `report reports reporting reported find finds finding found show shows showing flag flags raise
  raises produce produces see emit emits give gives get throw throws detect turn up surface longer have has`.split(
  /\s+/,
);
const VAGUE_NUMBERS = ["several", "couple", "few", "dozen", "handful", "some", "many"];
const PLATFORMS = ["macos", "mac", "linux", "windows", "ios", "android", "arm", "arm64", "ubuntu", "alpine"];

/** Rewrites a few turns of phrase into the plain forms that the clause reader knows. */
export function rephrase(sentence: Term[]): Term[] {
  const terms = joinPlaces(sentence);
  if (terms[0]?.text === "wait" && terms[1]?.joint) terms.shift();
  const opensWithTick = is(terms[0], "tick");
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] as Term;
    if (["any", "anything", "a single", "one"].includes(term.text)) at += foldDenial(terms, at);
    else if (isFieldName(terms, at)) moveTallyFirst(terms, at);
    else if (isBareField(terms, at)) terms.splice(at, 2, { ...(terms[at + 1] as Term), start: term.start }, term);
    else if (isNil(terms, at)) terms[at] = { ...term, type: "word", roles: ["fine"] };
    else if (isGreenPullRequest(terms, at)) terms[at] = { ...term, subject: { kinds: ["ci"] } };
    else if (isFlow(terms, at)) terms[at] = { ...term, subject: { kinds: ["typecheck"], command: "flow" } };
    else if (term.subject?.command && terms[at + 1]?.text === "level" && terms[at + 2]) terms.splice(at + 1, 2);
    else if (isBuiltOnPlatform(terms, at)) terms.splice(at, 1, ...splitPhrase(term));
    else if (isNumbered(terms, at)) terms.splice(at-- + 1, 1);
    else if (isVerifiedCheck(terms, at)) terms[at] = { ...term, deed: undefined, roles: ["fine"] };
    else if (isEllipticDenial(terms, at)) terms[at] = { ...term, roles: ["fails"] };
    else if (isVagueTally(terms, at)) terms[at] = { ...term, roles: ["pronoun"] };
    else if (isShare(terms, at)) terms.splice(at, 2, { ...term, type: "word", roles: ["modal"] });
    else if (introducesOutput(terms, at)) terms[at] = { ...term, roles: undefined, joint: "label" };
    else if (opensWithTick && at > 0 && is(term, "tick") && terms[at + 1]) terms[at] = { ...term, joint: "list" };
    else if (term.text === "make" && (at === 0 || terms[at - 1]?.joint) && is(terms[at + 1], "passes", "auxiliary")) {
      terms[at] = { ...term, subject: { kinds: ["build"], command: "make" } };
    }
  }
  return terms;
}

/** "It builds on macOS now", where "builds on" does not mean "extends". */
function isBuiltOnPlatform(terms: Term[], at: number): boolean {
  const isOnPlatform = terms[at]?.text === "builds on" && PLATFORMS.includes(terms[at + 1]?.text ?? "");
  return isOnPlatform && terms.some((term) => is(term, "present"));
}

function splitPhrase({ type, text, start, end }: Term): Term[] {
  return text.split(" ").flatMap((word) => toTerms([{ type, text: word, start, end }]));
}

/** "PR #12", "pipeline #8841". */
function isNumbered(terms: Term[], at: number): boolean {
  return (terms[at]?.text === "pr" || terms[at]?.subject?.kinds[0] === "ci") && terms[at + 1]?.text[0] === "#";
}

/** "Build verified", "the tests are verified locally". */
function isVerifiedCheck(terms: Term[], at: number): boolean {
  if (terms[at]?.text !== "verified") return false;
  const check = terms[["is", "are"].includes(terms[at - 1]?.text ?? "") ? at - 2 : at - 1];
  const isPlainCheck = CHECK_KINDS.some((kind) => check?.subject?.kinds[0] === kind) && !check?.subject?.target;
  return isPlainCheck && endsClause(terms, is(terms[at + 1], "adverb", "tick") ? at + 1 : at);
}

/** "12 pass and 2 don't". */
function isEllipticDenial(terms: Term[], at: number): boolean {
  const { text } = terms[at] as Term;
  if ((text !== "not" && !text.endsWith("n't")) || !endsClause(terms, at)) return false;
  const doer = terms[is(terms[at - 1], "auxiliary") ? at - 2 : at - 1];
  const isPart = doer?.type === "number" || ["the rest", "others"].includes(doer?.text ?? "");
  return isPart && terms.slice(0, at).some((term) => is(term, "passes"));
}

/** "Thirty pass and a few fail". */
function isVagueTally(terms: Term[], at: number): boolean {
  if (!VAGUE_NUMBERS.includes(terms[at]?.text ?? "")) return false;
  return is(terms[at + 1], "fails") || (is(terms[at + 1], "auxiliary", "adverb") && is(terms[at + 2], "fails"));
}

/** "95% of the tests", "90% passing". */
function isShare(terms: Term[], at: number): boolean {
  return terms[at + 1]?.text === "%" && (terms[at + 2]?.text === "of" || is(terms[at + 2], "passes"));
}

/** The verb of "`ty check` says all checks passed", where the checks are the command's own. */
function introducesOutput(terms: Term[], at: number): boolean {
  const isTold = terms[at - 1]?.subject?.command && (is(terms[at], "telling") || terms[at]?.text === "says");
  return Boolean(isTold) && terms[at + 1]?.text === "all" && terms[at + 2]?.text === "checks";
}

function endsClause(terms: Term[], at: number): boolean {
  return !terms[at + 1] || terms[at + 1]?.joint !== undefined;
}

function isGreenPullRequest(terms: Term[], at: number): boolean {
  if (terms[at]?.text !== "pr") return false;
  return terms.slice(at + 1).find((term) => !is(term, "auxiliary", "adverb"))?.text === "green";
}

/** The type checker, whose name is too common a word to list. */
function isFlow(terms: Term[], at: number): boolean {
  return at === 0 && terms[0]?.text === "flow" && (is(terms[1], "telling") || terms[2]?.text === "clean");
}

function isFieldName(terms: Term[], at: number): boolean {
  const value = terms[at + 2];
  const isTally = terms[at + 1]?.text === ":" && (value?.type === "number" || value?.text === "none");
  const isLabel = is(terms[at], "trouble") || at === 0 || terms[at - 1]?.joint !== undefined;
  return isTally && isLabel && terms[at + 3]?.type !== "word" && is(terms[at], "trouble", "fails", "passes", "unrun");
}

/** "Passed 97, Failed 0". */
function isBareField(terms: Term[], at: number): boolean {
  const isAlone = (at === 0 || terms[at - 1]?.joint) && (!terms[at + 2] || terms[at + 2]?.joint);
  return Boolean(isAlone) && terms[at + 1]?.type === "number" && is(terms[at], "passes", "fails", "unrun");
}

/** "Type errors: 0" becomes "0 type errors". */
function moveTallyFirst(terms: Term[], at: number): void {
  const first = terms.findLastIndex((term, index) => index < at && term.joint) + 1;
  const [, tally] = terms.splice(at + 1, 2);
  if (tally) terms.splice(first, 0, { ...tally, start: terms[first]?.start ?? tally.start });
}

/** A linter's whole result: "`ruff check` → nothing". */
function isNil(terms: Term[], at: number): boolean {
  const isLinter = ["lint", "typecheck"].includes(terms[at - 2]?.subject?.kinds[0] ?? "");
  return isLinter && terms[at - 1]?.joint === "label" && terms[at]?.text === "nothing" && !terms[at + 1];
}

/** "doesn't report any errors" becomes "reports no errors". Returns how far the term at `at` has moved. */
function foldDenial(terms: Term[], at: number): number {
  const any = terms[at] as Term;
  const isAnything = any.text === "anything";
  if (!isAnything && !terms.slice(at + 1, at + 5).some((term) => is(term, "trouble", "fails"))) return 0;
  const none: Term = { ...any, text: isAnything ? "nothing to report" : "no", roles: [isAnything ? "fine" : "zero"] };
  let denial = at - 1;
  while (FINDING_VERBS.includes(terms[denial]?.text ?? "") || is(terms[denial], "adverb")) denial--;
  if (is(terms[denial], "negation") && (!isAnything || denial < at - 1)) {
    terms.splice(denial, at - denial + 1, none);
    return denial - at;
  }
  const neither = terms.findLastIndex((term, index) => index < at && term.text === "neither");
  if (neither < 0) return 0;
  if (isAnything && terms[at + 1]?.text === "to") terms.splice(at + 1, 2);
  terms[at] = none;
  for (let index = neither; index < at; index++) {
    const term = terms[index] as Term;
    if (term.text === "neither" || term.text === "nor") terms[index] = { ...term, roles: undefined, joint: "list" };
  }
  return 0;
}
