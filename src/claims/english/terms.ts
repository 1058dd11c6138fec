import type { Token } from "../tokens.ts";
import { namesTest, readCode } from "../tools.ts";
import { builtInLexicon, type Lexicon, type Meaning } from "./lexicon.ts";
import type { Role } from "./vocabulary.ts";

/** A token, or a run of tokens that the vocabulary knows as one phrase. */
export type Term = Token & Meaning;

const UNITS =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
let builtIn: Lexicon | undefined;

export function toTerms(tokens: Token[], own?: Lexicon): Term[] {
  builtIn ??= builtInLexicon();
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const phrase = (own && matchPhrase(tokens, at, own)) ?? matchPhrase(tokens, at, builtIn);
    if (phrase) terms.push(phrase.term);
    else for (const term of readUnlisted(token, builtIn)) terms.push(termOf(term, term));
    at += phrase?.length ?? 1;
  }
  return terms;
}

export function is(term: Term | undefined, ...roles: Role[]): boolean {
  return term?.roles?.some((role) => roles.includes(role)) ?? false;
}

/** Every term has every field, in one order: V8 reads objects of one shape several times as fast. */
function termOf({ type, text, start, end }: Token, meaning: Meaning): Term {
  const { roles, subject, checkVerb, deed, joint, ownKind, launcher } = meaning;
  return { type, text, start, end, roles, subject, checkVerb, deed, joint, ownKind, launcher };
}

function matchPhrase(tokens: Token[], at: number, lexicon: Lexicon): { term: Term; length: number } | undefined {
  const first = tokens[at] as Token;
  if (first.type === "code") return undefined;
  let match: ReturnType<typeof matchPhrase>;
  for (let length = 1, { text } = first; ; text += ` ${tokens[at + length++]?.text}`) {
    const meaning = lexicon.meaningOf(text);
    if (meaning) {
      const token =
        length === 1
          ? first
          : { type: "word" as const, text, start: first.start, end: tokens[at + length - 1]?.end ?? 0 };
      match = { term: termOf(token, meaning), length };
    }
    if (at + length === tokens.length || !lexicon.opens(text)) return match;
  }
}

function readUnlisted(token: Token, lexicon: Lexicon): Term[] {
  const { text } = token;
  if (token.type === "code") return [termOf(token, { subject: readCode(text) })];
  if (token.type !== "word") return [token];
  const spelled = readSpelledNumber(text);
  // "The two tests" are a part of the suite.
  if (spelled)
    return [{ ...token, type: "number", text: String(spelled), roles: spelled === 2 ? ["narrowing"] : undefined }];
  if (text.endsWith("'s")) return [{ ...token, text: text.slice(0, -2), ...lexicon.meaningOf(text.slice(0, -2)) }];
  if (text.includes("/") && text.length < 80) {
    const parts = text.split("/").map((part): Term => ({ ...token, text: part, ...lexicon.meaningOf(part) }));
    if (parts[0]?.subject?.command ? !text.includes(".") : parts.every((part) => part.subject)) {
      return parts.flatMap((part): Term[] => [{ ...token, text: "/", joint: "list" }, part]).slice(1);
    }
  }
  if (/^10\.0+\/10$/.test(text)) return [{ ...token, roles: ["fine"] }];
  const checker = text.endsWith("-clean") ? lexicon.meaningOf(text.slice(0, -6))?.subject : undefined;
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
