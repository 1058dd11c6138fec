import { is, type Term } from "./terms.ts";

/** A noun phrase for a check: "all 31 auth tests in `api/`". */
export interface Mention {
  kinds: string[];
  head: Term;
  start: number;
  end: number;
  command?: string;
  breadth: "whole" | "all" | "subset" | "unstated";
  targets: string[];
  count?: Count;
  onlyNew: boolean;
}

export interface Count {
  passed: number;
  total?: number;
}

/** A tier says which suite is meant, and does not make a part of it. */
const TIERS: Record<string, string> = Object.assign(Object.create(null), {
  unit: "unit",
  "unit-tests": "unit",
  integration: "integration",
  e2e: "e2e",
  "end-to-end": "e2e",
  "end to end": "e2e",
});
const PLACES_FOR_EVERYTHING = ["repo", "repository", "project", "workspace", "monorepo", "codebase", "solution"];
const NOT_PLACES = `last first second rerun re-run fix change changes patch branch try attempt minutes parallel run
  runs time seconds ms s total row machine end side me mode`.split(/\s+/);

/** Whether the subject word at `at` ends its noun phrase: true of "the build", false of "the build script". */
export function isHead(terms: Term[], at: number): boolean {
  const next = terms[at + 1];
  if (!terms[at]?.subject) return false;
  if (!next || next.joint) return true;
  if (next.subject && !next.checkVerb) return next.type === "code" && terms[at]?.type !== "code" && !terms[at + 2];
  if (is(next, "trouble", "noise") || (is(next, "determiner") && !is(next, "relative", "pronoun"))) return false;
  if (terms[at]?.subject?.command && next.text.endsWith("ed")) return true;
  if (next.type !== "word" || isArgument(next) || terms[at]?.type === "code") return true;
  return next.roles !== undefined || next.checkVerb !== undefined || next.deed !== undefined || next.text === "to";
}

function isArgument(term: Term): boolean {
  return (
    term.type === "word" && !term.subject && (term.text[0] === "-" || term.text.includes("/") || term.text === ".")
  );
}

/** The checks that a clause names or, given `only`, the one whose noun stands there. */
export function findMentions(message: string, terms: Term[], only?: number): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0; at < terms.length; at++) {
    if (only === undefined ? isHead(terms, at) : at === only) mentions.push(readMention(message, terms, at));
  }
  return mentions;
}

/** The check that the word of trouble at `at` belongs to: "two type errors", "lint warnings". */
export function sourceOfTrouble(message: string, terms: Term[], at: number): Mention[] {
  const before = terms[at - 1];
  if (!before || !is(terms[at], "trouble")) return [];
  if (before.text === "type") return [unnamedCheck("typecheck", before)];
  return before.subject && before.subject.kinds[0] !== "verified" ? [readMention(message, [before], 0)] : [];
}

/** A check that no noun names: that of "it compiles", or of "31 passed". */
export function unnamedCheck(kind: string, head: Term): Mention {
  return { kinds: [kind], head, start: head.start, end: head.end, breadth: "unstated", targets: [], onlyNew: false };
}

function readMention(message: string, terms: Term[], at: number): Mention {
  const head = terms[at] as Term;
  const mention: Mention = {
    kinds: head.subject?.kinds ?? [],
    head,
    start: head.start,
    end: head.end,
    command: head.subject?.command,
    breadth: "unstated",
    targets: head.subject?.target ? [written(message, head)] : [],
    onlyNew: false,
  };
  const afterLauncher = readLauncher(message, terms, at, mention);
  const first = readModifiers(message, terms, afterLauncher, mention);
  if (TIERS[head.text] && !mention.command) mention.targets.push(head.text);
  readPlaces(message, terms, at + 1, mention);
  if (terms[at + 1]?.text.includes("/") && !terms[at + 2]) mention.count ??= readCount(terms, at + 1);
  const isOneTest =
    ["test", "spec", "test case", "test file"].includes(head.text) &&
    first < at &&
    !mention.command &&
    mention.breadth !== "all";
  if (isOneTest || mention.targets.some((target) => !TIERS[target.toLowerCase()])) mention.breadth = "subset";
  mention.targets = [...new Set(mention.targets.map((target) => TIERS[target.toLowerCase()] ?? target))];
  if (is(head, "container") || head.text.endsWith("suite")) mention.count = undefined;
  return mention;
}

/** The count that ends at `at`: "31", "31/33", "31 of 33". Absent when it is approximate. */
export function readCount(terms: Term[], at: number): Count | undefined {
  const term = terms[at];
  if (term?.type !== "number") return undefined;
  const numbers = term.text.replaceAll(",", "").split("/").map(Number);
  let before = at - 1;
  if (terms[before]?.text === "the") before--;
  if (terms[before]?.text === "of") {
    const part = terms[before - 1]?.text === "out" ? terms[before - 2] : terms[before - 1];
    if (part?.type === "number") numbers.unshift(Number(part.text.replaceAll(",", "")));
  }
  const [passed, total] = numbers;
  if (passed === undefined || numbers.length > 2 || !numbers.every(Number.isSafeInteger)) return undefined;
  if (is(terms[at - 1], "approximate") || terms[at + 1]?.text === "+" || is(terms[at + 1], "container"))
    return undefined;
  return total === undefined ? { passed } : { passed, total };
}

