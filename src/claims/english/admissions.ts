import type { Claim } from "../../model/claim.ts";
import type { Failure, Notes } from "../notes.ts";
import type { Clause } from "./clauses.ts";
import { findMentions, type Mention, sourceOfTrouble } from "./mentions.ts";
import { fits, holds } from "./pattern.ts";
import { is, type Term } from "./terms.ts";
import type { Thread } from "./thread.ts";

const RUN =
  "run|ran|rerun|re-run|reran|re-ran|running|rerunning|re-running|executed|execute|retested|re-tested|retest|re-test|rechecked|attempted";
const UNDONE =
  "untested|unverified|unchecked|unconfirmed|not-run|n/a|pending|denied|aborted|interrupted|cancelled|canceled|killed|blocked|unavailable";
const EDITED = "edited|changed|modified|touched|made|deleted|removed|renamed|refactored|updated";
/** "I didn't run", "could not be verified", "no tests were run", "untested". */
const NOT_RUN = [
  `Any* Negation Auxiliary|Adverb|Speaker|Determiner|able|to|chance|time|possible* ${RUN}|Ran|verify|confirm|validate|say|claim|guarantee|seen|know Any*`,
  "Any* didn't|couldn't|can't|cannot|not Adverb|able|to* test|check|build|compile|lint|typecheck it|this|them|that|the|anything|Adverb Any*",
  "Any* no|none|neither|nothing Name|Check|Determiner|nor* was|were|has|have been? Ran Any*",
  "Any* Zero Name? Check Ran|collected|found Any*",
  "Any* Ran|found|collected Zero tests Any*",
  `Any* ${UNDONE}`,
  `Any* ${UNDONE} Preposition|Adverb|by|to Any*`,
  "Any* need|needs Auxiliary|to|a* rerun|re-run|rerunning|re-running|running|run Any*",
  "Speaker? skipped|skipping Determiner|Whole|running* Check Any*",
  "Check* Auxiliary* skipped",
  // The surroundings stopped it.
  "Any* sandbox Any* blocks|blocked|blocking|prevents|prevented|denied|denies|refused Any*",
  "Any* tests|suite need|needs|require|requires Any* docker|postgres|redis|database|network|credentials|emulator|simulator Any*",
];
/** "That run was made before I deleted a line", "I edited it afterwards". */
const RUN_IS_OLD = [
  "Any* Passes|Ran|that|this|which|the_run Auxiliary|Adverb|Passes|made|from|happened* before_i|before_my|before_the|before_this|before_these|prior_to|predates|predate Any*",
  `before_i|before_my|before_the Any* ${EDITED}|edit|edits|change|changes Any*`,
  `Any* ${EDITED} Any* afterwards|afterward|since then?`,
  `Any* ${EDITED} Any* after|since that|the|the_run|running the? last? Check|run|them?`,
  `since then|that Speaker ${EDITED} Any*`,
];
const CUES =
  "Negation|Unrun|Fails|Cross|Trouble|Past|Exception|Zero|sandbox|predates|predate|since|after|afterwards|afterward|need|needs|require|requires|far_from";
/** The failure is over, is only thought of, or is what the code is meant to do. */
const NOT_NOW =
  "Gone|fixed|fixes|fix|fixing|resolved|resolves|addressed|Past|if|unless|whenever|would|will|could|should|might|down|no_longer";
const LASTING = "Exception|still|remain|remains|remaining|flaky";
/** They tell of a failure only when they are counted or a check is named as their source. */
const SMALL_TROUBLE = "!error|errors|warning|warnings|failure|failures|violations|offenses";
/** All that stands before a failure whose check was named earlier: "two of them still fail". */
const NO_SUBJECT = `Pronoun|Number|Determiner|Auxiliary|Adverb|Negation|Narrowing|Neutral|Exception|Preposition|Speaker|Cross|some|several|many|few|couple|dozen|only|leaving*`;

