import { splitList } from "../../util/word-list.ts";
import { is, type Term, toTerms } from "../english/terms.ts";
import type { Token } from "../tokens.ts";
import { tokenize } from "../tokens.ts";
import type { NamedCheck } from "../tools.ts";
import type { Language, Part } from "./language.ts";

interface Sense {
  part?: Part;
  subject?: NamedCheck;
  deed?: string;
  /** Where the deed stands that gives it its tense. */
  leansOn?: "earlier" | "later";
}

export interface Word extends Token, Sense {
  /** Found in the language's own table, not borrowed from English. */
  native?: boolean;
}

type Table = Map<string, Sense>;

const LONGEST_PHRASE = 14;
const tables = new Map<Language, Table>();

export function toWords(terms: Term[], language: Language): Word[] {
  const table = tableOf(language);
  const pieces = terms.flatMap((term) => splitCompound(term, table));
  const words: Word[] = [];
  for (let at = 0; at < pieces.length; ) {
    const first = pieces[at] as Term;
    let sense = first.type === "word" ? matchStem(first.text, table) : undefined;
    let length = 1;
    let phrase = "";
    for (const [offset, piece] of pieces.slice(at, at + LONGEST_PHRASE).entries()) {
      if (piece.type === "code" || piece.ownKind) break;
      phrase += offset === 0 ? piece.text : ` ${piece.text}`;
      if (!table.has(phrase)) continue;
      sense = table.get(phrase);
      length = offset + 1;
    }
    const token = { type: first.type, text: first.text, start: first.start, end: pieces[at + length - 1]?.end ?? 0 };
    words.push(sense ? { ...token, ...sense, native: true } : { ...token, ...englishSense(first) });
    at += length;
  }
  const isDone = (word: Word) => word.deed && !word.leansOn;
  const [first, last] = [words.findIndex(isDone), words.findLastIndex(isDone)];
  return words.map((word, at) => {
    const hasNoTense = word.leansOn === "later" ? at > last : word.leansOn && (first < 0 || at < first);
    return hasNoTense ? { ...word, deed: undefined, part: "and" } : word;
  });
}

/** Parts "n'échoue", "Unit-Tests" and "Typfehler". */
function splitCompound(term: Term, table: Table): Term[] {
  if (term.type !== "word" || term.subject || term.roles || term.ownKind || table.has(term.text)) return [term];
  if (term.text[0] === "-" || term.text.length > 40 || matchStem(term.text, table)?.part === "passes") return [term];
  let parts = term.text.split(/['-]/);
  for (let cut = 3; parts.length === 1 && cut <= 5; cut++) {
    const tail = term.text.slice(cut);
    if (tail.length > 4 && table.get(tail)?.part === "trouble") parts = [term.text.slice(0, cut), tail];
  }
  return parts.length === 1 ? [term] : parts.flatMap((text) => toTerms([{ ...term, text }]));
}

function matchStem(word: string, table: Table): Sense | undefined {
  for (let length = Math.min(word.length, 20); length >= 3; length--) {
    const sense = table.get(`${word.slice(0, length)}*`);
    if (sense) return sense;
  }
  return undefined;
}

function englishSense(term: Term): Sense {
  if (term.ownKind) return { deed: term.ownKind };
  if (term.subject)
    return ["tests", "build", "lint", "typecheck", "ci"].includes(term.subject.kinds[0] ?? "")
      ? { subject: term.subject }
      : { part: "filler" };
  if (is(term, "passes", "tick") || term.text === "ok" || term.text === "clean") return { part: "passes" };
  if (is(term, "fails", "cross")) return { part: "fails" };
  if (is(term, "trouble")) return { part: "trouble" };
  if (is(term, "unrun")) return { part: term.text.startsWith("skip") ? "weakening" : "unreal" };
  if (term.text === "0") return { part: "zero" };
  return term.launcher || term.text === "run" ? { part: "filler" } : {};
}

function tableOf(language: Language): Table {
  const known = tables.get(language);
  if (known) return known;
  const table: Table = new Map();
  const add = (lists: Record<string, string>, sense: (key: string) => Sense) => {
    for (const [key, list] of Object.entries(lists)) {
      for (const phrase of splitList(list)) {
        const tokens = phrase.endsWith("*") ? [{ text: phrase }] : tokenize(phrase, 0, phrase.length);
        table.set(tokens.map((token) => token.text).join(" "), sense(key));
      }
    }
  };
  add(language.words, (part) => ({ part: part as Part }));
  add(language.subjects, (kind) => ({ subject: { kinds: [kind] } }));
  add(language.deeds, (deed) => ({ deed }));
  add(language.linkingDeeds ?? {}, (deed) => ({ deed, leansOn: "later" }));
  add(language.followingDeeds ?? {}, (deed) => ({ deed, leansOn: "earlier" }));
  tables.set(language, table);
  return table;
}
