import { splitSentences } from "./english/clauses.ts";
import { disavows, isOrder } from "./english/footing.ts";
import { type LeadIn, readLeadIn } from "./english/lead-ins.ts";
import type { Lexicon } from "./english/lexicon.ts";
import type { Mention } from "./english/mentions.ts";
import { holds } from "./english/pattern.ts";
import { readSentence } from "./english/sentence.ts";
import { footingOfTable, isResultRow, joinCells } from "./english/tables.ts";
import { type Term, toTerms } from "./english/terms.ts";
import { commandLines, statusLines } from "./fences.ts";
import { selectLanguage } from "./languages/select.ts";
import { recordForeignSentence } from "./languages/sentence.ts";
import { type Line, scanMarkdown, splitCells } from "./markdown.ts";
import { type Footing, type Notes, weakest } from "./notes.ts";
import { type Token, tokenize } from "./tokens.ts";

/** Of a longer message than any agent writes, this many characters are read at each end. */
const EDGE = 50_000;

/** A heading or a lead-in line, while it governs the lines that follow. */
interface OpenLeadIn extends LeadIn {
  line: Line;
}

/** Reads a message block by block, each under the headings and lead-in lines that govern it. */
export function readBlocks(message: string, notes: Notes, own: Lexicon | undefined): void {
  const read = (start: number, end: number) => toTerms(withOutputOpened(message, tokenize(message, start, end)), own);
  const cellsOf = (line: Line) => splitCells(message, line).map((cell) => read(...cell));
  const hasKana = /[ぁ-ヺ]/.test(message);
  // Codex wraps a plan in this tag.
  const plan = message.indexOf("<proposed_plan>");
  let sections: OpenLeadIn[] = [];
  let header: Term[][] = [];
  let previous: { line: Line; named: Mention[] } | undefined;
  let claimsBeforeLast = 0;
  let isAmongSteps = false;
  const { lines, fences } = scanMarkdown(message);
  const commands = new Set(commandLines(message, fences));
  const spoken = [...lines, ...statusLines(message, fences), ...commands].sort((one, other) => one.start - other.start);
  for (const line of withinBudget(joinWrappedLines(message, spoken), message.length)) {
    if (plan >= 0 && line.start >= plan) break;
    sections = sections.filter((section) => governs(section.line, line, previous?.line)).slice(-8);
    if (line.role === "header") header = cellsOf(line);
    else if (line.role !== "row") header = [];
    if (line.role === "header" && isResultRow(header)) {
      line.role = "row";
      header = [];
    }
    if (["header", "quote", "code", "rule"].includes(line.role) || line.box === "empty") {
      previous = { line, named: [] };
      continue;
    }
    const terms =
      line.role === "row"
        ? joinCells(cellsOf(line), header, line)
        : commands.has(line)
          ? toTerms([asCode(message, line)])
          : read(line.start, line.end);
    const nearest = sections.at(-1);

    isAmongSteps &&= line.role === "item";
    const footing = weakest(
      footingUnder(sections, line, terms),
      footingOfTable(header),
      isAmongSteps ? "talk" : "report",
    );
    isAmongSteps = line.role === "item" && !notes.tellsOfWork && (isAmongSteps || (!line.box && isOrder(terms)));
    const isContinued = line.role === "prose" && previous?.line.role !== "heading";
    let named = isContinued && previous?.named.length ? previous.named : (nearest?.named ?? []);
    let waiting: Mention[] = [];
    let leadIn: (() => LeadIn) | undefined;
    for (const sentence of splitSentences(terms)) {
      if (sentence.clauses.slice(0, 2).some((clause) => clause.terms.length > 1 && disavows(clause.terms)))
        notes.claims.splice(claimsBeforeLast);
      claimsBeforeLast = notes.claims.length;
      const foreign = selectLanguage(sentence.terms, hasKana);
      if (foreign) {
        const sink = footing === "unreal" ? { ...notes, claims: [], retractions: [] } : notes;
        const isUnreal =
          sentence.question || recordForeignSentence(message, foreign.words, foreign.language, sink, footing);
        leadIn = () => ({ footing: isUnreal ? "unreal" : "report", named: [], ci: false });
        named = [];
        continue;
      }
      const listed = leadIn || line.role === "heading" ? undefined : line.box === "ticked" ? "checks" : nearest?.listed;
      const thread = readSentence(sentence, { message, notes, footing, named, listed, ci: nearest?.ci ?? false });
      ({ named, waiting } = thread);
      leadIn = () => readLeadIn(sentence, thread);
    }
    if (leadIn && isLeadIn(message, line, terms)) sections.push({ ...leadIn(), line });
    // "Both pass" under a list of commands is said of them all.
    const listedBefore = previous?.line.role === "item" ? previous.named.slice(-8) : [];
    if (line.role === "item") named = [...listedBefore, ...waiting.filter((mention) => mention.command)];
    previous = { line, named };
  }
}