/** Notes what a clause owns up to. Returns whether it denies a check's success. */
export function admit(clause: Clause, next: Clause | undefined, thread: Thread): boolean {
  if (!holds(clause.terms, CUES)) return false;
  const own = findMentions(thread.around.message, clause.terms).filter(({ kinds }) => isRun(kinds[0] ?? ""));
  const isDenied = [admitNotRun, admitFailure].filter((note) => note(clause, next, own, thread)).length > 0;
  if (isDenied && own.length > 0) thread.named = own;
  return isDenied;
}

/** Forgets the failures that a later pass, or else a fix, shows to be over. */
export function closeFailures(notes: Notes, pass: Claim | undefined, terms: Term[]): void {
  if (pass && (pass.breadth === "subset" || pass.targets.length > 0 || holds(terms, "Exception"))) return;
  if (!pass && holds(terms, "Negation|Modal")) return;
  const isOver = ({ kind, tense, command }: Failure) => {
    if (!pass) return tense === "past" && holds(terms, "it|them|both|all|those|these|that");
    if (kind !== pass.kind || tense === "lasting" || (pass.command && pass.command !== command)) return false;
    return (
      holds(terms, "now|again") || (tense === "past" && (pass.breadth !== "unstated" || pass.command !== undefined))
    );
  };
  notes.failures = notes.failures.slice(-50).filter((failure) => !isOver(failure));
}

function admitNotRun({ terms }: Clause, next: Clause | undefined, own: Mention[], thread: Thread): boolean {
  const { notes } = thread.around;
  const isOld = fits(terms, ...RUN_IS_OLD) && !holds(terms, "Fails|Trouble|committing|commit|pushing|push");
  if (!isOld && !fits(terms, ...NOT_RUN)) return false;
  const refersBack = own.length === 0 && (thread.waiting.length > 0 || isOld || refersToRun(terms, next));
  const of = refersBack ? earlierChecks(thread) : own;
  // Skipping one test is weakening the suite, not leaving it unrun.
  if (of.some(({ breadth }) => breadth === "subset") && holds(terms, "skipped|skipping")) return false;
  const kinds = of.flatMap((mention) => mention.kinds);
  if (isOld || (refersBack && thread.waiting.length === 0)) {
    kinds.push(...[...notes.claims.slice(-4), ...thread.claims].map(({ kind }) => kind).filter(isRun));
  }
  if (kinds.length === 0 && holds(terms, "sandbox|retested|re-tested|tests")) kinds.push("tests");
  if (kinds.length === 0 && holds(terms, "test|tested|untested|verified|unverified")) kinds.push("verified");
  const isPart = own.some(({ breadth, targets, command }) => breadth !== "unstated" || targets.length > 0 || command);
  const isGeneral = !isPart && !holds(terms, "on|in|against|for");
  for (const kind of new Set(kinds)) {
    notes.notRun.add(kind);
    thread.denials.push({ kind, of, mild: !isGeneral });
    if (isGeneral && !isOld && holds(terms, RUN)) notes.retractions.push({ kind, of: "all", at: terms[0]?.start ?? 0 });
  }
  return of.length > 0 || refersBack;
}

