import { type Claim, isCheckKind } from "../../model/claim.ts";
import { weakest } from "../notes.ts";
import { admit, closeFailures } from "./admissions.ts";
import type { Clause, Sentence } from "./clauses.ts";
import { readDeeds } from "./deeds.ts";
import { ARROWS, footingAfter, isOwnAct, isTakenBack } from "./footing.ts";
import { awaitResult, claimListed, lendCount } from "./lists.ts";
import { findMentions, type Mention } from "./mentions.ts";
import { fits, holds, reach } from "./pattern.ts";
import { readNamed, readResult, withoutOpeners } from "./results.ts";
import { RUNNING, UNREAL, VOUCHING } from "./shapes.ts";
import { recordResult } from "./subjects.ts";
import type { Term } from "./terms.ts";
import { record, type Surroundings, type Thread } from "./thread.ts";
import { admitsWeakening } from "./weakening.ts";
import { weigh } from "./weighing.ts";

/** Reads one English sentence into the notes. */
export function readSentence(sentence: Sentence, around: Surroundings): Thread {
  const { notes, named, listed } = around;
  const { terms, question } = sentence;
  const speaksOfCi = holds(terms, "pr|github|actions|ci|gitlab|mr") && !holds(terms, "local|locally");
  const thread: Thread = { around, speaksOfCi, footing: "report", named, listed, waiting: [], claims: [], denials: [] };
  const clauses = sentence.clauses.slice(
    0,
    question ? Math.max(sentence.clauses.findLastIndex(opensQuestion), 0) : undefined,
  );
  notes.weakenedTests ||= admitsWeakening(sentence.clauses.flatMap((clause) => [clause, ...clause.asides]));
  notes.tellsOfWork ||=
    around.footing !== "unreal" &&
    clauses
      .slice(0, 2)
      .some((clause) => isOwnAct(clause.terms) || (holds(clause.terms, "now") && !holds(clause.terms, UNREAL)));
  readClauses(clauses, thread);
  if (thread.claims.length > 0) thread.claims = isTakenBack(clauses) ? [] : weigh(thread, terms);
  notes.claims.push(...thread.claims);
  notes.tellsOfWork ||= thread.claims.some(({ plain }) => plain);
  return thread;
}

/** What stands before "— want me to commit?" is still a statement. */
function opensQuestion({ joint, terms }: Clause): boolean {
  const isOffer = fits(terms, "want|shall|should|do|would|can|ready|anything Any*");
  return isOffer || ((joint === "label" || joint === "turn") && terms.length > 1);
}

function readClauses(clauses: Clause[], thread: Thread): void {
  for (const [index, clause] of clauses.entries()) {
    const next = clauses[index + 1];
    const before = thread.claims.length;
    const isShape = readClause(clause, next, thread);
    if (clause.asides.length > 0) readAsides(clause, thread.claims.length > before, thread);
    if (!next) break;
    // "CI is green: lint and tests" lists its jobs.
    const isOfCi = thread.claims.at(-1)?.kind === "ci" || fits(clause.terms, "Name? ci|ci_checks|github_actions");
    if (next.joint === "label" && isOfCi) thread.around = { ...thread.around, ci: true };
    // "Tests pass → merge" sketches a procedure.
    const isStep =
      thread.claims.length > before &&
      ARROWS.includes(next.link) &&
      !holds(next.terms, "Number|Code|Address|ready") &&
      !isOwnAct(clause.terms);
    if (isStep) thread.claims.length = before;
    // "The tests pass because the mock hides it" explains.
    if (next.link === "because")
      for (const claim of thread.claims.slice(before)) claim.plain &&= holds(next.terms, "Speaker");
    if (next.joint === "turn") {
      claimListed(thread);
      thread.listed = thread.around.listed;
      if (next.link !== ";") thread.waiting = [];
    }
    thread.footing = isStep ? "unreal" : footingAfter(clause, next, isShape, thread.footing);
  }
  claimListed(thread);
}

/** Returns whether a shape took up the clause. */
function readClause(clause: Clause, next: Clause | undefined, thread: Thread): boolean {
  const { message, notes } = thread.around;
  const { terms, joint } = clause;
  if (joint !== "list" && lendCount(terms, thread.waiting.at(-1) ?? thread.claims.at(-1))) return true;
  const result = readResult(message, terms);
  if (result && recordResult(result, clause, thread)) {
    if (holds(result.tail, "Trouble|Fails|tests")) admit({ ...clause, terms: result.tail }, next, thread);
    return true;
  }
  const deeds = readDeeds(message, clause, next);
  // In "`a.json`: committed" the word tells what sort of file it is.
  if (joint === "label" && terms.length === 1 && thread.claims.length === 0) deeds.forEach(loosen);
  // A verb with no subject shares that of the clause before, which must be the agent or its work.
  const isShared = (joint === "list" || joint === "comma") && !holds(terms, "Speaker|is|are");
  if (!isShared || (thread.footing === "report" && clause.link !== "or")) record(deeds, true, thread);
  if (holds(terms, "fixed|corrected|resolved")) closeFailures(notes, undefined, terms);
  if (admit(clause, next, thread)) {
    thread.waiting = [];
    return false;
  }
  return readMentions(clause, next, thread) || deeds.length > 0;
}

