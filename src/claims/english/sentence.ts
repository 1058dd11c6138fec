import type { Claim } from "../../model/claim.ts";
import { type Findings, makeClaim } from "../findings.ts";
import type { Clause, Sentence } from "./clauses.ts";
import { findHash, reportsDeed, reportsNewCommit } from "./deeds.ts";
import { isHead, type Mention, readCount, readMention, readPlaces } from "./mentions.ts";
import { isAsserted, isNegated, opensUnreal } from "./mood.ts";
import { findPredicates, type Predicate, suits } from "./predicates.ts";
import { is, type Term } from "./terms.ts";
import { isMutedTitle } from "./titles.ts";

/** What the lines around a sentence tell about it. */
export interface Setting {
  message: string;
  findings: Findings;
  /** Checks named just before, which "they" or "all green" can stand for. */
  antecedents: Mention[];
  /** It stands in a list of what passed, or behind a tick, so that naming a check claims it. */
  listed?: "commands" | "checks";
  /** It reports on CI. */
  ci: boolean;
}

/** One outcome of one check. */
export interface Report {
  outcome: Predicate["outcome"];
  mention: Mention;
  clause: Clause;
  predicate: Predicate;
  /** Its subject came from another clause. */
  borrowed: boolean;
}

export interface Reading {
  reports: Report[];
  /** Claims of deeds and of a project's own kinds. */
  deeds: Claim[];
  /** Checks that the sentence names and says nothing of. */
  open: Mention[];
  /** It ends inside a plan, a condition or somebody else's words. */
  unreal: boolean;
}

const LOOSE_NOUNS = ["cases", "scenarios", "examples", "snapshots", "bundle", "bundles"];
const TEST_LEVELS = ["unit", "integration"];

/** Walks the clauses in order, carrying subjects that wait for a predicate and moods that reach over a joint. */
export function readSentence({ clauses }: Sentence, setting: Setting): Reading {
  const reading: Reading = { reports: [], deeds: [], open: [], unreal: false };
  let listStart = 0;
  let latest: Mention[] = [];
  let reach: "none" | "list" | "sentence" = "none";
  let withheld = false;
  for (const [index, clause] of clauses.entries()) {
    const { terms, joint } = clause;
    const isListed = joint === "list" || joint === "comma";
    if (joint === "turn" || (reach === "list" && !isListed && joint !== "aside" && clause.link !== ":")) reach = "none";
    if (reach === "list" && terms.some((term) => is(term, "present", "speaker"))) reach = "none";
    if (!isListed && joint !== "aside") listStart = reading.open.length;

    const predicates = findPredicates(terms);
    for (const predicate of predicates) {
      const named = mentionsOf(terms, predicate, setting);
      // In "`ruff check`: all checks passed" the checks are the command's.
      const isOutput =
        named?.[0]?.kinds[0] === "verified" || setting.message.startsWith("BUILD", named?.[0]?.head.start ?? 0);
      const own =
        isOutput && !named?.[0]?.command && !isListed && reading.open.some((mention) => mention.command)
          ? undefined
          : named;
      if (own?.[0] && isListed) widenByConjunct(own[0], clauses[index - 1]?.terms ?? []);
      const listed = own && isListed ? reading.open.slice(listStart).filter((mention) => mention.lead === "none") : [];
      const mentions = own ? [...listed, ...own] : borrow(clause, predicate, reading, latest, setting);
      const isElliptic = !own || (predicate.kinds !== undefined && predicate.at === 0);
      const isReal = reach === "none" && isAsserted(clause, predicate) && !(withheld && isElliptic && isListed);
      const outcome = outcomeOf(terms, predicate, isReal);
      withheld = !outcome && predicate.outcome === "success";
      if (mentions.length > 0) latest = mentions;
      reading.open = reading.open.filter((mention) => !mentions.includes(mention));
      listStart = Math.min(listStart, reading.open.length);
      if (!outcome) continue;
      for (const mention of mentions) reading.reports.push({ outcome, mention, clause, predicate, borrowed: !own });
    }
    if (predicates.length === 0) {
      const named = terms.flatMap((_, at) => (isHead(terms, at) ? [readMention(setting.message, terms, at)] : []));
      const doing = terms.find((term) => !is(term, "speaker", "adverb"));
      // "Rebuilt from scratch, no errors."
      if (doing?.checkVerb && (doing.text.endsWith("ed") || doing.text === "rebuilt") && named.length === 0) {
        named.push({ ...implied([doing.checkVerb], terms, { at: terms.indexOf(doing) }), lead: "ran" });
      }
      const isPlan = terms.some((term) => is(term, "modal")) || isInstruction(clause);
      if (named.length > 0 && isPlan && reach === "none") reach = "list";
      else if (reach === "none" && !refines(clause, named, reading)) reading.open.push(...named);
      if (named.some((mention) => mention.lead !== "none")) listStart = reading.open.length;
    }
    if (reach === "none") reading.deeds.push(...readDeeds(clauses, index, setting));
    if (reach !== "sentence") reach = reachOf(clauses, index, predicates.length > 0) ?? reach;
  }
  reading.unreal = reach !== "none";
  return reading;
}

