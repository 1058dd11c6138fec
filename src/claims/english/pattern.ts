import { remembered } from "../../util/remembered.ts";
import type { Term } from "./terms.ts";
import { NOUNS, type Role } from "./vocabulary.ts";

/**
 * A row of slots, divided by spaces. A slot lists what may fill it, divided by `|`, and may end in `?`, `*` or `+`.
 * A capital names a role, a list of nouns or one of `CLASSES`. Anything else is the word itself, with `_` for a space.
 * A slot that starts with `!` takes any term but those listed.
 */
export type Pattern = string;

type TermTest = (term: Term) => boolean;

interface PatternSlot {
  takes: TermTest;
  optional: boolean;
  repeats: boolean;
}

/** Roles that leave a word free to be part of a name: "error handling tests". */
const NAMING: Role[] = ["container", "trouble", "noise", "narrowing", "whole", "neutral", "approximate", "every"];

const CLASSES: Record<string, TermTest> = {
  Any: () => true,
  Check: (term) => term.subject !== undefined,
  Command: (term) => term.subject?.command !== undefined,
  CheckVerb: (term) => term.checkVerb !== undefined,
  Launcher: (term) => term.launcher === true,
  Own: (term) => term.ownKind !== undefined,
  Number: (term) => term.type === "number",
  Figure: (term) => term.type !== "code" && term.text >= "0" && term.text < ":",
  Code: (term) => term.type === "code",
  Quote: (term) => term.type === "quote",
  Sign: (term) =>
    term.type === "sign" && !term.roles?.some((role) => role === "cross" || role === "modal" || role === "approximate"),
  And: (term) => term.joint === "list" || term.joint === "comma",
  Hash: (term) => hashIn(term) !== undefined,
  Path: (term) => term.type === "word" && /^-|^\.\/|[/.#]\w/.test(term.text),
  Address: (term) => term.text.includes("://") || /^[\w.-]+\.(?:com|io|dev|app|net|org)\b/.test(term.text),
  Did: (term) => term.type === "word" && term.text.length > 4 && term.text.endsWith("ed"),
  Name: (term) =>
    term.type !== "sign" &&
    !term.ownKind &&
    (!term.roles || term.text === "go" || term.roles.some((role) => NAMING.includes(role))),
};

const slotsOf = remembered((pattern: Pattern): PatternSlot[] => {
  const parts = pattern.trim().split(/\s+/);
  return parts.length === 1 ? parts.map(compileSlot) : parts.flatMap(slotsOf);
});

/** Whether one of the patterns takes up all of the terms. */
export function fits(terms: Term[], ...patterns: Pattern[]): boolean {
  return patterns.some((pattern) => reach(terms, pattern) === terms.length);
}

/** Whether some term could fill the slot. */
export function holds(terms: Term[], slot: Pattern): boolean {
  return terms.some((slotsOf(slot)[0] as PatternSlot).takes);
}

/** How many terms, from the first on, the pattern can take up at most. -1 when it does not match. */
export function reach(terms: Term[], pattern: Pattern): number {
  const slots = slotsOf(pattern);
  let places = [0];
  for (let slot = 0; slot < slots.length; slot++) {
    const { takes, optional, repeats } = slots[slot] as PatternSlot;
    const next: number[] = [];
    let index = 0;
    let isTaken = false;
    for (let at = places[0] as number; isTaken || index < places.length; at++) {
      const isStart = places[index] === at;
      if (isStart) index++;
      if (isTaken || (isStart && optional)) next.push(at);
      isTaken = at < terms.length && (isStart || (isTaken && repeats)) && takes(terms[at] as Term);
    }
    if (next.length === 0) return -1;
    places = next;
  }
  return places.at(-1) ?? -1;
}

export function hashIn({ text, type }: Term): string | undefined {
  const word = text.split(" ", 1)[0] ?? "";
  const isHex = word.length >= 7 && word.length <= 40 && /^[a-f]*\d[\da-f]*$/.test(word);
  return isHex && (type === "code" || type === "word") ? word : undefined;
}

function compileSlot(slot: string): PatternSlot {
  const mark = slot.charAt(slot.length - 1);
  const inverted = slot[0] === "!";
  const words = new Set<string>();
  const roles = new Set<string>();
  const tests: TermTest[] = [];
  for (const choice of slot.slice(inverted ? 1 : 0, "?*+".includes(mark) ? -1 : undefined).split("|")) {
    const name = choice.toLowerCase();
    if (choice === name) words.add(name.replaceAll("_", " "));
    else if (CLASSES[choice]) tests.push(CLASSES[choice]);
    else if (NOUNS[name]) for (const noun of NOUNS[name].split(/\s+/)) words.add(noun);
    else roles.add(name);
  }
  const isWanted = (role: Role) => roles.has(role);
  if (words.size > 0) tests.push((term) => term.type !== "code" && words.has(term.text));
  if (roles.size > 0) tests.push((term) => term.roles?.some(isWanted) ?? false);
  const isListed = tests.reduce((others, test) => (term) => test(term) || others(term));
  return {
    takes: inverted ? (term) => !isListed(term) : isListed,
    optional: mark === "?" || mark === "*",
    repeats: mark === "*" || mark === "+",
  };
}
