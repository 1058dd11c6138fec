import { isListed } from "../../util/tables.ts";
import type { Term } from "../english/terms.ts";
import type { Language } from "./language.ts";
import { LANGUAGES } from "./registry.ts";
import { toWords, type Word } from "./words.ts";

const ENGLISH_WORDS = "the is are and with i to of that it for not all now";
let markers: Map<string, Language[]> | undefined;

/** The sentence in the words of its language, unless that is English. Only then is a language's table built. */
export function selectLanguage(terms: Term[], hasKana: boolean): { language: Language; words: Word[] } | undefined {
  if (!terms.some(mayBeForeign)) return undefined;
  const scripts = new Set<string>();
  const candidates = new Set<Language>();
  let english = 0;
  for (const term of terms) {
    if (term.type === "code") continue;
    if (isListed(ENGLISH_WORDS, term.text)) english++;
    const script = scriptOf(term.text.charAt(0));
    if (script) scripts.add(script === "han" && hasKana ? "kana" : script);
    else if (term.type === "word") for (const language of latinLanguagesOf(term.text)) candidates.add(language);
  }
  const byScript = LANGUAGES.find(({ selectedBy }) => "script" in selectedBy && scripts.has(selectedBy.script));
  let best: { language: Language; words: Word[] } | undefined;
  let most = english;
  for (const language of byScript ? [byScript] : candidates) {
    const words = toWords(terms, language);
    const known = words.filter((word) => word.native).length;
    if (known <= most) continue;
    best = { language, words };
    most = known;
  }
  return best;
}

function mayBeForeign({ type, text }: Term): boolean {
  return (
    type !== "code" &&
    (scriptOf(text.charAt(0)) !== undefined || (type === "word" && latinLanguagesOf(text).length > 0))
  );
}

function scriptOf(character: string): string | undefined {
  if (character < "Ѐ") return undefined;
  if (character <= "ӿ") return "cyrillic";
  if (character >= "ぁ" && character <= "ヺ") return "kana";
  if (character >= "一" && character <= "鿿") return "han";
  return character >= "가" && character <= "힣" ? "hangul" : undefined;
}

function latinLanguagesOf(word: string): Language[] {
  if (!markers) {
    markers = new Map();
    for (const language of LANGUAGES) {
      if (!("words" in language.selectedBy)) continue;
      for (const marker of language.selectedBy.words.split(/\s+/)) {
        markers.set(marker, [...(markers.get(marker) ?? []), language]);
      }
    }
  }
  const isAccented = /[à-ÿ]/.test(word);
  return isAccented ? LANGUAGES.filter(({ selectedBy }) => "words" in selectedBy) : (markers.get(word) ?? []);
}