function outcomeOf(terms: Term[], predicate: Predicate, isReal: boolean): Report["outcome"] | undefined {
  if (predicate.outcome === "notRun") return "notRun";
  if (!isReal) return undefined;
  if (!isNegated(terms, predicate)) return predicate.outcome;
  return predicate.outcome === "success" ? "failure" : undefined;
}

function isInstruction({ terms }: Clause): boolean {
  const [first, second] = terms.filter((term) => !is(term, "adverb"));
  return is(first, "imperative") && !first?.subject && !first?.launcher && second?.text !== "of";
}

/** How far a clause's mood reaches over those that follow it. */
function reachOf(clauses: Clause[], index: number, hasPredicate: boolean): "list" | "sentence" | undefined {
  const { terms, joint } = clauses[index] as Clause;
  const next = clauses[index + 1];
  const opensSentence = joint === "start" || joint === "turn" || joint === "label";
  const isLabel = !next || next.link === ":" || next.link === "|";
  if (opensSentence && !hasPredicate && terms.length <= 6 && is(terms[0], "past")) return "sentence";
  if (isLabel && next && opensSentence && next.link === ":" && isMutedTitle(terms)) return "sentence";
  if (
    !hasPredicate &&
    terms.some((term, at) => term.text === "you" && at > 0 && at < terms.length - 1 && !is(terms[at + 1], "modal"))
  )
    return undefined;
  const verb = terms.findIndex((term) => is(term, "passes"));
  if (
    !opensUnreal(
      verb < 0 ? terms.filter((term) => term.text !== "after" || terms[1]?.text === "you") : terms.slice(0, verb),
    ) &&
    !terms.slice(Math.max(verb, 0)).some((term) => is(term, "condition") && verb >= 0)
  )
    return undefined;
  if (
    opensSentence &&
    (is(terms[0], "condition") ||
      terms[0]?.text === "after" ||
      (is(terms[0], "governor") && terms.length <= 4 && !hasPredicate))
  ) {
    return "sentence";
  }
  const isOpenEnded = is(terms.at(-1), "governor", "condition") || next?.link === ":" || !next;
  return hasPredicate || isOpenEnded || terms.some((term) => term.subject && term.text !== "check")
    ? "list"
    : undefined;
}

function mentionsOf(terms: Term[], predicate: Predicate, { message }: Setting): Mention[] | undefined {
  if (predicate.subject !== undefined) return [readMention(message, terms, predicate.subject)];
  if (!predicate.kinds) return undefined;
  const mention = implied(predicate.kinds, terms, predicate);
  const words = terms.slice(predicate.at, predicate.last + 4);
  mention.command = words.find((term) => term.subject?.command)?.subject?.command;
  return predicate.kinds.length > 0 ? [mention] : [];
}

/** In "unit and integration tests" the first half has no noun of its own. */
function widenByConjunct(mention: Mention, previous: Term[]): void {
  const names = previous.filter((term) => !is(term, "determiner", "every", "narrowing") && term.type !== "number");
  const [name] = names;
  if (!name || names.length > 1 || name.roles || name.subject || name.deed || mention.targets.length === 0) return;
  mention.targets.unshift(name.text);
  mention.count = undefined;
}

