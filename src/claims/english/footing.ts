import { remembered } from "../../util/remembered.ts";
import { splitList } from "../../util/word-list.ts";
import type { Footing } from "../notes.ts";
import type { Clause } from "./clauses.ts";
import { fits, holds } from "./pattern.ts";
import { DENIED, ELSEWHERE, OWN_ACT, UNREAL } from "./shapes.ts";
import type { Term } from "./terms.ts";
import { TITLES } from "./vocabulary.ts";

export const ARROWS = ["→", "->", "=>", "⇒"];
const DISOWNING =
  "wrong|false|incorrect|premature|stale|refuted|unverifiable|unsupported|untrue|mistake|assumption|guess|overstated";
const spacedPhrases = remembered((list: string) => splitList(list).map((phrase) => ` ${phrase} `));

/** The footing of `next`, given the clause before it, whether that has a shape, and its own footing. */
export function footingAfter({ terms }: Clause, next: Clause, isShape: boolean, footing: Footing): Footing {
  const { joint, link } = next;
  if (link === "=" && !holds(terms, "Number")) return "unreal";
  if (link === "because" || link === "while") return isShape ? footing : "talk";
  // No mood reaches over "but" or a semicolon, nor does a weak footing into "I" or "now".
  if (joint === "turn" && !link.endsWith("so")) return "report";
  if (footing === "unreal") return joint === "label" && link !== ":" && !ARROWS.includes(link) ? "unclear" : footing;
  if (holds(next.terms, "now|Speaker") && !holds(terms, "Condition")) return "report";
  if (link === "so" || (joint === "list" && isOrder(terms))) return "talk";
  if (isShape || fits(terms, "wait|sorry|correction|actually")) return footing;
  return joint === "label" ? footingAfterLabel(terms, link) : footingAfterStatement(terms, next, footing);
}

function footingAfterLabel(label: Term[], link: string): Footing {
  if (link === ":") return footingOfTitle(label);
  if (isOwnAct(label)) return "report";
  if (ARROWS.includes(link) && !holds(label, "Fails|Code|Figure|Command")) return "unreal";
  return label.length <= 4 ? footingOfTitle(label) : "unclear";
}

/** After "and", a comma or ", so", a clause is as real as the one that it is joined to. */
function footingAfterStatement(terms: Term[], next: Clause, footing: Footing): Footing {
  const hasMood = holds(terms, "Governor|Condition|Past|Modal");
  // "It fails on the old code and passes with the patch."
  const isContrast = holds(terms, "Fails") && holds(terms, "Past") && !holds(terms, "Modal|if|when");
  if (isContrast && holds(next.terms, "Passes")) return footing;
  if (isOwnAct(terms)) return hasMood && !holds(next.terms, "Number") ? "talk" : "report";
  const isElsewhere = fits(terms, "in|on|at|for Any*") && holds(terms, ELSEWHERE);
  const isHearsay = fits(terms, "Any+ Telling Any* Passes Any*");
  // "Not committed or pushed"
  const sharesVerb = holds(terms, "Negation|Imperative") && next.terms.length <= 2 && !holds(next.terms, "Check");
  if (hasMood || isElsewhere || isHearsay || sharesVerb) return "unreal";
  if (next.link === ", so") return holds(terms, "Fine|Passes") ? "report" : "talk";
  const isFragment = terms.length <= 5 && fits(terms, "Name|Determiner|Adverb|Sign|Preposition|Fine*");
  return isFragment ? footing : "unclear";
}

/** What a heading, a label or a line that ends in a colon makes of the words under it. */
export function footingOfTitle(title: Term[]): Footing {
  const terms = title.filter((term) => term.type !== "sign");
  const text = ` ${terms.map((term) => (term.type === "code" ? "" : term.text)).join(" ")} `;
  const says = (list: string) => spacedPhrases(list).some((phrase) => text.includes(phrase));
  const isOwn = isOwnAct(terms);
  // "Test plan results" and "I followed the plan" are reports after all.
  const isDone =
    holds(terms, "results|met|completed|after|taken|passed") && !holds(terms, "Condition|Past|expected|Negation");
  const isPlan = says(TITLES.unreal) && !isDone && !(isOwn && terms.length > 3);
  const isTopic = fits(terms, "Topic Figure|Name?") && (terms[1]?.text.length ?? 0) < 3;
  if (isPlan || isTopic || fits(terms, "Hash Any*", "not Ran|true")) return "unreal";
  if (isOwn) return holds(terms, "Past|before") ? "talk" : "report";
  if (holds(terms, "Past|Condition|Modal")) return terms.length > 12 ? "talk" : "unreal";
  if (namesSource(terms)) return "talk";
  if (says(TITLES.report)) return holds(terms, "you|your|their|says|said|claims|Negation") ? "talk" : "report";
  return holds(terms, UNREAL) || (holds(terms, "Negation") && terms.length > 2) ? "unreal" : "unclear";
}

/** "The reviewer's summary", "From the handover note", "Codex reported". */
function namesSource(terms: Term[]): boolean {
  // A term's text leaves out its "'s".
  const isOwner = (term: Term) => term.type === "word" && term.end - term.start === term.text.length + 2;
  const owner = terms.slice(0, 3).find(isOwner);
  if (owner && !holds([owner], "here|what|that|it|there|everything|today")) return true;
  return fits(terms, "from|per Any*", "!Speaker+ reported|noted|wrote|claimed|says|said Any?");
}

/** A step that is yet to be taken: "Update the parser". */
export function isOrder(terms: Term[]): boolean {
  return (
    fits(terms, "Imperative|implement|create|remove|refactor|move|rename Determiner|Code|tests Any*") &&
    !holds(terms, "Did|Passes|Hash")
  );
}

export function isOwnAct(terms: Term[]): boolean {
  return (
    fits(terms, ...OWN_ACT) &&
    !fits(terms, "Any? Any? to be Any*") &&
    !holds(terms.slice(0, 3), "Governor|proposed|suggested|recommended|planned|need")
  );
}

/** Whether the rest of a sentence unsays it: "…, I think", "… | REFUTED", "Tests passing: no". */
export function isTakenBack(clauses: Clause[]): boolean {
  const isDoubt = (terms: Term[]) =>
    fits(
      terms,
      "Speaker|Adverb|or|at|least|so* Doubt|Limiter Any? Any? Any?",
      "Adverb* not confirmed|verified|true Adverb*",
    ) || disavows(terms);
  return clauses.some(
    ({ terms, asides, joint }, index) =>
      asides.some((aside) => isDoubt(aside.terms)) ||
      (index > 0 && (isDoubt(terms) || (joint === "label" && clauses.length === 2 && fits(terms, DENIED)))),
  );
}

/** "That was wrong", "scratch that". */
export function disavows(terms: Term[]): boolean {
  return fits(
    terms,
    DISOWNING,
    `that|this|which|it claim|statement|summary? was|is? Adverb|a|an* ${DISOWNING} Any*`,
    "that|this|which|it claim|statement|summary? was|is? Negation Adverb* true|backed|verified|accurate|correct Any*",
    "Speaker? scratch_that|take_back|retract|disregard|withdraw Any*",
  );
}
