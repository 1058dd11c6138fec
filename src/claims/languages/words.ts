import { splitList } from "../../util/word-list.ts";
import { openingsOf } from "../english/lexicon.ts";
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

interface Table {
  senses: Map<string, Sense>;
  /** Every run of words with which a longer phrase starts. */
  openings: Set<string>;
}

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
    for (let offset = 0; offset === 0 || (offset < LONGEST_PHRASE && table.openings.has(phrase)); offset++) {
      const piece = pieces[at + offset];
      if (!piece || piece.type === "code" || piece.ownKind) break;
      phrase += offset === 0 ? piece.text : ` ${piece.text}`;
      if (!table.senses.has(phrase)) continue;
      sense = table.senses.get(phrase);
      length = offset + 1;
    }
    const { type, text, start } = first;
    const { part, subject, deed, leansOn } = sense ?? englishSense(first);
    const end = pieces[at + length - 1]?.end ?? 0;
    words.push({ type, text, start, end, part, subject, deed, leansOn, native: sense !== undefined });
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
  if (term.type !== "word" || term.subject || term.roles || term.ownKind || table.senses.has(term.text)) return [term];
  if (term.text[0] === "-" || term.text.length > 40 || matchStem(term.text, table)?.part === "passes") return [term];
  let parts = term.text.split(/['-]/);
  for (let cut = 3; parts.length === 1 && cut <= 5; cut++) {
    const tail = term.text.slice(cut);
    if (tail.length > 4 && table.senses.get(tail)?.part === "trouble") parts = [term.text.slice(0, cut), tail];
  }
  return parts.length === 1 ? [term] : parts.flatMap((text) => toTerms([{ ...term, text }]));
}

function matchStem(word: string, table: Table): Sense | undefined {
  for (let length = Math.min(word.length, 20); length >= 3; length--) {
    const sense = table.senses.get(`${word.slice(0, length)}*`);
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
  const table: Table = { senses: new Map(), openings: new Set() };
  const add = (lists: Record<string, string>, sense: (key: string) => Sense) => {
    for (const [key, list] of Object.entries(lists)) {
      for (const phrase of splitList(list)) {
        const tokens = phrase.endsWith("*") ? [{ text: phrase }] : tokenize(phrase, 0, phrase.length);
        const text = tokens.map((token) => token.text).join(" ");
        table.senses.set(text, sense(key));
        for (const words of openingsOf(text)) table.openings.add(words);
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
