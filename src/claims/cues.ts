import { CHECK_VERBS, DEEDS, ROLES, SUBJECTS } from "./english/vocabulary.ts";
import { LANGUAGES } from "./languages/registry.ts";
import { FORMATTERS, TOOLS } from "./tools.ts";

/** Cues that end no listed phrase. */
const OTHER_CUES = [
  "make",
  "rolled",
  "skip",
  "works",
  "working",
  "clean",
  "gone",
  "sandbox",
  "flake",
  "flakes",
  "flakiness",
  "commits",
  "assertion",
  "xfail",
];

/**
 * False only when nothing in the message could anchor a claim or an admission, which spares building the vocabulary.
 * It searches the word lists themselves, so that a new word needs no second entry.
 */
export function hasCue(message: string): boolean {
  if (message.length > 2000 || /[`À-\u1fff\u2200-\uffff]/.test(message)) return true;
  const anchors = [SUBJECTS, CHECK_VERBS, DEEDS, TOOLS].flatMap(Object.values);
  const phrases = ` ${[...anchors, FORMATTERS, ROLES.passes, ROLES.fails, ROLES.trouble, ROLES.unrun].join(", ")},`;
  const markers = LANGUAGES.map(({ selectedBy }) => ("words" in selectedBy ? selectedBy.words : ""));
  const foreign = ` ${markers.join(" ").replaceAll("\n", " ")} `;
  const isCue = (word: string) =>
    phrases.includes(` ${word},`) ||
    phrases.includes(`-${word},`) ||
    foreign.includes(` ${word} `) ||
    OTHER_CUES.includes(word);
  // "out" ends a few phrases, but is too common to be a cue by itself.
  return message
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .some((word) => word !== "" && word !== "out" && isCue(word));
}
