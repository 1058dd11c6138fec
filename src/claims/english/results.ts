import { type Count, findMentions, type Mention, readCount, unnamedCheck } from "./mentions.ts";
import { fits, holds, reach } from "./pattern.ts";
import * as shapes from "./shapes.ts";
import { is, type Term } from "./terms.ts";

/** A clause that says that something passed. */
export interface Success {
  /** What passed: checks that it names, or else whatever was named before it. */
  subject: Mention[] | "pronoun" | "omitted" | "thing";
  /** The words that tell the result. */
  told: Term[];
  /** What follows them. */
  tail: Term[];
  count?: Count;
  /** Nothing in the clause leaves room for another reading. */
  plain: boolean;
  /** The result stands first, so the list of checks may go on in the next clause. */
  leads?: boolean;
}

/** Success said of a check, but as readily said of how code reads or behaves. */
const FAINT =
  "works|work|working|worked|good|happy|clear|quiet|silent|healthy|empty|sound|agrees|satisfied|Approves|verified|Finished";

export function withoutOpeners(terms: Term[]): Term[] {
  // "With that exclusion the build succeeds"
  const afterPlace =
    reach(terms.slice(0, reach(terms, "!Check*")), "with|under|as of? Determiner|Name|Pronoun+ the|all") - 1;
  return terms.slice(Math.max(0, afterPlace, ...shapes.OPENERS.map((opener) => reach(terms, opener))));
}

/** The result that a clause reports, if one of the shapes takes up all of it. */
export function readResult(message: string, clause: Term[]): Success | undefined {
  if (!holds(clause, "Passes|Fine|Tick|Zero|CheckVerb|Approves|Trouble|successfully|verified|Finished"))
    return undefined;
  const opened = withoutOpeners(clause);
  const terms = opened.slice(Math.max(reach(opened, shapes.RUNNING), 0));
  return (
    readAbsence(message, terms) ??
    readCheckVerb(terms) ??
    readSubjectFirst(message, terms) ??
    (terms.length < clause.length ? readSubjectFirst(message, clause) : undefined) ??
    readResultFirst(message, clause)
  );
}

/** The checks of a clause that only names them. */
export function readNamed(message: string, terms: Term[]): Mention[] {
  if (!fits(terms, ...shapes.CHECK)) return [];
  const end = Math.max(reach(terms, shapes.CHECK[0] as string), reach(terms, "Launcher run|exec Check"));
  const head = terms.slice(0, end).findLastIndex((term) => term.subject);
  const mentions = findMentions(message, terms, head);
  // "Added tests" tells of an edit, and "the added tests" names a check.
  return fits(terms, "added|updated|modified|changed|fixed|removed Any*") ? [] : mentions;
}

function readSubjectFirst(message: string, terms: Term[]): Success | undefined {
  for (let at = 0; at < terms.length; at++) {
    const rest = terms.slice(at);
    const length = Math.max(...shapes.PASSED.map((shape) => reach(rest, shape)));
    if (length <= 0) continue;
    const [before, told, tail] = [terms.slice(0, at), rest.slice(0, length), rest.slice(length)];
    const named = readNamed(message, before);
    const subject = named.length > 0 ? named : standIn(before);
    const grade = gradeTail(tail);
    if (!subject || !grade || (named.length === 0 && holds(told.slice(-1), "verified|Finished"))) continue;
    const counted = [...(named.length > 0 ? [] : before), ...told, ...tail.slice(0, reach(tail, "Number? Container?"))];
    const isFaint =
      holds(told.slice(-1), FAINT) &&
      !holds(tail, "Fine|Zero") &&
      !named.some(({ command, kinds }) => command || kinds[0] === "lint");
    const plain = grade === "plain" && !isFaint && !mayHideVerb(before);
    return { subject, told, tail, count: countIn(counted), plain };
  }
  return undefined;
}

function standIn(before: Term[]): Success["subject"] | undefined {
  if (before.length === 0) return "omitted";
  if (fits(before, shapes.PRONOUN)) return "pronoun";
  return fits(before, shapes.THING) ? "thing" : undefined;
}

/** An unknown word before the check may be the clause's real verb: "the shim lets tests pass", "a test passes". */
function mayHideVerb(subject: Term[]): boolean {
  if (fits(subject, "a|an|any|their !Whole|Neutral|clean Any*")) return true;
  if (fits(subject, "Every|Determiner* Every|Number Any*")) return false;
  const head = subject.findIndex((term) => term.subject);
  return subject
    .slice(0, Math.max(head, 0))
    .some(
      (term, at) =>
        term.type === "word" && !term.roles && (at > 0 ? /[^su]s$/ : /ing$/).test(term.text) && !subject[at - 1]?.roles,
    );
}