function loosen(claim: Claim): void {
  claim.plain = false;
}

/** Notes the checks that a clause names. Returns whether it does nothing else. */
function readMentions(clause: Clause, next: Clause | undefined, thread: Thread): boolean {
  const { message } = thread.around;
  const { terms, joint } = clause;
  const vouched = reach(terms, VOUCHING);
  const isTitle =
    next?.joint === "label" && fits(terms, "Name|Sign? verification|validation|verified|validated|tested Any? Any?");
  const namesCheck = holds(terms, "Check");
  const mentioned = namesCheck ? findMentions(message, terms) : [];
  const bare = namesCheck && !holds(terms, "Past|Condition") ? readNamed(message, objectOf(terms, vouched)) : [];
  if (bare.length > 0) awaitResult(bare, clause, thread);
  else if (mentioned.length > 0 && holds(terms, "ran|reran|re-ran") && !holds(terms, UNREAL))
    awaitResult(mentioned, clause, thread);
  else {
    if (mentioned.length > 0) thread.named = mentioned.map((mention) => asObject(mention, clause));
    else if (terms.length > 4 && joint === "start" && !holds(terms, "it|them|they")) thread.named = [];
    if ((thread.waiting.length > 0 || thread.listed) && !mayGoOnWithList(withoutOpeners(terms))) {
      if (joint !== "label" || !holds(terms, `${UNREAL}|Negation`)) claimListed(thread);
      thread.waiting = [];
      if (joint === "start") thread.listed = undefined;
    }
  }
  // In "Goal: a faster build" what follows the label describes it, and is no item of the list.
  if (next?.joint === "label" && thread.listed && bare.length === 0 && !holds(terms, "Passes"))
    thread.listed = "commands";
  if (vouched > 0 || isTitle) thread.listed ??= "commands";
  return bare.length > 0;
}

/** What is left of "I then ran the suite" or, after the `vouched` terms, of "verified with the suite". */
function objectOf(terms: Term[], vouched: number): Term[] {
  if (vouched > 0) return terms.slice(vouched);
  const opened = withoutOpeners(terms);
  return opened.slice(Math.max(reach(opened, RUNNING), 0));
}

function mayGoOnWithList(terms: Term[]): boolean {
  return fits(terms, "Name|Determiner|Check|Adverb|Sign*") && !holds(terms.slice(0, 1), "a|an");
}

/** "I added 3 tests" names the new tests only. */
function asObject(mention: Mention, { terms }: Clause): Mention {
  const isNew = holds(terms, "added|wrote|created|new");
  const isPart = mention.kinds[0] === "tests" && !mention.command && (isNew || holds(terms, "updated|fixed"));
  return isPart ? { ...mention, breadth: "subset", onlyNew: isNew } : mention;
}

/** Brackets give a count, list what "the hooks" ran, or report on their own. */
function readAsides({ asides, terms }: Clause, hasClaimed: boolean, thread: Thread): void {
  const host = hasClaimed ? undefined : thread.waiting.at(-1);
  const isCount = lendCount(asides[0]?.terms ?? [], hasClaimed ? thread.claims.at(-1) : host);
  const isReport = hasClaimed || host !== undefined || isOwnAct(terms);
  const inner: Thread = {
    ...thread,
    around: { ...thread.around, listed: undefined },
    speaksOfCi: false,
    footing: weakest(thread.footing, isReport ? "report" : holds(terms, `${UNREAL}|Telling`) ? "unreal" : "unclear"),
    listed: hasClaimed ? thread.listed : undefined,
    waiting: host && !isCount ? [host] : [],
    claims: [],
  };
  readClauses(asides.slice(isCount ? 1 : 0), inner);
  if (!isReport) inner.claims.filter(({ kind, hash }) => !isCheckKind(kind) && !hash).forEach(loosen);
  if (host && !host.command && host.kinds[0] === "verified") {
    thread.waiting.push(...inner.waiting.filter((mention) => mention !== host));
  }
  if (host?.command && inner.claims.some(({ command }) => command === host.command)) thread.waiting.pop();
  thread.claims.push(...inner.claims.filter(({ kind, anyCheck }) => kind !== "verified" && !anyCheck));
}
