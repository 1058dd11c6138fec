/**
 * A language's words for the parts of a claim, as comma-separated lists in lower case. A single word may end in `*`
 * to match any ending. The longest match wins. English tool names and check words are known in every language.
 */
export interface Language {
  /** The script that selects it or, for the Latin script, words that English does not have. */
  selectedBy: { script: "hangul" | "kana" | "han" | "cyrillic" } | { words: string };
  /** Verbs come last, so an action or a hedge governs what stands before it. */
  verbLast?: boolean;
  /** Nouns for checks, by kind. */
  subjects: Record<string, string>;
  /** Words that claim their kind with no noun: "compiles", "pushed". */
  deeds: Record<string, string>;
  /** Verb forms that take their tense from a later verb, so they claim their kind only when a deed follows. */
  linkingDeeds?: Record<string, string>;
  /** Verb forms that take their tense from an earlier verb, so they claim their kind only after a deed. */
  followingDeeds?: Record<string, string>;
  /** Openings that report a pass and name no check. */
  passesAlone: string;
  /** Text that dates a run before the latest edit. It is searched for as it stands, so it may be part of a word. */
  beforeEdit: string;
  words: Partial<Record<Part, string>>;
}

export type Part =
  | "passes"
  /** Success only at the end of a clause; elsewhere it means something else. */
  | "passesLast"
  | "fails"
  /** Errors, warnings and the like. */
  | "trouble"
  /** Says, next to trouble, that there is none. Elsewhere it negates. */
  | "zero"
  | "negation"
  /** Hedges, plans, orders and the past: they govern their own clause. */
  | "unreal"
  /** Conditions, opinions and hearsay: they also govern the clauses that follow. */
  | "governor"
  /** Verbs of editing, whose object is not what passed. */
  | "action"
  | "ran"
  | "weakening"
  | "exception"
  | "every"
  /** After a verb of passing, it shows that something is handed over. */
  | "article"
  /** Function words that neither narrow nor change a claim. */
  | "filler"
  /** Opens a clause that is only as true as the one that it depends on. */
  | "that"
  | "and"
  | "but"
  /** Phrases that only look like one of the above. */
  | "noise";
