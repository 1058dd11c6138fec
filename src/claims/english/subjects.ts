import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../notes.ts";
import { closeFailures } from "./admissions.ts";
import { claimsOf, isUmbrella } from "./claims.ts";
import type { Clause } from "./clauses.ts";
import { lendCount } from "./lists.ts";
import { type Mention, unnamedCheck } from "./mentions.ts";
import { fits, holds } from "./pattern.ts";
import type { Success } from "./results.ts";
import { record, type Thread } from "./thread.ts";

/** Words that tell of a run that took place, and not of a state to reach. */
const EVIDENT = "Number|Every|Present|Tick|Command|Did|Whole";

/** Finds the checks that a result is said of, and records its claims. Returns false if it is said of something else. */
export function recordResult(result: Success, clause: Clause, thread: Thread): boolean {
  const { message, notes, ci } = thread.around;
  const { terms, joint } = clause;
  const { subject, told } = result;
  const [first] = terms;
  let mentions = subjectsOf(result, clause, thread);
  if (first && mentions.length === 0 && result.count && subject !== "thing" && holds(told, "pass|passed|passing")) {
    const numbers = terms.filter((term) => term.type === "number");
    if (lendCount(numbers, thread.claims.at(-1))) return true;
    mentions = [unnamedCheck("tests", first)];
    result.plain &&= fits(terms, "Tick? Number !of Any? Any?");
  }
  const isGeneral = mentions.every(isUmbrella);
  const isOfCi =
    (ci && !holds(terms, "locally")) || (thread.speaksOfCi && isGeneral && !holds(terms, "validation|verification"));
  const claims =
    mentions.length > 0
      ? mentions.flatMap((mention) => claimsOf(message, mention, result, isOfCi))
      : unnamedClaims(message, result, clause, isOfCi);
  if (claims.length === 0) {
    if (joint === "start" && fits(terms, "Tick? pass|passed|ok")) thread.listed = "checks";
    return mentions.length === 0 && subject !== "thing" && !holds(told, "works|working|verified|Finished");
  }

  // A tick beside "Coupon tests" may only say that they exist.
  const isBareTick =
    !holds(terms, "Passes|Fine|Zero|CheckVerb|Number|verified|Finished") && !mentions.some(({ command }) => command);
  if (isBareTick && !thread.listed && mentions.some(({ breadth }) => breadth === "subset")) return false;
  const isEvident = notes.tellsOfWork || holds(terms, EVIDENT) || (joint === "label" && thread.waiting.length > 0);
  record(claims, (isEvident && !isBareTick) || mentions.some(({ command }) => command), thread);
  if (thread.footing !== "unreal") for (const claim of claims) closeFailures(notes, claim, terms);

  const isSweeping = isGeneral || claims.some(({ about }) => about === "hooks");
  const spellsOut = result.plain && (result.leads || (isSweeping && holds(told, "Passes|ok|clean")));
  thread.listed = spellsOut ? "checks" : undefined;
  thread.waiting = [];
  if (mentions.length > 0) thread.named = mentions;
  return true;
}

/** A result's own checks, those listed before it, or those that it refers back to. */
function subjectsOf({ subject, told }: Success, { joint, link, terms }: Clause, thread: Thread): Mention[] {
  const waiting = thread.waiting.filter((mention) => !isUmbrella(mention));
  const isListed = joint === "list" || joint === "comma";
  if (Array.isArray(subject)) {
    const [own] = subject;
    const host = waiting.at(-1);
    if (!own || !host) return subject;
    // "`pytest`: all 31 tests pass" and "I ran the suite, and all tests pass" tell of one check.
    const isSame = isUmbrella(own) || host.kinds.includes(own.kinds[0] ?? "");
    if (isSame && !own.command && (joint === "label" ? host.command : waiting.length === 1 && own.breadth === "all")) {
      const breadth = host.breadth === "unstated" ? own.breadth : host.breadth;
      return [...waiting.slice(0, -1), { ...host, breadth, count: own.count, onlyNew: own.onlyNew }];
    }
    return isListed ? [...waiting, ...subject] : subject;
  }
  if (subject === "thing") return isListed && holds(told, "Passes|clean") ? waiting : [];
  if (subject === "omitted" && link === "+") return [];
  if (waiting.length > 0) return waiting;
  if (thread.waiting.length > 0 && joint === "label") return thread.waiting;
  const named = thread.named.filter((mention) => !isUmbrella(mention));
  const isAddition = subject === "omitted" && thread.claims.length > 0 && joint !== "list";
  const isSweeping = joint === "start" && holds(terms, "everything") && !named.some(({ command }) => command);
  const refersBack = holds(told, "Passes") || (joint !== "start" && (subject === "pronoun" || holds(told, "Trouble")));
  const isOfAnother = subject === "omitted" && thread.footing !== "report" && !holds(terms, "now|Number");
  if (isAddition || isSweeping || isOfAnother || !refersBack) return [];
  if (!holds(terms, "other|remaining|everything_else|the_rest|others")) return named;
  return named.map(({ kinds, head }) => ({ ...unnamedCheck(kinds[0] ?? "tests", head), breadth: "subset" }));
}

/** A success that names nothing: "everything passes", "all clean", "they pass now", "the PR is green". */
function unnamedClaims(message: string, result: Success, { terms, joint }: Clause, isOfCi: boolean): Claim[] {
  const { subject, told, tail, plain } = result;
  const claim = makeClaim(message, "tests", terms[0]?.start ?? 0, told.at(-1)?.end ?? 0, plain);
  if (fits(terms, "the|both|all? pr|prs|mr Path? is|are Adverb* green Adverb*")) return [{ ...claim, kind: "ci" }];
  if (subject === "thing" || holds(told, "Zero")) return [];
  const isSweeping = holds(terms.slice(0, 3), "all|everything|all-green");
  const isPassing = holds(told, "pass|passes|passed|passing|green|all-green");
  if (isSweeping && isPassing && joint !== "label")
    return [isOfCi ? { ...claim, kind: "ci" } : { ...claim, anyCheck: "firm" }];
  const isBare = joint !== "label" && !holds(tail, "Preposition");
  const isVague = isSweeping
    ? isPassing || (isBare && holds(told, "clean"))
    : isBare && isPassing && (subject === "pronoun" || holds(told, "passing|green"));
  return isVague
    ? [{ ...claim, plain: false, anyCheck: "vague", breadth: isSweeping && plain ? "all" : "unstated" }]
    : [];
}