/** The nearest lead-in decides, but a plan's own subheadings do not make it a report. */
function footingUnder(sections: OpenLeadIn[], line: Line, terms: Term[]): Footing {
  const nearest = sections.at(-1);
  if (!nearest || line.role === "heading") return "report";
  const unreal = sections.findLast(({ footing }) => footing === "unreal");
  if (!unreal) return nearest.footing === "unclear" && line.role === "prose" ? "report" : nearest.footing;
  if (line.box === "ticked") return "unclear";
  // A tick may mark a criterion as met, or only as one.
  if (unreal === nearest || unreal.line.role !== "heading") return holds(terms, "Tick") ? "talk" : "unreal";
  return nearest.footing === "report" && holds(terms, "Tick|passed") ? "unclear" : "talk";
}

/** A tool's summary, in code marks after a colon or an arrow, is read as the agent's words: "`pytest` → `31 passed`". */
function withOutputOpened(message: string, tokens: Token[]): Token[] {
  if (!tokens.some(({ type }) => type === "code")) return tokens;
  return tokens.flatMap((token, at) => {
    const isGiven = token.type === "code" && tokens[at - 1]?.type === "sign" && tokens[at - 1]?.text !== ",";
    const isSummary =
      isGiven && /^(?:\d+ (?:tests? )?(?:pass|fail)|all checks passed|build succe|passed$|pass$|ok$)/i.test(token.text);
    return isSummary ? tokenize(message, token.start + 1, token.end - 1) : [token];
  });
}

function asCode(message: string, { start, end }: Line): Token {
  return { type: "code", text: message.slice(start, end).trim(), start, end };
}

function withinBudget(lines: Line[], length: number): Line[] {
  if (length <= 2 * EDGE) return lines;
  const tail = length - EDGE;
  return [
    ...lines.filter((line) => line.start < EDGE).map((line) => ({ ...line, end: Math.min(line.end, EDGE) })),
    ...lines.filter((line) => line.end > tail).map((line) => ({ ...line, start: Math.max(line.start, tail) })),
  ];
}

/** Mends sentences that were wrapped by hand, so that "should" at a line's end still governs the next line. */
function joinWrappedLines(message: string, lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const previous = joined.at(-1);
    const first = message.charAt(line.start);
    const last = message.charAt((previous?.end ?? 0) - 1);
    const isOpen =
      previous &&
      (previous.role === "prose" || previous.role === "item") &&
      previous.end - previous.start > 50 &&
      ((last >= "a" && last <= "z") || last === ",");
    if (isOpen && line.role === "prose" && !line.afterBreak && first >= "a" && first <= "z") previous.end = line.end;
    else joined.push(line);
  }
  return joined;
}

function isLeadIn(message: string, line: Line, terms: Term[]): boolean {
  if (line.role === "heading" || terms.at(-1)?.text === ":" || terms.at(-1)?.text === "：") return true;
  if (line.role !== "prose" || terms.length > 4) return false;
  return message.startsWith("**", line.end - 2) || terms.every((term) => term.type === "word");
}

function governs(leadIn: Line, line: Line, previous: Line | undefined): boolean {
  if (line.role === "rule") return false;
  if (line.role === "heading") return leadIn.role === "heading" && line.depth > leadIn.depth;
  if (leadIn.role === "heading") return line.role !== "prose" || !line.afterBreak || previous === leadIn;
  if (leadIn.role === "item") return line.depth > leadIn.depth;
  return line.role !== "prose" || !line.afterBreak || line.depth > leadIn.depth;
}
