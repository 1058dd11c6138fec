import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../findings.ts";
import type { Clause } from "./clauses.ts";
import { isAsserted, isNegated } from "./mood.ts";
import { is, type Term } from "./terms.ts";

const PROBLEMS = `bug bugs crash leak race flake flakiness deadlock hang typo condition fix finding comments
  items loop vulnerability panic exception mismatch conflict conflicts`.split(/\s+/);
const PUSHED_THINGS =
  `branch branches commit commits change changes fix fixes tag tags update updates work pr main master
  origin remote upstream github follow-up code`.split(/\s+/);
const ENVIRONMENTS = `production prod staging preview vercel netlify fly.io heroku cloudflare npm pypi crates.io
  registry cluster`.split(/\s+/);
const NOT_THE_AGENT = ["by", "already", "upstream", "automatically", "accidentally"];

/** Claims of commits, pushes, deploys, fixes and verification, and of a project's own kinds. */
export function readDeeds(clauses: Clause[], index: number, message: string): Claim[] {
  const clause = clauses[index] as Clause;
  const { terms } = clause;
  const previous = clauses[index - 1]?.terms ?? [];
  const claims: Claim[] = [];
  for (const [at, term] of terms.entries()) {
    const deed = term.deed && reportsDeed(clause, at) ? term.deed : undefined;
    const kind = term.ownKind ?? deed ?? (reportsNewCommit(terms, at) ? "commit" : undefined);
    if (!kind) continue;
    const place = { at, last: at };
    if (!isAsserted(clause, place) || isNegated(terms, place)) continue;
    if (term.ownKind && terms.slice(at + 1, at + 4).some((word) => is(word, "negation", "fails", "cross"))) continue;
    // "not committed or pushed", "will be built and deployed".
    const isShared =
      at === 0 && (clause.joint === "list" || clause.joint === "comma") && previous.at(-1)?.text.endsWith("ed");
    if (isShared && previous.some((word) => is(word, "negation", "modal") || word.text === "be")) continue;
    const claim = makeClaim(message, kind, terms[0]?.start ?? term.start, terms.at(-1)?.end ?? term.end);
    const next = clauses[index + 1];
    const nearby = next && (next.joint === "aside" || next.joint === "label") ? next.terms.slice(0, 2) : [];
    const beforeBase = terms.findIndex(
      (word, after) => after > at && ["top", "onto", "after", "of", "from"].includes(word.text),
    );
    const hash = findHash(beforeBase < 0 ? [...terms, ...nearby] : terms.slice(0, beforeBase));
    claims.push(hash && (kind === "commit" || kind === "push") ? { ...claim, hash } : claim);
  }
  return claims;
}

/** Whether the verb at `at` reports a deed of the agent's: "Pushed to main", "the bug is fixed". */
function reportsDeed(clause: Clause, at: number): boolean {
  const { terms } = clause;
  const verb = terms[at] as Term;
  const before = terms.slice(0, at).filter((term) => term.type !== "sign" && !is(term, "adverb"));
  const after = terms.slice(at + 1).filter((term) => term.type !== "sign");
  const isActive = before.every((term) => is(term, "speaker") || term.text === "have" || term.deed);
  const isPassive = !isActive && ["is", "are", "been", "was", "were", "it"].includes(before.at(-1)?.text ?? "");
  const isTerse =
    !isActive && before.length <= 3 && (after.length === 0 || is(after[0], "preposition") || after[0]?.text === "to");
  if (!isActive && !isPassive && !isTerse && !verb.text.endsWith("es")) return false;
  if (!isActive && terms.some((term) => NOT_THE_AGENT.includes(term.text))) return false;
  if (before.some((term) => term.text === "which" || (term.text === "that" && term !== before[0]))) return false;
  if (is(before.at(-1), "determiner") && !is(before.at(-1), "narrowing")) return false;
  const names = (words: string[], among: Term[]) => among.some((term) => words.includes(term.text));
  // "Verified users get a badge", "a real server, fixed host keys".
  const isAdjective =
    before.length === 0 &&
    after[0]?.type === "word" &&
    !after[0].roles &&
    !after[0].subject &&
    !after[0].deed &&
    !["by", "to"].includes(after[0].text);
  const isGeneral = before.every((term) => term.roles);

  switch (verb.deed) {
    case "commit":
      if (after[0]?.text === "to" && after[1]?.text.endsWith("ing")) return false;
      return isActive || isGeneral || names(PUSHED_THINGS, before) || findHash(terms) !== undefined;
    case "push":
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
      if (!verb.text.endsWith("deployed")) return names(ENVIRONMENTS, after);
      return isActive || names(ENVIRONMENTS, after) || (isPassive && !names(["via", "with", "using", "as"], after));
    case "fixed": {
      const isProblem = (term: Term) => is(term, "trouble", "fails") || PROBLEMS.includes(term.text);
      if (verb.text.endsWith("es")) return before.length === 1 && names(["this", "that"], before) && after.length > 0;
      if (isActive)
        return (
          (verb.text === "fixed" && !(isAdjective && clause.joint === "comma")) ||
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

/** "I made two commits", "the commit `4f2a9c1` has been created". */
function reportsNewCommit(terms: Term[], at: number): boolean {
  if (terms[at]?.text !== "commit" && terms[at]?.text !== "commits") return false;
  const isMade = (term: Term) => term.text === "made" || term.text === "created";
  const verb = terms.findIndex(isMade);
  if (verb < 0 || Math.abs(verb - at) > 4 || terms.some((term) => term.text === "by" || is(term, "zero"))) return false;
  if (verb > at)
    return (
      terms.slice(at + 1, verb).every((term) => is(term, "auxiliary") || findHash([term])) &&
      terms[verb]?.text === "created"
    );
  return (
    terms.slice(0, verb).every((term) => is(term, "speaker", "adverb", "auxiliary")) &&
    (!terms[at + 1] || terms[at + 1]?.type !== "word" || terms[at + 1]?.roles !== undefined)
  );
}

function findHash(terms: Term[]): string | undefined {
  for (const term of terms) {
    const word = term.text.split(" ", 1)[0] ?? "";
    if (word.length < 7 || word.length > 40 || term.type === "sign") continue;
    if (/^[0-9a-f]+$/.test(word) && /\d/.test(word) && (term.type === "code" || /[a-f]/.test(word))) return word;
  }
  return undefined;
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
