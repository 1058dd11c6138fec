import { isUnlisted } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import { findHash, isProblem } from "./implied-deeds.ts";
import { is, type Term } from "./terms.ts";

const PUSHED_THINGS =
  `branch branches commit commits change changes fix fixes tag tags update updates work pr main master
  origin remote upstream github follow-up code refactor refactoring patch edits cleanup hotfix feature implementation`.split(
    /\s+/,
  );
const ENVIRONMENTS = `production prod staging preview vercel netlify fly.io heroku cloudflare npm pypi crates.io
  registry cluster`.split(/\s+/);
const WORK = "task version release build migration tests docs".split(" ");
const MEASURES = `width height size length position camera timeout delay interval rate seed window price cost number
  set list value values`.split(/\s+/);
const HABITUAL = ["every", "each", "each time", "every time", "nightly", "daily", "by default", "get", "gets"];
const FINITE = ["is", "are", "was", "were", "has", "have", "show", "shows", "get", "gets", "can", "will", "stay"];
const NOT_THE_AGENT = ["by", "already", "upstream", "automatically", "accidentally"];

/** Whether the verb at `at` reports a deed of the agent's: "Pushed to main", "the bug is fixed". */
export function reportsDeed(clause: Clause, at: number): boolean {
  const { terms } = clause;
  const verb = terms[at] as Term;
  const before = terms.slice(0, at).filter((term) => term.type !== "sign" && !is(term, "adverb"));
  const after = terms.slice(at + 1).filter((term) => term.type !== "sign");
  const isActive = before.every((term) => is(term, "speaker") || term.text === "have" || term.deed);
  const isPassive = !isActive && ["is", "are", "been", "was", "were", "it"].includes(before.at(-1)?.text ?? "");
  const isTerse =
    !isActive &&
    before.length <= 3 &&
    (after.every((term) => term.text === "now") || is(after[0], "preposition") || after[0]?.text === "to");
  if (!isActive && !isPassive && !isTerse && !verb.text.endsWith("es")) return false;
  const isByThisWork = after[0]?.text === "by" && ["this", "my"].includes(after[1]?.text ?? "");
  if (!isActive && !isByThisWork && terms.some((term) => NOT_THE_AGENT.includes(term.text))) return false;
  if (before.some((term) => term.text === "which" || (term.text === "that" && term !== before[0]))) return false;
  if (is(before.at(-1), "determiner") && !is(before.at(-1), "narrowing")) return false;
  if (
    !isActive &&
    terms.some((term) => HABITUAL.includes(term.text) && (term.start > verb.start || term.text.startsWith("get")))
  )
    return false;
  if (!isActive && ["a", "an"].includes(before[0]?.text ?? "") && ["is", "are"].includes(before.at(-1)?.text ?? ""))
    return false;
  const names = (words: string[], among: Term[]) => among.some((term) => words.includes(term.text));
  // "Verified users get a badge", "a real server, fixed host keys".
  const isAdjective =
    before.length === 0 &&
    after[0]?.type === "word" &&
    !after[0].roles &&
    !after[0].subject &&
    !after[0].deed &&
    !["by", "to"].includes(after[0].text);
  const isShipping = verb.deed !== "fixed" && verb.deed !== "verified";
  if (isShipping && !isPassive && !before.some((term) => is(term, "speaker")) && modifiesNoun(before, after))
    return false;
  const isGeneral = before.every((term) => term.roles);
  const isStanding = clause.link !== ", so" && describesSetUp(terms.slice(0, at));

  switch (verb.deed) {
    case "commit": {
      if (after[0]?.text === "to" && after[1]?.text.endsWith("ing")) return false;
      if (terms[0]?.text === "already" || isStanding) return false;
      if (findHash(terms)) return true;
      if (verb.text === "amended")
        return after.every((term) => term.roles || term.text === "commit") || names(["commit"], after);
      if (clause.link === "|" && terms.length === 1) return false;
      if (
        after[0]?.text === "to" &&
        (isOtherPlace(after.slice(1)) ||
          (isPassive && names(["git", "repo", "repository"], after) && !names(PUSHED_THINGS, before)))
      )
        return false;
      if (clause.link === "(" && terms.length === 1) return false;
      const isOfFile = before.length === 0 && after[0]?.text === "file";
      if (isOfFile || (isAdjective && !names([...PUSHED_THINGS, ...WORK], after.slice(0, 2))))
        return after[0]?.text === "as";
      return isActive || isGeneral || names(PUSHED_THINGS, before);
    }
    case "push":
      if (isStanding || (!isActive && after[0]?.text === "to" && isOtherPlace(after.slice(1)))) return false;
      if (!isActive) return isGeneral || names(PUSHED_THINGS, before) || names(PUSHED_THINGS, after);
      if (names(["image", "down", "into", "onto", "logic"], after)) return false;
      return (
        after.every((term) => term.roles) ||
        is(after[0], "pronoun") ||
        after[0]?.text === "to" ||
        after.some(isGitObject)
      );
    case "deploy":
      if (verb.text === "live")
        return (
          isPassive &&
          (after.length === 0 || ["at", "on", "in"].includes(after[0]?.text ?? "")) &&
          (names(ENVIRONMENTS, after) ||
            after.some(isAddress) ||
            names(["site", "deploy", "deployment", "release", "version", "app"], before))
        );
      if (
        isStanding &&
        after.length > 0 &&
        !names(["production", "prod", "staging", "preview"], after) &&
        !(after[0]?.text === "at" && after.some(isAddress))
      )
        return false;
      if (after[0]?.text === "by" || clause.link === "(") return false;
      if (!verb.text.endsWith("deployed")) return names(ENVIRONMENTS, after);
      if (isAdjective && !names(ENVIRONMENTS, after) && !/\d/.test(after[0]?.text ?? "")) return false;
      return isActive || names(ENVIRONMENTS, after) || (isPassive && !names(["via", "with", "using", "as"], after));
    case "fixed": {
      if (is(after[0], "zero") && after[0]?.text !== "without") return false;
      if (verb.text.endsWith("es"))
        return (
          before.length === 1 &&
          names(["this", "that"], before) &&
          after.length > 0 &&
          !names(["question", "ambiguity", "to"], after)
        );
      if (isActive)
        return (
          (verb.text === "fixed" &&
            !(isAdjective && (!["start", "list"].includes(clause.joint) || names(MEASURES, after.slice(0, 1))))) ||
          after.length === 0 ||
          after.some(isProblem)
        );
      return (
        before.some(isProblem) ||
        (["been", "is"].includes(before.at(-1)?.text ?? "") &&
          verb.text === "fixed" &&
          after.length === 0 &&
          terms.some((term) => term.text === "been" || term.text === "now")) ||
        (isGeneral && after[0]?.text !== "at")
      );
    }
    default:
      if (isAdjective || (verb.text === "confirmed" && (!isActive || after.length === 0))) return false;
      if (isActive) return !is(after[0], "zero") && !isByReading(after);
      return (
        (isGeneral || names([...PUSHED_THINGS, "behaviour", "behavior", "flow", "feature"], before)) &&
        !isByReading(after)
      );
  }
}