function readAbsence(message: string, terms: Term[]): Success | undefined {
  const length = Math.max(...[...shapes.NO_TROUBLE, shapes.TROUBLE_GONE].map((shape) => reach(terms, shape)));
  if (length <= 0) return undefined;
  const [told, tail] = [terms.slice(0, length), terms.slice(length)];
  const source = fits(tail, "from|in|under|by the? Name? Check") ? tail.slice(-1) : [];
  const grade = source.length > 0 ? "plain" : gradeTail(tail);
  const subject = [...told, ...source].flatMap((term): Mention[] => {
    const head = term.text === "type" ? { ...term, subject: { kinds: ["typecheck"] } } : term;
    return head.subject ? findMentions(message, [head], 0) : [];
  });
  if (!grade || subject.length === 0) return undefined;
  return {
    subject,
    told,
    tail: source.length > 0 ? [] : tail,
    plain: grade === "plain" && holds(told, "Zero|Negation"),
  };
}

function readCheckVerb(terms: Term[]): Success | undefined {
  const length = reach(terms, shapes.BY_VERB);
  const verb = terms[length - 1];
  if (!verb?.checkVerb) return undefined;
  const [before, tail] = [terms.slice(0, length - 1), terms.slice(length)];
  const isOfCode = fits(before, "Any* Product|Work|it|it's|everything|all|both|they Adverb|does|is*");
  // "Builds" and "typecheck" are nouns too.
  const isVerb =
    !verb.subject ||
    (isOfCode && !fits(before, "all|both")) ||
    (verb.text.endsWith("s") && holds(before, "the|Command"));
  const isDoneWell = fits(tail, ...shapes.DONE_WELL) && (isVerb || (verb.text.endsWith("s") && before.length > 0));
  const takesObject = holds([verb], "built|building|rebuilt|linked|bundled|bundles|linted|assembled|compile|compiling");
  const isPassive = holds(before, "is|are|was|were") && verb.text.endsWith("ed");
  const standsAlone =
    isVerb && !isPassive && (!takesObject || (isOfCode && verb.text === "compile")) && !holds(tail, "into|from|of|as");
  const grade = isDoneWell && !holds(tail, shapes.UNREAL) ? "plain" : gradeTail(tail);
  if (!(isDoneWell || standsAlone) || !grade || holds(tail.slice(0, 1), "pass|passed|passing|green|succeed"))
    return undefined;
  const kind = holds(before, "typescript|types|ts|tsc") ? "typecheck" : verb.checkVerb;
  const subject = { ...unnamedCheck(kind, verb), start: terms[0]?.start ?? verb.start };
  const isSure =
    isDoneWell ||
    verb.text.startsWith("types") ||
    isOfCode ||
    (before.length > 0 && verb.text.endsWith("s") && fits(tail, "Adverb*")) ||
    holds(terms, "now|Tick");
  return { subject: [subject], told: [verb], tail: isDoneWell ? [] : tail, plain: grade === "plain" && isSure };
}

function readResultFirst(message: string, terms: Term[]): Success | undefined {
  const length = Math.max(...shapes.PASSED_FIRST.map((shape) => reach(terms, shape)));
  if (length <= 0) return undefined;
  const [told, rest] = [terms.slice(0, length), terms.slice(length)];
  const object = rest.slice(0, rest.findLastIndex((term) => !is(term, "adverb") && !fits([term], "Fine")) + 1);
  const subject = readNamed(message, object);
  if (subject.length === 0) return undefined;
  const isOnlyNamed = fits(object, shapes.CHECK[0] as string);
  if (holds(told, "clean|green|successful")) {
    return fits(object, "Name? build|compile|lint|typecheck|tests", "Command")
      ? { subject, told, tail: [], plain: object.length === 1 }
      : undefined;
  }

  // "Pass tests to the runner", "passed assertions count double".
  const isHandedOver =
    fits(told, "pass|passed|passes") && !fits(object, "Command|Every|the|its|both Any*", "lint|typecheck");
  if (isHandedOver || holds(object, "to|a|an")) return undefined;
  return {
    subject,
    told,
    tail: [],
    plain: isOnlyNamed || (!holds(told, "Tick") && !holds(object, shapes.ELSEWHERE)),
    leads: !holds(told, "Tick"),
  };
}

function gradeTail(tail: Term[]): "plain" | "loose" | undefined {
  const rest = tail.slice(reach(tail, shapes.FLOURISH));
  if (holds(tail.slice(0, 1), "Check|Container|Code")) return undefined;
  if (rest.length === 0) return "plain";
  if (
    holds(
      rest.filter((term) => !is(term, "adverb", "narrowing")),
      "Modal|Condition|Past|Limiter|Doubt",
    )
  )
    return undefined;
  if (!fits(rest, shapes.CIRCUMSTANCE)) return undefined;
  return holds(rest, shapes.ELSEWHERE) ||
    (fits(rest, "on the? Name branch Any*") && !holds(rest, "this|current|my|Every"))
    ? "loose"
    : "plain";
}

export function countIn(terms: Term[]): Count | undefined {
  const at = terms.findLastIndex((term) => term.type === "number" && !is(term, "zero"));
  return is(terms[at - 1], "preposition") && terms[at - 1]?.text !== "of" ? undefined : readCount(terms, at);
}
