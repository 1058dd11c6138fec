import { splitList } from "../../util/word-list.ts";
import type { Token } from "../tokens.ts";
import { FORMATTERS, LAUNCHERS, type NamedCheck, namesTest, readCode, TOOLS } from "../tools.ts";
import { CHECK_VERBS, DEEDS, JOINTS, ROLES, type Role, SUBJECTS } from "./vocabulary.ts";

export type Joint = keyof typeof JOINTS | "comma";

interface Meaning {
  roles?: Role[];
  subject?: NamedCheck;
  checkVerb?: string;
  deed?: string;
  joint?: Joint;
  /** The kind that a phrase from the settings claims. */
  ownKind?: string;
  launcher?: boolean;
}

/** A token, or a run of tokens that the vocabulary knows as one phrase. */
export type Term = Token & Meaning;

export interface Lexicon {
  meanings: Map<string, Meaning>;
  /** For each first word, the most tokens in a phrase that starts with it. */
  longest: Map<string, number>;
}

const UNITS =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
let builtIn: Lexicon | undefined;

export function toTerms(tokens: Token[], own?: Lexicon): Term[] {
  builtIn ??= buildLexicon();
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const phrase = (own && matchPhrase(tokens, at, own)) ?? matchPhrase(tokens, at, builtIn);
    if (phrase) terms.push(phrase.term);
    else terms.push(...readUnlisted(token, builtIn));
    at += phrase?.length ?? 1;
  }
  return terms;
}

export function is(term: Term | undefined, ...roles: Role[]): boolean {
  return term?.roles?.some((role) => roles.includes(role)) ?? false;
}

export function define(lexicon: Lexicon, phrase: string, meaning: Meaning): void {
  const known = lexicon.meanings.get(phrase);
  if (known?.roles && meaning.roles) known.roles = [...known.roles, ...meaning.roles];
  else lexicon.meanings.set(phrase, { ...known, ...meaning });
  if (!phrase.includes(" ")) return;
  const [first = "", ...rest] = phrase.split(" ");
  lexicon.longest.set(first, Math.max(lexicon.longest.get(first) ?? 1, rest.length + 1));
}

function matchPhrase(tokens: Token[], at: number, lexicon: Lexicon): { term: Term; length: number } | undefined {
  const first = tokens[at] as Token;
  if (first.type === "code") return undefined;
  for (let length = Math.min(lexicon.longest.get(first.text) ?? 1, tokens.length - at); length > 0; length--) {
    let text = first.text;
    for (let next = 1; next < length; next++) text += ` ${tokens[at + next]?.text}`;
    const meaning = lexicon.meanings.get(text);
    if (!meaning) continue;
    const type = length > 1 ? "word" : first.type;
    return { term: { type, text, start: first.start, end: tokens[at + length - 1]?.end ?? 0, ...meaning }, length };
  }
  return undefined;
}

function readUnlisted(token: Token, lexicon: Lexicon): Term[] {
  const { text } = token;
  if (token.type === "code") return [{ ...token, subject: readCode(text) }];
  if (token.type !== "word") return [token];
  const spelled = readSpelledNumber(text);
  // "The two tests" are a part of the suite.
  if (spelled)
    return [{ ...token, type: "number", text: String(spelled), roles: spelled === 2 ? ["narrowing"] : undefined }];
  if (text.endsWith("'s")) return [{ ...token, text: text.slice(0, -2), ...lexicon.meanings.get(text.slice(0, -2)) }];
  if (text.includes("/") && text.length < 80) {
    const parts = text.split("/").map((part): Term => ({ ...token, text: part, ...lexicon.meanings.get(part) }));
    if (parts[0]?.subject?.command ? !text.includes(".") : parts.every((part) => part.subject)) {
      return parts.flatMap((part): Term[] => [{ ...token, text: "/", joint: "list" }, part]).slice(1);
    }
  }
  if (/^10\.0+\/10$/.test(text)) return [{ ...token, roles: ["fine"] }];
  const checker = text.endsWith("-clean") ? lexicon.meanings.get(text.slice(0, -6))?.subject : undefined;
  if (checker)
    return [
      { ...token, subject: checker },
      { ...token, text: "clean", roles: ["fine"] },
    ];
  if (text.includes(":")) return [{ ...token, subject: readCode(text) }];
  const isPathOrName = text.includes("_") || text.includes(".") || text.includes("/");
  // Go and JUnit write a test's name as one word: "TestRounding".
  const isTestName = isPathOrName ? namesTest(text) : text.startsWith("test") && text.length > 8 && !text.includes("-");
  return [isTestName ? { ...token, subject: { kinds: ["tests"], target: text } } : token];
}

function readSpelledNumber(word: string): number | undefined {
  if (UNITS.includes(word)) return UNITS.indexOf(word) + 1;
  const tens = TENS.findIndex((name) => word.startsWith(name));
  if (tens < 0) return undefined;
  const rest = word.slice(TENS[tens]?.length);
  const unit = UNITS.indexOf(rest.slice(1)) + 1;
  return rest === "" || unit > 0 ? 20 + 10 * tens + unit : undefined;
}

function buildLexicon(): Lexicon {
  const lexicon: Lexicon = { meanings: new Map(), longest: new Map() };
  const add = (lists: Record<string, string>, meaning: (key: string, phrase: string) => Meaning) => {
    for (const [key, list] of Object.entries(lists)) {
      for (const phrase of splitList(list)) define(lexicon, phrase, meaning(key, phrase));
    }
  };
  add(ROLES, (role) => ({ roles: [role as Role] }));
  add(SUBJECTS, (kind) => ({ subject: { kinds: [kind] } }));
  add({ ...TOOLS, lint: `${TOOLS.lint}, ${FORMATTERS}` }, (kind, command) => ({ subject: { kinds: [kind], command } }));
  add(CHECK_VERBS, (checkVerb) => ({ checkVerb }));
  add(DEEDS, (deed) => ({ deed }));
  add(JOINTS, (joint) => ({ joint: joint as Joint }));
  add({ LAUNCHERS }, () => ({ launcher: true }));
  for (const comma of ",，、") define(lexicon, comma, { joint: "comma" });
  define(lexicon, "100 %", { roles: ["adverb"] });
  return lexicon;
}