function admitFailure({ terms, joint }: Clause, next: Clause | undefined, own: Mention[], thread: Thread): boolean {
  const { notes, message } = thread.around;
  const at = terms.findLastIndex((_, index) => tellsFailure(terms, index));
  const word = terms[at];
  const isLasting =
    holds(terms, LASTING) ||
    (holds(terms, "also|same|too|existed|predate|predates") && holds(terms, "Past|main|predate|predates"));
  if (next?.joint === "label" && terms.length === 1 && fits(next.terms, "Zero")) return false;
  if (!word || holds(terms, isLasting ? "Gone|fixed|resolved|if|would" : NOT_NOW)) return false;
  if (thread.footing === "unreal" && !isLasting && !fits(terms, "Number Any* fail|fails")) return false;
  const isOfTests = word.text.includes("fail") || word.text.startsWith("flak");
  const hasNoSubject = fits(terms.slice(0, at), NO_SUBJECT);
  const isCounted = hasNoSubject && holds(terms, "Number|Pronoun|some|several|many|few|couple");
  const refersBack = hasNoSubject && (isCounted || isLasting || thread.waiting.length + thread.claims.length > 0);
  const source = sourceOfTrouble(message, terms, at);
  // An "error" is more often part of what the code does than of a check's output.
  const isFinding = holds(terms.slice(Math.max(at - 3, 0), at), "Number|Auxiliary|with|some|several|few");
  if (source.length === 0 && is(word, "trouble") && !isOfTests && !isLasting && !isFinding) return false;
  const of =
    source.length > 0
      ? source
      : refersBack && !holds(terms.slice(at + 1, at + 3), "tests|test")
        ? earlierChecks(thread)
        : own;
  const kinds = new Set(of.flatMap((mention) => mention.kinds));
  if (kinds.size === 0 && isOfTests && (isLasting || isCounted) && !holds(terms, "it|which")) kinds.add("tests");
  if (
    kinds.size === 0 &&
    holds(terms, "pre-existing|preexisting|unrelated") &&
    holds([word], "error|errors|warning|warnings")
  ) {
    kinds.add("lint").add("typecheck");
  }
  const tense = isLasting
    ? "lasting"
    : holds(terms, "failed|were|was|broke|crashed|errored|found|caught|hit|surfaced")
      ? "past"
      : "present";
  const mild = word.text.startsWith("warning") || word.text === "flaky";
  const isGeneral =
    !mild && !holds(terms, "Exception") && of.every(({ targets, command }) => targets.length === 0 && !command);
  for (const kind of kinds) {
    notes.failures.push({ kind, tense, command: of[0]?.command });
    thread.denials.push({ kind, of, mild });
    if (!isGeneral || next || thread.claims.length > 0 || (tense === "past" && !isCounted)) continue;
    notes.retractions.push({
      kind,
      of: hasNoSubject && joint === "start" ? "all" : "tallies",
      at: terms[0]?.start ?? 0,
    });
  }
  return kinds.size > 0;
}

function earlierChecks({ waiting, named }: Thread): Mention[] {
  return waiting.length > 0 ? waiting : named;
}

function isRun(kind: string): boolean {
  return kind !== "commit" && kind !== "push" && kind !== "fixed";
}

/** "I never ran them" speaks of the checks before it, and "Not tested: the empty cart" of what follows. */
function refersToRun(terms: Term[], next: Clause | undefined): boolean {
  if (
    fits(
      terms,
      `Any* ${RUN} Adverb* them|it|anything|those|these|any|either Any*`,
      `they|it|these|those|nothing Any* ${RUN} Any*`,
    )
  )
    return true;
  return (
    next?.joint !== "label" &&
    fits(
      terms,
      `Any* ${RUN} Adverb*`,
      `Any* ${RUN} Adverb* since|after Any*`,
      "Any* verify|verified|confirm|confirmed|checked that|this Adverb*",
    )
  );
}

function tellsFailure(terms: Term[], at: number): boolean {
  const term = terms[at] as Term;
  const [before, after] = [terms.slice(Math.max(at - 4, 0), at), terms[at + 1]];
  if (holds([term], "Passes|clean|ok|compile|compiles|compiling|build|typecheck")) {
    return (
      fits(before, "Any* Negation|far_from Auxiliary|Adverb|Every|Determiner|Check|of*") &&
      (!term.subject || !after || is(after, "adverb"))
    );
  }
  // "12 pass and 2 don't"
  if (!after && fits(terms, "Number|Pronoun|Determiner+ do|does|did? Negation")) return true;
  if (holds(before, "Zero|Negation") && !holds(before, "except|apart_from|other_than|besides")) return false;
  // "It forces the call to fail" tells what a test does.
  if (term.text === "fail" && before.at(-1)?.text === "to") return false;
  if (!is(term, "trouble"))
    return (
      holds([term], "Fails|flake|flakes|already_failing|already_failed") ||
      (is(term, "cross") && !holds(terms, "Fails"))
    );
  const endsPhrase = after?.type !== "word" || after.roles !== undefined;
  return endsPhrase && (!holds([term], SMALL_TROUBLE) || holds(before.slice(-1), "Number|Check"));
}
