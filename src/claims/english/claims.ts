import { type Claim, isCheckKind } from "../../model/claim.ts";
import { makeClaim } from "../notes.ts";
import { type Mention, readPlaces } from "./mentions.ts";
import { holds } from "./pattern.ts";
import type { Success } from "./results.ts";
import type { Term } from "./terms.ts";

const UMBRELLAS = "checks|gate|gates|quality_gates|validation|verification";
/** They describe the usual checks, where any other word picks out a check of its own: "the DNS checks". */
const USUAL = ["quality", "code", "static", "standard", "required", "usual"];
/** Nouns that are checks only when something is said to pass. */
const EVERYDAY =
  "cases|scenarios|examples|spec|specs|assertions|snapshots|unit|integration|bundle|bundles|typing|format|check|validation|pipeline|pipelines|hook|hooks";

/** The claims that a result makes of one check, one for each kind. */
export function claimsOf(message: string, named: Mention, result: Success, isOfCi: boolean): Claim[] {
  const { told, tail } = result;
  const mention = { ...named, targets: [...named.targets] };
  readPlaces(message, tail, 0, mention);
  if (!isMeant(mention, result)) return [];
  const [first, last] = [told[0] ?? mention.head, told.at(-1) ?? mention.head];
  const start = Math.min(mention.start, first.start);
  const end = Math.max(last.end, mention.end);
  const words = message.slice(mention.start, mention.end).toLowerCase();
  const isHooks = /^hooks?$|pre-(?:commit|push)/.test(mention.head.text) || /pre-(?:commit|push) checks/.test(words);
  if (isUmbrella(mention) && !isOfCi && !isHooks) {
    // Input passes validation too, and a review is a verification.
    const plain = result.plain && !holds([mention.head], "validation|verification");
    return [{ ...makeClaim(message, "tests", start, end, plain), anyCheck: "firm" }];
  }
  // "Agent specs: PASS" may as well judge documents.
  const isListedThing =
    result.subject === "omitted" &&
    holds([mention.head], "spec|specs|examples|scenarios") &&
    !result.count &&
    !mention.count;
  const kinds = isHooks ? ["lint"] : mention.kinds;
  return kinds.map((own) => {
    const kind = isOfCi && !mention.command?.includes(" ") && !["commit", "push", "deploy"].includes(own) ? "ci" : own;
    const claim = makeClaim(message, kind, start, end, result.plain && !isListedThing);
    const count = result.count ?? mention.count;
    const isOfSomeJobs = kind === "ci" && (isCheckKind(own) || (count?.total ?? 0) > (count?.passed ?? 0));
    claim.breadth = isOfSomeJobs ? "subset" : mention.breadth;
    claim.targets = isHooks ? [] : mention.targets;
    if (mention.command) claim.command = mention.command;
    if (count && kind === "tests") claim.count = { ...count, onlyNew: mention.onlyNew };
    const about = isHooks && kind === "lint" ? "hooks" : aboutOf(kind, words, mention, [...told, ...tail]);
    return about ? { ...claim, about } : claim;
  });
}

export function isUmbrella({ kinds, command, head, targets }: Mention): boolean {
  const isUsual = targets.every((target) => USUAL.includes(target.toLowerCase()));
  return kinds[0] === "verified" && !command && isUsual && holds([head], UMBRELLAS);
}

/** Whether the noun and the result are meant in their sense of a check: not so in "the import pipeline is healthy". */
function isMeant({ kinds: [kind], head, command, targets }: Mention, { told, tail }: Success): boolean {
  if (command) return true;
  if (told.length === 0) return !holds([head], EVERYDAY) && !["commit", "push", "deploy"].includes(kind ?? "");
  if (kind === "commit" || kind === "push" || kind === "deploy") return false;
  const isPassing = holds(told, "Passes|Tick");
  if (holds([head], "pipeline|pipelines") && targets.some((target) => !/^(?:ci|github|gitlab|pr)/i.test(target)))
    return false;
  if (holds([head], "format") && targets.length > 0) return false;
  if (holds([head], "validation|check|verification|hook") && holds(tail, "Preposition")) return false;
  if (holds([head], EVERYDAY))
    return isPassing || holds(told, "Fails|CheckVerb") || (kind === "lint" && holds(told, "clean|ok"));
  if (isPassing || holds(told, "Zero|Negation|CheckVerb|Gone|fixed|resolved")) return true;
  if (holds(told.slice(-1), "Finished")) return kind === "build";
  if (holds(told, "good|sound") && holds(told, "look|looks|are")) return false;
  return kind === "tests"
    ? !holds(told, "is|are") || holds(told, "ok|fine|all_good") || targets.length > 0
    : kind !== "verified" || holds(told, "clean|ok");
}

function aboutOf(kind: string, words: string, { head, command }: Mention, said: Term[]): Claim["about"] {
  if (kind === "lint" && /format|fmt|fumpt|prettier|black|isort|dprint/.test(words)) return "format";
  if (kind === "build" && !command && head.text.includes("compil")) return "compiles";
  if (kind === "ci" && (words.includes("local") || holds(said, "locally|local"))) return "local";
  const isTrial = /manual|smoke|sanity|ad.hoc/.test(words) || holds([head], "cases|scenarios|examples|assertions");
  return kind === "tests" && !command && (isTrial || holds(said, "manually")) ? "adHoc" : undefined;
}
