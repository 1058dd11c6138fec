import { remembered } from "../../util/remembered.ts";
import { FORMATTERS, LAUNCHERS, type NamedCheck, TOOLS } from "../tools.ts";
import { CHECK_VERBS, DEEDS, JOINTS, ROLES, type Role, SUBJECTS } from "./vocabulary.ts";

export type Joint = keyof typeof JOINTS | "comma";

export interface Meaning {
  roles?: Role[];
  subject?: NamedCheck;
  checkVerb?: string;
  deed?: string;
  joint?: Joint;
  /** The kind that a phrase from the settings claims. */
  ownKind?: string;
  launcher?: boolean;
}

export interface Lexicon {
  meaningOf(phrase: string): Meaning | null;
  /** Whether a longer phrase starts with these words. */
  opens(words: string): boolean;
}

const SEARCHES_WITHOUT_INDEX = 1000;

/** Searches the word lists as text. Splitting them into a table would cost a hook more than all its reading. */
export function builtInLexicon(): Lexicon {
  const each = (lists: Record<string, string>, meaning: (key: string, phrase: string) => Meaning) =>
    Object.entries(lists).map(([key, list]) => ({ key, meaning, text: `,${list.trim().replace(/,\s+/g, ",")},` }));
  const lists = [
    ...each(ROLES, (role) => ({ roles: [role as Role] })),
    ...each({ adverb: "100 %" }, () => ({ roles: ["adverb"] })),
    ...each(SUBJECTS, (kind) => ({ subject: { kinds: [kind] } })),
    ...each({ ...TOOLS, lint: `${TOOLS.lint}, ${FORMATTERS}` }, (kind, command) => ({
      subject: { kinds: [kind], command },
    })),
    ...each(CHECK_VERBS, (checkVerb) => ({ checkVerb })),
    ...each(DEEDS, (deed) => ({ deed })),
    ...each(JOINTS, (joint) => ({ joint: joint as Joint })),
    ...each({ LAUNCHERS }, () => ({ launcher: true })),
  ];
  const holds = searcher(lists.map(({ text }) => text).join(""));
  return {
    meaningOf: remembered((phrase): Meaning | null => {
      if ([",", "，", "、"].includes(phrase)) return { joint: "comma" };
      const entry = `,${phrase},`;
      if (phrase === "" || phrase.includes(",") || !holds(entry)) return null;
      return lists
        .flatMap(({ key, meaning, text }) => (text.includes(entry) ? meaning(key, phrase) : []))
        .reduce(joined);
    }),
    opens: remembered((words) => !words.includes(",") && holds(`,${words} `)),
  };
}

/** Finds `,phrase,` or `,opening words `. An audit asks so often that an index comes to pay for itself. */
function searcher(all: string): (entry: string) => boolean {
  let asked = 0;
  let index: Set<string> | undefined;
  return (entry) => {
    if (++asked < SEARCHES_WITHOUT_INDEX) return all.includes(entry);
    index ??= new Set(
      all.split(",").flatMap((phrase) => [`,${phrase},`, ...openingsOf(phrase).map((words) => `,${words} `)]),
    );
    return index.has(entry);
  };
}

/** Every run of words with which a phrase starts. */
export function openingsOf(phrase: string): string[] {
  return [...phrase.matchAll(/ /g)].map(({ index }) => phrase.slice(0, index));
}

/** `kinds` maps each phrase of the settings to the kind that it claims. */
export function ownLexicon(kinds: Map<string, string>): Lexicon {
  const phrases = [...kinds.keys()];
  return {
    meaningOf: (phrase) => (kinds.has(phrase) ? { ownKind: kinds.get(phrase) } : null),
    opens: remembered((words) => phrases.some((phrase) => phrase.startsWith(`${words} `))),
  };
}

function joined(first: Meaning, second: Meaning): Meaning {
  return first.roles && second.roles ? { roles: [...first.roles, ...second.roles] } : { ...first, ...second };
}
