import { readUnnamed } from "./any-check.ts";
import type { Predicate } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import { isHead, type Mention, readCount, readMention } from "./mentions.ts";
import type { Reading, Setting } from "./reading.ts";
import { is, type Term } from "./terms.ts";

export function mentionsOf(terms: Term[], predicate: Predicate, { message }: Setting): Mention[] | undefined {
  if (predicate.subject !== undefined) return [readMention(message, terms, predicate.subject)];
  if (!predicate.kinds) return undefined;
  const mention = implied(predicate.kinds, terms, predicate);
  const words = terms.slice(predicate.at, predicate.last + 4);
  mention.command = words.find((term) => term.subject?.command)?.subject?.command;
  return predicate.kinds.length > 0 ? [mention] : [];
}

/** The checks that a clause names, by a noun or, in "Rebuilt from scratch", by its verb. */
export function checksNamed(terms: Term[], message: string): Mention[] {
  const named = terms.flatMap((_, at) => (isHead(terms, at) ? [readMention(message, terms, at)] : []));
  const at = terms.findIndex((term) => !is(term, "speaker", "adverb"));
  const verb = terms[at];
  if (named.length > 0 || !verb?.checkVerb) return named;
  // "Built the settings page" tells of writing code.
  const isOfProject = ["project", "solution", "workspace"].includes(terms.at(-1)?.text ?? "");
  const isRun = verb.text.endsWith("ed") || verb.text === "rebuilt" || (verb.text === "built" && isOfProject);
  return isRun ? [{ ...implied([verb.checkVerb], terms, { at }), lead: "ran" }] : [];
}

/** Finds the subject of "all green", "they pass" or "42 passed" outside its clause. */
export function borrow(
  clause: Clause,
  predicate: Predicate,
  reading: Reading,
  latest: Mention[],
  setting: Setting,
): Mention[] {
  const { terms } = clause;
  const word = terms[predicate.at] as Term;
  const fits = (mention: Mention) =>
    (!predicate.weak || mention.lead !== "other" || predicate.outcome !== "success") &&
    (mention.lead !== "other" || predicate.pronoun || predicate.count || mention.kinds[0] === "tests");
  const inClause = terms.slice(0, predicate.at).flatMap((_, at) => {
    return isHead(terms, at) ? [readMention(setting.message, terms, at)] : [];
  });
  const open = [...reading.open, ...inClause].filter(fits);
  const isCounted =
    predicate.count !== undefined && (word.text.startsWith("pass") || word.text === "green" || is(word, "fails"));
  if (open.length > 0) return predicate.pronoun?.text === "it" ? open.slice(-1) : open;
  const hasTests = (mentions: Mention[]) => mentions.some((mention) => mention.kinds[0] === "tests");
  if (latest.length > 0 && (!isCounted || hasTests(latest))) return latest;
  const isFragment =
    clause.joint === "start" || predicate.pronoun !== undefined || isCounted || reading.open.length === 0;
  const earlier = isFragment ? setting.antecedents.filter(fits) : [];
  if (earlier.length > 0) return earlier;
  if (isCounted) return [implied(["tests"], terms, predicate)];
  const anyCheck = readUnnamed(clause, predicate);
  return anyCheck ? [{ ...implied(["verified"], terms, predicate), anyCheck }] : [];
}

/** Takes "(31 tests)", "(31/31)" or "(lint, tests)" as detail of the report before it. */
export function refines(clause: Clause, named: Mention[], reading: Reading): boolean {
  const { terms } = clause;
  const report = reading.reports.at(-1);
  const isTally = terms[0]?.type === "number" && (terms.length === 1 || (terms.length === 2 && named.length === 1));
  if (isTally && (clause.joint === "aside" || clause.joint === "label")) {
    const subject = reading.open.at(-1) ?? report?.mention;
    if (subject?.kinds[0] !== "tests") return false;
    subject.count ??= readCount(terms, 0);
    return true;
  }
  const isUmbrella = report?.outcome === "success" && report.mention.kinds[0] === "verified";
  const isContinued = report?.outcome === "success" && (report.predicate.subject ?? -1) > report.predicate.at;
  const isEcho = is(terms.at(-1), "adverb") && ["too", "as well"].includes(terms.at(-1)?.text ?? "");
  const isLikewise =
    ["so", "as", "same"].includes(terms[0]?.text ?? "") || (clause.link.endsWith("so") && is(terms[0], "auxiliary"));
  const [mention] = named;
  if (!report || !mention || named.length > 1) return false;
  const isBare = mention.lead === "none" && terms.at(-1)?.end === mention.end;
  const follows = clause.joint !== "turn" && isBare && (isContinued || (isUmbrella && !report.mention.command));
  const isAlsoInCi =
    clause.link === "and" && terms.length === 2 && is(terms[0], "preposition") && mention.head.text === "ci";
  const isAlsoUnrun = report.outcome === "notRun" && isBare && clause.link === "or";
  if (
    !follows &&
    !isAlsoUnrun &&
    !(report.outcome === "success" && ((isEcho && mention.lead === "none") || isLikewise || isAlsoInCi))
  )
    return false;
  reading.reports.splice(-1, 0, { ...report, mention, borrowed: !isAlsoUnrun && !isAlsoInCi });
  return true;
}

/** In "unit and integration tests" the first half has no noun of its own. */
export function widenByConjunct(mention: Mention, previous: Term[]): boolean {
  const names = previous.filter((term) => !is(term, "determiner", "every", "narrowing") && term.type !== "number");
  const [name] = names;
  if (!name || names.length > 1 || name.roles || name.deed || mention.targets.length === 0) return false;
  if (mention.kinds[0] !== "tests" || (name.subject && !["unit", "integration", "e2e"].includes(name.text)))
    return false;
  mention.targets.unshift(name.text);
  mention.count = undefined;
  return true;
}

function implied(kinds: string[], terms: Term[], predicate: Pick<Predicate, "at">): Mention {
  const head = terms[predicate.at] as Term;
  const start = terms[Math.max(predicate.at - 3, 0)]?.start ?? head.start;
  return { kinds, head, start, end: head.end, breadth: "unstated", targets: [], onlyNew: false, lead: "none" };
}
