import { type Sentence, splitSentences } from "./english/clauses.ts";
import { disavows } from "./english/disavowals.ts";
import { isMutedColumn, type LeadIn, readLeadIn } from "./english/lead-ins.ts";
import type { Mention } from "./english/mentions.ts";
import { openQuotedResults } from "./english/quoted-results.ts";
import type { Reading } from "./english/reading.ts";
import { isSketch } from "./english/sketches.ts";
import { recordSentence } from "./english/statement.ts";
import { is, type Lexicon, type Term, toTerms } from "./english/terms.ts";
import type { Findings } from "./findings.ts";
import { selectLanguage } from "./languages/select.ts";
import { recordForeignSentence } from "./languages/sentence.ts";
import { type Line, scanMarkdown, splitCells } from "./markdown.ts";
import { statusLines } from "./status-fences.ts";
import { tokenize } from "./tokens.ts";

/** Of a longer message than any agent writes, this many characters are read at each end. */
const EDGE = 50_000;

interface Scope {
  line: Line;
  leadIn: LeadIn;
}

/** Reads a message block by block, each under the headings and lead-in lines that govern it. */
export function readBlocks(message: string, findings: Findings, own: Lexicon | undefined): void {
  const read = (start: number, end: number) => openQuotedResults(message, toTerms(tokenize(message, start, end), own));
  const hasKana = /[ぁ-ヺ]/.test(message);
  let scopes: Scope[] = [];
  let header: Term[][] = [];
  let previous: { line: Line; named: Mention[] } | undefined;
  let claimsBeforeLast = 0;
  const { lines, fences } = scanMarkdown(message);
  const spoken = [...lines, ...statusLines(message, fences)].sort((one, other) => one.start - other.start);
  for (const line of withinBudget(joinWrappedLines(message, spoken), message.length)) {
    scopes = scopes
      .filter((scope) => governs(scope.line, line, previous?.line) || explainsParagraph(message, scope, line))
      .slice(-8);
    if (line.role === "header") header = splitCells(message, line).map((cell) => read(...cell));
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
        ? joinCells(
            splitCells(message, line).map((cell) => read(...cell)),
            header,
            line,
          )
        : read(line.start, line.end);
    const nearest = scopes.at(-1)?.leadIn;
    const isTicked = line.box === "ticked" || terms.some((term) => is(term, "tick"));
    const muted =
      (!isTicked || nearest?.explains) &&
      scopes.some((scope) => scope.leadIn.muted && (scope.leadIn === nearest || scope.line.role !== "heading"));
    const isContinued = line.role === "prose" && previous?.line.role !== "heading";
    let antecedents = isContinued && previous?.named.length ? previous.named : (nearest?.antecedents ?? []);
    let reading: Reading | undefined;
    let last: Sentence | undefined;
    for (const sentence of splitSentences(terms)) {
      const listed = last ? undefined : line.box === "ticked" ? "checks" : nearest?.listed;
      if (sentence.clauses.slice(0, 2).some(disavows)) findings.claims.splice(claimsBeforeLast);
      claimsBeforeLast = findings.claims.length;
      const sink = muted || isSketch(sentence.terms) ? { ...findings, claims: [], retractions: [] } : findings;
      const foreign = selectLanguage(sentence.terms, hasKana);
      if (foreign) {
        const unreal = sentence.question || recordForeignSentence(message, foreign.words, foreign.language, sink);
        reading = { reports: [], deeds: [], open: [], unreal };
      } else
        reading = recordSentence(sentence, { message, findings: sink, antecedents, listed, ci: nearest?.ci ?? false });
      findings.weakenedTests ||= sink.weakenedTests;
      antecedents = reading.open.length > 0 ? reading.open : reading.reports.slice(-1).map((report) => report.mention);
      last = sentence;
    }
    if (isLeadIn(message, line, terms)) {
      scopes.push({ line, leadIn: readLeadIn(last?.clauses.flatMap((clause) => clause.terms) ?? [], reading) });
    }
    // "Both pass" under a list of commands is said of them all.
    const isListed = line.role === "item" && previous?.line.role === "item";
    const commands = (reading?.open ?? []).filter((mention) => mention.command);
    previous = {
      line,
      named: line.role === "item" ? [...(isListed ? (previous?.named.slice(-8) ?? []) : []), ...commands] : antecedents,
    };
  }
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

/** An explanation may stand a blank line below the words that announce it. */
function explainsParagraph(message: string, { line: leadInLine, leadIn }: Scope, line: Line): boolean {
  return (
    leadIn.explains && line.role === "prose" && line.start - leadInLine.end <= 4 && message[leadInLine.end - 1] === ":"
  );
}

/** A table with no titles has its first result where they would be: "| Build | ✅ |". */
function isResultRow([name, result]: Term[][]): boolean {
  return name?.at(-1)?.subject !== undefined && is(result?.[0], "tick", "cross") && result?.length === 1;
}

/** Makes one sentence of a row, lending each cell what its column says: "Lint" over "✅", "Failed" over "2". */
function joinCells(cells: Term[][], header: Term[][], row: Line): Term[] {
  return cells.flatMap((cell, column) => {
    const [first] = cell;
    const title = header[column] ?? [];
    if (!first || isMutedColumn(title)) return [];
    const bar: Term = { type: "sign", text: "|", start: first.start, end: first.start, joint: "label" };
    const isTally = cell.length === 1 && first.type === "number";
    if (isTally && title.some((term) => is(term, "passes", "fails", "trouble", "unrun"))) {
      return [bar, first, ...title.map((term) => ({ ...term, start: first.start, end: first.end }))];
    }
    const namesCheck =
      (column > 0 || (cell.length === 1 && is(first, "tick", "cross", "passes", "fails"))) &&
      title.length <= 2 &&
      title.at(-1)?.subject &&
      title.at(-1)?.subject?.kinds[0] !== "verified" &&
      !cell.some((term) => term.subject);
    const lent = namesCheck ? title.map((term) => ({ ...term, start: row.start, end: row.start })) : [];
    return [bar, ...lent, ...(namesCheck ? [bar] : []), ...cell.filter((term) => term.text !== ".")];
  });
}