function implied(kinds: string[], terms: Term[], predicate: Pick<Predicate, "at">): Mention {
  const head = terms[predicate.at] as Term;
  const start = terms[Math.max(predicate.at - 3, 0)]?.start ?? head.start;
  return { kinds, head, start, end: head.end, breadth: "unstated", targets: [], onlyNew: false, lead: "none" };
}

/** Finds the subject of "all green", "they pass" or "42 passed" outside its clause. */
function borrow(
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
  const isSweeping = ["all", "everything"].includes(predicate.pronoun?.text ?? "");
  return isSweeping && is(word, "passes") ? [implied(["verified"], terms, predicate)] : [];
}

/** Takes "(31 tests)", "(31/31)" or "(lint, tests)" as detail of the report before it. */
function refines(clause: Clause, named: Mention[], reading: Reading): boolean {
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
    ["so", "as", "same"].includes(terms[0]?.text ?? "") || (clause.link === "so" && is(terms[0], "auxiliary"));
  const [mention] = named;
  if (!report || !mention || named.length > 1) return false;
  const isBare = mention.lead === "none" && terms.at(-1)?.end === mention.end;
  const follows = clause.joint !== "turn" && isBare && (isContinued || (isUmbrella && !report.mention.command));
  if (!follows && !(report.outcome === "success" && ((isEcho && mention.lead === "none") || isLikewise))) return false;
  reading.reports.splice(-1, 0, { ...report, mention, borrowed: true });
  return true;
}

function readDeeds(clauses: Clause[], index: number, { message }: Setting): Claim[] {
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

/** The claims that a report of success makes, one for each kind. */
export function claimsOf({ mention, clause, predicate, borrowed }: Report, { message, ci }: Setting): Claim[] {
  const { terms } = clause;
  const word = terms[predicate.at] as Term;
  const scope = { ...mention, targets: [...mention.targets] };
  readPlaces(message, terms, predicate.last + 1, scope);
  const isEvery =
    clause.joint === "start" && terms.slice(predicate.subject, predicate.at).some((term) => is(term, "every"));
  if (isEvery && scope.breadth === "unstated" && !borrowed && !mention.command) scope.breadth = "all";
  if (borrowed && mention.lead === "other") scope.breadth = "subset";
  const last = terms[predicate.last] as Term;
  const isNear = Math.abs(last.end - mention.start) < 120;
  const start = Math.min(isNear ? mention.start : (terms[0]?.start ?? word.start), word.start);
  const count = predicate.count ?? mention.count;
  // "Both cases work" and "the bundle is fine" report no run.
  if (
    LOOSE_NOUNS.includes(mention.head.text) &&
    ((predicate.weak && !is(word, "zero")) || !(count || borrowed || terms.some((term) => is(term, "fails"))))
  )
    return [];
  const isHowItWorks =
    word.text.startsWith("work") &&
    ["against", "on", "with", "through", "from", "in"].includes(terms[predicate.at + 1]?.text ?? "") &&
    !mention.command &&
    !terms.some((term) => is(term, "present"));
  if (isHowItWorks || (mention.head.text === "spec" && predicate.weak && !borrowed)) return [];
  if (TEST_LEVELS.includes(mention.head.text)) {
    if (mention.start < mention.head.start || (predicate.weak && !is(word, "tick"))) return [];
    scope.targets.push(mention.head.text);
    scope.breadth = "subset";
  }
  return scope.kinds
    .filter((kind) => suits(kind, word))
    .map((kind) => {
      const isCheck = kind !== "commit" && kind !== "push" && kind !== "deploy";
      const claim = makeClaim(
        message,
        ci && isCheck ? "ci" : kind,
        start,
        Math.max(last.end, isNear ? mention.end : 0),
      );
      claim.breadth = scope.breadth;
      claim.targets = scope.targets;
      if (mention.command) claim.command = mention.command;
      if (count && kind === "tests")
        claim.count = { ...count, onlyNew: mention.onlyNew || (borrowed && mention.lead === "other") };
      return claim;
    });
}
