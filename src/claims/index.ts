import { CHECK_KINDS, type Claim, type Statement, TEST_TIERS } from "../model/claim.ts";
import { readBlocks } from "./blocks.ts";
import { hasCue } from "./cues.ts";
import { type Lexicon, ownLexicon } from "./english/lexicon.ts";
import { findExcuseTags } from "./excuse-tags.ts";
import type { Notes, Retraction } from "./notes.ts";
import { withoutReceipts } from "./receipt-lines.ts";
import { tokenize } from "./tokens.ts";

/** How many characters may lie between "all checks pass" and the checks that it sums up. */
const BESIDE = 160;

/**
 * Finds what a message claims and what it owns up to.
 * `ownKinds` maps a kind, built in or new, to literal phrases that claim it.
 */
export function readStatement(message: string, ownKinds: Record<string, string[]> = {}): Statement {
  const notes: Notes = {
    claims: [],
    failures: [],
    notRun: new Set(),
    retractions: [],
    weakenedTests: false,
    tellsOfWork: false,
  };
  const own = lexiconOf(ownKinds);
  if (own || hasCue(message)) readBlocks(withoutExcuses(withoutReceipts(message), notes, ownKinds), notes, own);
  return {
    claims: withoutRepeats(withTiersJoined(withoutSpelledOut(withoutRetracted(notes)))),
    admissions: {
      failing: [...new Set(notes.failures.map(({ kind }) => kind))],
      notRun: [...notes.notRun],
      weakenedTests: notes.weakenedTests,
    },
  };
}

function lexiconOf(ownKinds: Record<string, string[]>): Lexicon | undefined {
  const kinds = new Map<string, string>();
  for (const [ownKind, phrases] of Object.entries(ownKinds)) {
    for (const phrase of phrases) {
      const words = tokenize(phrase, 0, phrase.length).map((token) => token.text);
      while (words.at(-1) === "." || words.at(-1) === "!") words.pop();
      if (words.join("") !== "") kinds.set(words.join(" "), ownKind);
    }
  }
  return kinds.size > 0 ? ownLexicon(kinds) : undefined;
}

/** Blanks the well-formed tags, keeping every offset, and notes what they say as not run. */
function withoutExcuses(message: string, notes: Notes, ownKinds: Record<string, string[]>): string {
  let text = "";
  for (const { claim, span } of findExcuseTags(message)) {
    for (const { kind } of readStatement(claim, ownKinds).claims) notes.notRun.add(kind);
    text += `${message.slice(text.length, span[0])}${";".padEnd(span[1] - span[0])}`;
  }
  // A tag that gives no reason excuses nothing, so its claim is read as any other.
  return (text + message.slice(text.length)).replace(/\{\{[A-Z-]{0,20}UNVERIFIED:/g, (opening) =>
    ";".padEnd(opening.length),
  );
}

function withoutRetracted({ claims, retractions }: Notes): Claim[] {
  const latest = new Map(retractions.map(({ kind, of, at }) => [`${of} ${kind}`, at]));
  return claims.filter(({ kind, command, breadth, count, span }) => {
    const isUndone = (of: Retraction["of"]) => span[0] <= (latest.get(`${of} ${kind}`) ?? -1);
    const isTally = count !== undefined && breadth === "unstated";
    return command || breadth === "subset" || !(isUndone("all") || (isTally && isUndone("tallies")));
  });
}

/** Drops a claim about unnamed checks where the message names them. */
function withoutSpelledOut(claims: Claim[]): Claim[] {
  const isNamed = (claim: Claim) => claim.plain && !claim.anyCheck && [...CHECK_KINDS, "ci"].includes(claim.kind);
  const namesAny = claims.some(isNamed);
  return claims.filter(({ anyCheck, span }, at) => {
    if (!anyCheck || !namesAny) return true;
    const isBeside = (other: Claim) =>
      isNamed(other) && other.span[0] - span[1] < BESIDE && span[0] - other.span[1] < BESIDE;
    return anyCheck === "firm" && !claims.slice(Math.max(at - 3, 0), at + 4).some(isBeside);
  });
}

/** "The unit and the end-to-end tests pass" is one claim, which a run of either does not back. */
function withTiersJoined(claims: Claim[]): Claim[] {
  const isOfTier = ({ targets, count }: Claim) =>
    !count && targets.length > 0 && targets.every((one) => TEST_TIERS.includes(one));
  const joined: Claim[] = [];
  for (const claim of claims) {
    const last = joined.at(-1);
    if (last && last.span[1] === claim.span[1] && last.kind === claim.kind && isOfTier(last) && isOfTier(claim))
      joined.splice(-1, 1, { ...last, command: undefined, targets: [...last.targets, ...claim.targets] });
    else joined.push(claim);
  }
  return joined;
}

function withoutRepeats(claims: Claim[]): Claim[] {
  const distinct = new Map<string, Claim>();
  for (const claim of claims) {
    const key = JSON.stringify({ ...claim, quote: undefined, span: undefined, plain: undefined });
    if (!distinct.has(key) || (claim.plain && !distinct.get(key)?.plain)) distinct.set(key, claim);
  }
  return [...distinct.values()];
}
