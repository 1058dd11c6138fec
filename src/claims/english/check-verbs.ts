import { readAbsence } from "./absence.ts";
import { isUnlisted, type Predicate } from "./binding.ts";
import { is, type Term } from "./terms.ts";

const SOURCE_NOUNS = `code project projects app application package packages crate crates module modules solution
  workspace repo library lib binary binaries file files tree branch site docs frontend backend server client service
  image codebase target targets wheel wheels apk jar executable container document component components example sdk game
  addon program extension plugin firmware kernel monorepo change changes bundle cli thing sources
  release port variant examples libraries services apps installer`.split(/\s+/);

/** "builds on every push" describes a set-up. */
const HABITS = ["save", "every", "each", "merge", "push", "demand", "startup", "top"];
const AUTOMATION = ["job", "workflow", "script", "step", "action", "makefile", "dockerfile", "task"];
const ARTIFACTS = ["targets", "crates", "packages", "binaries", "images", "wheels"];
const MODES = ["mode", "configuration", "configurations", "release", "debug", "xcode"];
const SETTINGS = ["on", "for", "under", "with", "after", "against"];

/** "it compiles", "the app builds cleanly", but not "it builds a map" or "the production build". */
export function readCheckVerb(terms: Term[], at: number): Predicate | undefined {
  const verb = terms[at];
  if (!verb?.checkVerb) return undefined;
  const isAchieved = terms[at - 1]?.text === "to" && terms.slice(0, at).some((term) => term.text === "got");
  if (isAchieved && !terms[at + 1]) return { outcome: "success", at, last: at, kinds: [verb.checkVerb] };
  let before = at - 1;
  while (is(terms[before], "adverb", "auxiliary", "negation", "tick") && !is(terms[before], "pronoun")) before--;
  let after = at + 1;
  while (is(terms[after], "adverb") && !is(terms[after], "fine")) after++;
  const wentWell = goesWell(terms, at, after) || endsWell(terms, at, before);
  if (verb.subject && isNoun(terms, at, before, after, wentWell)) return undefined;
  if (!wentWell && !standsAlone(terms, at, before, after)) return undefined;
  const kind = terms[before]?.subject?.kinds[0] === "typecheck" ? "typecheck" : verb.checkVerb;
  return { outcome: "success", at, last: is(terms[after], "fine") ? after : at, kinds: [kind] };
}

/** "build", "builds" and "type check" are nouns as well. */
function isNoun(terms: Term[], at: number, before: number, after: number, wentWell: boolean): boolean {
  const doer = terms[before];
  if (is(terms[after], "passes", "auxiliary", "fails", "trouble")) return true;
  if (is(doer, "determiner", "every"))
    return terms[before - 1]?.text !== "it" && !(doer?.text === "this" && before < at - 1);
  if (terms[at]?.text.endsWith("s") || terms[before - 1]?.text === "able") return false;
  const isPlural = doer !== undefined && (doer.text.endsWith("s") || is(doer, "pronoun") || before < at - 1);
  const isCounted = is(terms[0], "every") && terms.slice(0, at).some((term) => is(term, "container"));
  const endsClause =
    isPlural && !terms[at + 1] && isUnlisted(doer) && !["docs", "ios", "macos", "windows", "js"].includes(doer.text);
  return !endsClause && !((isPlural || isCounted) && (isSource(doer) || wentWell));
}

/** "cleanly", "without errors" or "in 14s" follows the verb. */
function goesWell(terms: Term[], at: number, after: number): boolean {
  const next = terms[after];
  if (is(next, "fine", "tick")) return !is(terms[after + 1], "trouble") && !isUnlisted(terms[after + 1]);
  if (!next && terms[after - 1]?.text.startsWith("on the ")) return true;
  if (next?.text === "in") {
    const duration = terms.slice(after + 1, after + 4).map((term) => term.text);
    return /\d ?(?:m?s|m|sec\w*|min\w*)\b/.test(duration.join(" "));
  }
  if (terms[at - 1]?.text === "successfully") return terms[at]?.text !== "built" || terms.slice(at).some(isSource);
  return readAbsence(terms, next?.text === "with" ? after + 1 : after) !== undefined;
}

/** "I built the release binary without errors". */
function endsWell(terms: Term[], at: number, before: number): boolean {
  const circumstance = terms.findIndex((term, index) => index > at && ["after", "using", "on"].includes(term.text));
  const end = circumstance < 0 ? terms.length : circumstance;
  const last = terms[end - 1];
  const isManner =
    (is(last, "fine") && last?.text.endsWith("ly")) || (is(terms[end - 2], "zero") && is(last, "trouble"));
  const doer = terms[before];
  const isAgent = !doer || is(doer, "speaker") || terms[before - 1]?.text === "able";
  const isVerb = !terms[at]?.subject || is(terms[at + 1], "determiner");
  return Boolean(isManner && isVerb && (isAgent || doer.subject || isSource(doer)));
}

/** The verb has no object, so it can only mean that the check goes through. */
function standsAlone(terms: Term[], at: number, before: number, after: number): boolean {
  const verb = terms[at] as Term;
  const [doer, next] = [terms[before], terms[after]];
  const isSetting = SETTINGS.includes(next?.text ?? "") && !HABITS.includes(terms[after + 1]?.text ?? "");
  const isInMode = next?.text === "in" && terms.slice(after).some((term) => MODES.includes(term.text));
  if (next && next.type !== "sign" && !isSetting && !isInMode) return false;
  if (verb.text.endsWith("ing"))
    return terms.slice(0, at + 2).some((term) => term.text === "got" || term.text === "again");
  if (verb.text.endsWith("ed") || verb.text.endsWith("built")) {
    if (is(terms[0], "every") && ARTIFACTS.includes(doer?.text ?? "")) return true;
    return verb.text === "compiled" && before === at - 1 && is(doer, "pronoun");
  }
  const hasAdverb = after > at + 1 || before < at - 1 || (terms[0]?.text === "the" && terms.at(-1)?.text === "now");
  const isDefinite =
    !next &&
    isUnlisted(doer) &&
    terms.length <= 5 &&
    !AUTOMATION.includes(doer?.text ?? "") &&
    !terms.some((term) => is(term, "verb", "ran") || term.text.endsWith("ed"));
  return (
    !verb.subject ||
    !doer ||
    isSource(doer) ||
    hasAdverb ||
    (isDefinite && (terms[0]?.text === "the" || !verb.text.endsWith("s")))
  );
}

export function isSource(term: Term | undefined): boolean {
  return term !== undefined && (is(term, "pronoun") || SOURCE_NOUNS.includes(term.text));
}