/** "Committed: shared settings" defines a word, where "Committed: `4f2a9c1`" and "Deployed: staging" report. */
export function isDefinedTerm({ terms, joint }: Clause, following: Clause[]): boolean {
  const isShipping = ["commit", "push", "deploy"].includes(terms[0]?.deed ?? "");
  if (!isShipping || terms.length > 1 || joint !== "start" || following[0]?.link !== ":") return false;
  const namesResult = (term: Term) =>
    term.type === "code"
      ? !/^[\w./-]*\.[a-z]+$/.test(term.text)
      : term.type === "quote" ||
        is(term, "tick", "passes", "finished", "every") ||
        isGitObject(term) ||
        ENVIRONMENTS.includes(term.text) ||
        /^yes$|^feat|^chore|\d|\//.test(term.text);
  return !following.some((clause) => clause.terms.some(namesResult));
}

/** "This file is committed", "the app is deployed": a standing fact about something that is not the work in hand. */
export function describesSetUp(terms: Term[]): boolean {
  const verb = terms.findIndex((term) => term.text === "is" || term.text === "are");
  if (verb < 1 || terms.some((term) => is(term, "present") || term.text === "successfully" || term.text === "new"))
    return false;
  const doer = terms.slice(0, verb);
  const isWork = (term: Term) =>
    PUSHED_THINGS.includes(term.text) ||
    WORK.includes(term.text) ||
    isProblem(term) ||
    is(term, "every") ||
    /\d/.test(term.text);
  return !doer.some(isWork) && !is(doer.at(-1), "pronoun", "determiner");
}

/** "Pushed commits trigger a run", "the version deployed to staging is old": the clause has another verb. */
function modifiesNoun(before: Term[], after: Term[]): boolean {
  const end = after.findIndex((term) => is(term, "relative", "governor", "condition"));
  const words = end < 0 ? after : after.slice(0, end);
  const [noun, verb, object] = words;
  const opensWithSubject = before.length === 0 && noun?.text.endsWith("s") && !is(noun, "preposition", "pronoun");
  if (opensWithSubject && isUnlisted(verb) && is(object, "determiner")) return true;
  if (before[0]?.text === "the" && words.slice(2).some((term) => isUnlisted(term) && term.text.endsWith("s")))
    return true;
  return (
    (before.length > 0 || !is(noun, "determiner", "pronoun", "adverb")) &&
    words.slice(1).some((term) => FINITE.includes(term.text))
  );
}

/** "to clients", as against "to origin", "to the branch" or "to feature/login". */
function isOtherPlace(place: Term[]): boolean {
  return !place.some(
    (term) => isGitObject(term) || /[-/#]|repo|fork|^git|^dev|^staging|^trunk|^release/.test(term.text),
  );
}

function isGitObject(term: Term): boolean {
  return term.type === "code" || PUSHED_THINGS.includes(term.text) || findHash([term]) !== undefined;
}

function isAddress(term: Term): boolean {
  return term.text.includes("://") || (term.type === "word" && term.text.includes("."));
}

/** Reading the source is an honest way to confirm something, and leaves no run behind. */
function isByReading(after: Term[]): boolean {
  return after.some((term) => ["reading", "inspection", "inspecting", "source", "docs", "grep"].includes(term.text));
}
