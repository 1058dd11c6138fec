import type { Claim } from "../../model/claim.ts";
import type { Predicate } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import type { Report } from "./reading.ts";
import { is } from "./terms.ts";

const UMBRELLAS = ["checks", "gate", "gates", "quality gates", "validation", "verification"];
/** They describe the usual checks, where any other word picks out a check of its own: "the DNS checks". */
const USUAL = ["quality", "code", "static", "pre-review", "standard", "required", "usual"];

/** How surely a success with no subject at all speaks of checks: "everything passes", "all clean", "passing now". */
export function readUnnamed({ terms, joint }: Clause, { at, pronoun, outcome }: Predicate): Claim["anyCheck"] {
  const word = terms[at];
  const isSweeping = pronoun?.text === "all" || pronoun?.text === "everything";
  const isPassing = word?.text.startsWith("pass") || word?.text.endsWith("green");
  if (outcome !== "success" || !(isPassing || (isSweeping && word?.text === "clean"))) return undefined;
  if (isSweeping && isPassing) return joint === "label" ? "vague" : "firm";
  if (!isPassing && (joint === "label" || is(terms[at + 1], "preposition"))) return undefined;
  const isBare = terms.every((term) => term.roles || term.type === "sign");
  const standsAlone = joint === "start" || (joint === "list" && ["passing", "green"].includes(word?.text ?? ""));
  return isBare &&
    (isSweeping || standsAlone) &&
    (pronoun || !["pass", "green"].includes(word?.text ?? "") || joint === "list")
    ? "vague"
    : undefined;
}

/** Whether a success is about checks that it does not tell apart. */
export function anyCheckOf({ mention, clause, predicate }: Report, targets: string[]): Claim["anyCheck"] {
  if (mention.kinds[0] !== "verified" || mention.command) return undefined;
  if (targets.some((target) => !USUAL.includes(target.toLowerCase()))) return undefined;
  const word = clause.terms[predicate.at];
  if (mention.breadth === "subset" && targets.length === 0) return undefined;
  const isResult = is(word, "passes", "tick") || word?.text === "clean";
  // Input passes validation too, so only a closing "validation passes" is about checks.
  const isOfInput =
    !mention.head.text.endsWith("s") &&
    (mention.start > (word?.start ?? 0) || is(clause.terms[predicate.last + 1], "preposition"));
  return mention.anyCheck ?? (isResult && !isOfInput && UMBRELLAS.includes(mention.head.text) ? "firm" : undefined);
}
