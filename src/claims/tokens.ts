import { findCodeSpans } from "./markdown.ts";

export interface Token {
  /** `quote` is quoted or struck-out text, which says nothing in the agent's own voice. */
  type: "word" | "number" | "code" | "quote" | "sign";
  /** Lower case, except for code. */
  text: string;
  start: number;
  end: number;
}

const CLOSING_QUOTES: Record<string, string> = { '"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "『": "』" };
const QUOTE_MARKS = `${Object.keys(CLOSING_QUOTES).join("")}~<'‘`;
const LONGEST_QUOTE = 400;

/** Splits a stretch of one block into tokens. Emphasis marks and link addresses are dropped. */
export function tokenize(message: string, from: number, to: number): Token[] {
  const text = message.slice(from, to);
  const code = new Map(findCodeSpans(text));
  const isAscii = !/[^\t-~]/.test(text);
  const tokens: Token[] = [];
  let at = 0;
  const take = (type: Token["type"], end: number, value: string) => {
    tokens.push({ type, text: isAscii ? value : value.normalize(), start: from + at, end: from + end });
    at = end;
  };
  while (at < text.length) {
    const character = text.charAt(at);
    const codeEnd = character === "`" ? code.get(at) : undefined;
    const quoteEnd = codeEnd ?? (QUOTE_MARKS.includes(character) ? endOfQuote(text, at) : undefined);
    if (character === " ") at++;
    else if (codeEnd) take("code", codeEnd, text.slice(at, codeEnd).replaceAll("`", "").trim());
    else if (quoteEnd) take("quote", quoteEnd, "");
    else if (character === "]" && text[at + 1] === "(") at = endOf(text, at, ")") ?? at + 1;
    else if (character <= " " || "*_[]{}`\\\ufe0f\u00a0".includes(character)) at++;
    else if (startsWord(text, at)) {
      const end = endOfWord(text, at);
      const word = text.slice(at, end).toLowerCase();
      take(isNumber(word) ? "number" : "word", end, isAscii ? word : word.replaceAll("’", "'"));
    } else {
      const pair = text.slice(at, at + 2);
      const isPair = pair === "--" || pair === "->" || pair === "=>" || (character >= "\ud800" && character < "\udc00");
      let end = at + (isPair ? 2 : 1);
      while (isCombining(text.charAt(end))) end++;
      take("sign", end, text.slice(at, end));
    }
  }
  return tokens;
}

function isWordCharacter(character: string): boolean {
  return isWordCode(character.charCodeAt(0));
}

/** Digits, Latin letters but "×", accents, and Cyrillic. Other scripts are read one character at a time. */
function isWordCode(code: number): boolean {
  if (code <= 0x7a) return code >= 0x61 || (code >= 0x41 && code <= 0x5a) || (code >= 0x30 && code <= 0x39);
  return (
    (code >= 0xc0 && code <= 0x24f && code !== 0xd7) ||
    (code >= 0x300 && code <= 0x36f) ||
    (code >= 0x400 && code <= 0x4ff)
  );
}

/** The later parts of a decomposed Korean syllable or kana. */
function isCombining(character: string): boolean {
  return (character >= "\u1160" && character <= "\u11ff") || character === "\u3099" || character === "\u309a";
}

/** Flags and relative paths are words too. */
function startsWord(text: string, at: number): boolean {
  if (isWordCharacter(text.charAt(at))) return true;
  if (at > 0 && text[at - 1] !== " " && text[at - 1] !== "(") return false;
  if (text.startsWith("./", at)) return true;
  const next = text.charAt(text.startsWith("--", at) ? at + 2 : at + 1);
  return "-/@#.".includes(text.charAt(at)) && isWordCharacter(next);
}

function endOfWord(text: string, start: number): number {
  let end = start + 1;
  for (;;) {
    while (isWordCode(text.charCodeAt(end))) end++;
    if (text[end] === " ") return end;
    if (text.startsWith("/...", end)) return end + 4;
    let next = end;
    while (next < text.length && next < end + 3 && "-_./:'’=@".includes(text.charAt(next))) next++;
    if (text[end] === "," && isNumber(text.charAt(end - 1)) && isNumber(text.slice(end + 1, end + 4))) next = end + 1;
    const joiner = text.slice(end, next);
    if (joiner === "" || joiner === "--" || joiner === "..." || !isWordCharacter(text.charAt(next))) return end;
    end = next;
  }
}

/** "31", "1,274" and "31/33". */
function isNumber(word: string): boolean {
  if (word.charAt(0) < "0" || word.charAt(0) > "9") return false;
  for (const character of word) if (!"0123456789,/".includes(character)) return false;
  return true;
}

function endOfQuote(text: string, at: number): number | undefined {
  const character = text.charAt(at);
  if (character === "~") return text[at + 1] === "~" ? endOf(text, at + 1, "~~") : undefined;
  if (character === "<") return text.startsWith("<!--", at) ? endOf(text, at, "-->") : undefined;
  const closing = CLOSING_QUOTES[character];
  if (closing) return endOf(text, at, closing) ?? (character === "„" ? endOf(text, at, '"') : undefined);
  if ((character !== "'" && character !== "‘") || isWordCharacter(text.charAt(at - 1))) return undefined;
  const end = endOf(text, at, character === "'" ? "'" : "’");
  return end && !isWordCharacter(text.charAt(end)) ? end : undefined;
}

function endOf(text: string, at: number, closing: string): number | undefined {
  const found = text.slice(at + 1, at + LONGEST_QUOTE).indexOf(closing);
  return found < 0 ? undefined : at + 1 + found + closing.length;
}