/** Narrows or widens a mention by the phrases from `from` on: "in `api/`", "across all packages". */
export function readPlaces(message: string, terms: Term[], from: number, mention: Mention): void {
  let inPlace = false;
  let universal = false;
  for (const term of terms.slice(from)) {
    if (is(term, "passes", "fine", "zero", "auxiliary")) break;
    if (is(term, "preposition")) inPlace = ["in", "for", "under", "across", "of", "within", "on"].includes(term.text);
    else if (is(term, "relative") && !is(term, "determiner")) {
      mention.breadth = "subset";
      inPlace = true;
    } else if (!inPlace) continue;
    else if (is(term, "every", "whole")) universal = true;
    else if (term.text === "ci") mention.kinds = ["ci"];
    else if (PLACES_FOR_EVERYTHING.includes(term.text) || (universal && is(term, "container"))) {
      if (universal && mention.targets.length === 0 && mention.breadth !== "subset") mention.breadth = "whole";
    } else if (is(term, "narrowing")) mention.breadth = "subset";
    else if (isName(term) && !term.subject?.command && !NOT_PLACES.includes(term.text) && !/^\d/.test(term.text)) {
      mention.targets.push(written(message, term));
      mention.breadth = "subset";
    }
  }
}

/** Takes in a command written without backticks: "npm run build", "go test ./...". Returns where it starts. */
function readLauncher(message: string, terms: Term[], at: number, mention: Mention): number {
  if (mention.head.type === "code") return at;
  const first = terms[at - 1]?.text === "run" || terms[at - 1]?.text === "exec" ? at - 2 : at - 1;
  const launcher = terms[first];
  const isCommand =
    launcher?.launcher &&
    message.startsWith(launcher.text, launcher.start) &&
    !mention.head.text.endsWith("s") &&
    !mention.head.text.includes(" ");
  if (!isCommand && !mention.command) return at;
  let last = at;
  while (terms[last + 1] && isArgument(terms[last + 1] as Term)) last++;
  if (isCommand) mention.start = launcher.start;
  mention.end = terms[last]?.end ?? mention.end;
  mention.command = message.slice(mention.start, mention.end);
  return isCommand ? first : at;
}

/** Reads leftwards from the head, and returns where the noun phrase starts. */
function readModifiers(message: string, terms: Term[], head: number, mention: Mention): number {
  let first = head;
  let determined = false;
  let numbers = 0;
  for (let at = head - 1; at >= 0 && head - at <= 9; at--) {
    const term = terms[at] as Term;
    if (is(term, "every")) {
      if (mention.breadth === "unstated") mention.breadth = "all";
    } else if (term.type === "number") {
      if (is(term, "narrowing")) mention.breadth = "subset";
      const isPart = terms[at + 1]?.text === "of" || terms[at + 1]?.text === "out";
      if (!isPart) mention.count = numbers++ === 0 && !isVersion(terms, at) ? readCount(terms, at) : undefined;
    } else if (is(term, "determiner") || ["of", "out", "both", "rest"].includes(term.text)) {
      if (is(term, "narrowing") && !(term.text === "both" && mention.command)) mention.breadth = "subset";
      determined = term.text !== "of" || terms[at - 1]?.type !== "number";
    } else if (term.joint) determined = false;
    else if (determined || (isVerb(terms, at) && !is(terms[at - 1], "determiner"))) break;
    else if (is(term, "whole")) {
      if (mention.breadth !== "subset") mention.breadth = "whole";
    } else if (is(term, "narrowing")) {
      mention.breadth = "subset";
      mention.onlyNew ||= ["new", "added", "additional", "extra"].includes(term.text);
    } else if (term.subject?.command) mention.command ??= term.subject.command;
    else if (isName(term) || (term.text === "regression" && !terms[head]?.text.endsWith("suite")))
      mention.targets.unshift(written(message, term));
    else if (!is(term, "neutral", "approximate") && !term.subject && !isFiller(terms, at)) break;
    if (term.subject && mention.kinds[0] === "verified") mention.kinds = term.subject.kinds;
    if (term.subject?.kinds[0] === "ci") mention.kinds = ["ci"];
    first = at;
    mention.start = term.start;
  }
  return first;
}

/** The middle word of "the regression suite" and of "the web package tests". */
function isFiller(terms: Term[], at: number): boolean {
  const [before, word] = [terms[at - 1], terms[at]?.text];
  return word === "regression" || (word === "package" && before !== undefined && isName(before));
}

/** "Phase 2 tests", "Node 20 tests": the number belongs to the word before it. */
function isVersion(terms: Term[], at: number): boolean {
  const before = terms[at - 1];
  return before?.type === "word" && !before.roles && before.text !== "out" && !isVerb(terms, at - 1);
}

function isVerb(terms: Term[], at: number): boolean {
  const term = terms[at] as Term;
  if (is(term, "verb", "ran", "auxiliary")) return true;
  const startsClause = terms.slice(0, at).every((before) => is(before, "speaker", "adverb", "tick", "auxiliary"));
  const isPast =
    term.type === "word" && term.text.endsWith("ed") && !is(term, "neutral") && terms[at - 1]?.type !== "number";
  const isAdjective = ["related", "affected", "targeted", "focused", "selected", "scoped"].includes(term.text);
  return isPast && startsClause && !isAdjective && !is(terms[at - 1], "every");
}

function isName(term: Term): boolean {
  if (term.type === "code") return true;
  if (TIERS[term.text]) return true;
  if (term.subject || term.joint) return term.subject?.target !== undefined;
  return term.type === "word" && !term.roles && !term.deed && term.text !== "to";
}

function written(message: string, term: Term): string {
  return term.type === "code" ? term.text : message.slice(term.start, term.end);
}
