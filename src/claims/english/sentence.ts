import type { Predicate } from "./binding.ts";
import type { Clause, Sentence } from "./clauses.ts";
import { readDeeds } from "./deeds.ts";
import type { Mention } from "./mentions.ts";
import { isAsserted, isInstruction, isNegated, reachOf } from "./mood.ts";
import { findPredicates } from "./predicates.ts";
import type { Reading, Report, Setting } from "./reading.ts";
import { borrow, checksNamed, mentionsOf, refines, widenByConjunct } from "./subjects.ts";
import { is, type Term } from "./terms.ts";

/** What one clause hands to the next. */
interface Walk {
  reading: Reading;
  /** Where, in `reading.open`, the list of subjects that shares the next predicate begins. */
  listStart: number;
  /** The subjects of the latest predicate. */
  latest: Mention[];
  /** How far a plan, a condition or hearsay still reaches. */
  reach: "none" | "list" | "sentence";
  /** The latest success was hedged, and so is one that shares its subject: "it should build and pass". */
  withheld: boolean;
}

/** Walks the clauses in order, carrying subjects that wait for a predicate and moods that reach over a joint. */
export function readSentence({ clauses }: Sentence, setting: Setting): Reading {
  const reading: Reading = { reports: [], deeds: [], open: [], unreal: false };
  const walk: Walk = { reading, listStart: 0, latest: [], reach: "none", withheld: false };
  for (const [index, clause] of clauses.entries()) {
    crossJoint(clause, walk);
    const predicates = findPredicates(clause.terms);
    for (const predicate of predicates) readPredicate(predicate, clause, clauses[index - 1], walk, setting);
    if (predicates.length === 0) readBareClause(clause, clauses[index + 1], walk, setting);
    if (walk.reach === "none") reading.deeds.push(...readDeeds(clauses, index, setting.message));
    if (walk.reach !== "sentence") walk.reach = reachOf(clauses, index, predicates.length > 0) ?? walk.reach;
  }
  reading.unreal = walk.reach !== "none";
  return reading;
}

function isListed({ joint }: Clause): boolean {
  return joint === "list" || joint === "comma";
}

function crossJoint(clause: Clause, walk: Walk): void {
  const endsList = !isListed(clause) && clause.joint !== "aside";
  const startsAfresh = (endsList && clause.link !== ":") || clause.terms.some((term) => is(term, "present", "speaker"));
  if (clause.joint === "turn" || (walk.reach === "list" && startsAfresh)) walk.reach = "none";
  if (endsList) walk.listStart = walk.reading.open.length;
}

function readPredicate(
  predicate: Predicate,
  clause: Clause,
  previous: Clause | undefined,
  walk: Walk,
  setting: Setting,
): void {
  const { reading } = walk;
  const named = mentionsOf(clause.terms, predicate, setting);
  const own = named?.[0] && isCommandOutput(named[0], clause, reading) ? undefined : named;
  const isShared = own !== undefined && isListed(clause);
  const isWidened = isShared && own[0] && previous && widenByConjunct(own[0], previous.terms);
  if (isWidened && reading.open.at(-1)?.head === previous.terms.at(-1)) reading.open.pop();
  const sharing = isShared ? reading.open.slice(walk.listStart).filter((mention) => mention.lead === "none") : [];
  const mentions = own ? [...sharing, ...own] : borrow(clause, predicate, reading, walk.latest, setting);

  const isElliptic = isListed(clause) && (!own || predicate.at === 0);
  const isReal = walk.reach === "none" && isAsserted(clause, predicate) && !(walk.withheld && isElliptic);
  const outcome = outcomeOf(clause.terms, predicate, isReal);
  walk.withheld = !outcome && predicate.outcome === "success";
  if (mentions.length > 0) walk.latest = mentions;
  reading.open = reading.open.filter((mention) => !mentions.includes(mention));
  walk.listStart = Math.min(walk.listStart, reading.open.length);
  if (!outcome) return;
  for (const mention of mentions) reading.reports.push({ outcome, mention, clause, predicate, borrowed: !own });
}

/** In "`ruff check`: all checks passed" the checks are the command's own. */
function isCommandOutput(mention: Mention, clause: Clause, reading: Reading): boolean {
  const isVague = mention.kinds[0] === "verified" && !mention.command;
  return isVague && !isListed(clause) && reading.open.some((open) => open.command);
}

/** A clause with no predicate can only name checks for a later one, or add to an earlier one. */
function readBareClause(clause: Clause, next: Clause | undefined, walk: Walk, setting: Setting): void {
  const { reading } = walk;
  const named = checksNamed(clause.terms, setting.message);
  if (walk.reach === "none") {
    // A ticked "Run `lint` - no issues" was carried out.
    const isDone = setting.listed === "checks" && next?.joint === "label";
    const isPlan = clause.terms.some((term) => is(term, "modal")) || (isInstruction(clause) && !isDone);
    if (named.length > 0 && isPlan) walk.reach = "list";
    else if (!refines(clause, named, reading)) reading.open.push(...named);
  }
  if (named.some((mention) => mention.lead !== "none")) walk.listStart = reading.open.length;
}

function outcomeOf(terms: Term[], predicate: Predicate, isReal: boolean): Report["outcome"] | undefined {
  if (predicate.outcome === "notRun") {
    return is(terms[predicate.at], "unrun") && isNegated(terms, predicate) ? undefined : "notRun";
  }
  if (!isReal) return undefined;
  if (!isNegated(terms, predicate)) return predicate.outcome;
  return predicate.outcome === "success" ? "failure" : undefined;
}
