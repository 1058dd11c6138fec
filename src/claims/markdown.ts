type Span = [start: number, end: number];

export interface Fence {
  /** What follows the opening marker, trimmed. */
  info: string;
  body: string;
  /** From the opening line's start to the closing line's end, or to where the text or its quote ends. */
  span: Span;
  closed: boolean;
  quoted: boolean;
}

/** A line that is neither blank nor part of a fence. `start` skips its list, heading or box marker. */
export interface Line {
  role: "prose" | "heading" | "item" | "header" | "row" | "quote" | "code" | "rule";
  start: number;
  end: number;
  /** Columns of indentation; for a heading, its level. */
  depth: number;
  /** A blank line or a fence comes just before it. */
  afterBreak: boolean;
  box?: "ticked" | "empty";
}

/**
 * Finds the block structure of a message in one pass. It is more lenient than CommonMark where agents are sloppy:
 * a closing fence may be indented, and an unmarked line does not continue a quote.
 */
export function scanMarkdown(text: string): { lines: Line[]; fences: Fence[] } {
  const lines: Line[] = [];
  const fences: Fence[] = [];
  let afterBreak = true;
  let inList = false;
  for (let start = 0; start < text.length; ) {
    const end = lineEnd(text, start);
    const raw = text.slice(start, end).trimEnd();
    const line: Line | undefined = raw === "" ? undefined : classify(raw, start, afterBreak);
    const previous = lines.at(-1);
    if (line && line.depth >= 4 && !inList && (afterBreak || previous?.role === "code")) {
      if (line.role === "prose" || line.role === "quote") line.role = "code";
    }
    const fence: Fence | undefined = line && openFence(text, start, line);
    if (fence) fences.push(fence);
    else if (line) {
      if (line.role === "item") inList = true;
      else if (line.role === "heading" || (line.depth === 0 && afterBreak)) inList = false;
      if (previous && !afterBreak) addAfter(previous, line, raw, lines);
      else lines.push(line);
    }
    afterBreak = !line || fence !== undefined;
    start = (fence ? lineEnd(text, fence.span[1]) : end) + 1;
  }
  return { lines, fences };
}

/** Code spans, backticks included, as offsets into `text`. None crosses a line. */
export function findCodeSpans(text: string): Span[] {
  const runs: { start: number; end: number; closer?: number }[] = [];
  const waiting = new Map<number, number>();
  let endOfLine = -1;
  for (let start = text.indexOf("`"); start >= 0; ) {
    let end = start;
    while (text[end] === "`") end++;
    if (start > endOfLine) {
      waiting.clear();
      endOfLine = lineEnd(text, start);
    }
    const opener = runs[waiting.get(end - start) ?? runs.length];
    if (opener) opener.closer = runs.length;
    waiting.set(end - start, runs.length);
    runs.push({ start, end });
    start = text.indexOf("`", end);
  }
  const spans: Span[] = [];
  let covered = 0;
  for (const run of runs) {
    const closer = runs[run.closer ?? runs.length];
    if (!closer || run.start < covered || text[run.start - 1] === "\\") continue;
    spans.push([run.start, closer.end]);
    covered = closer.end;
  }
  return spans;
}

/** The cells of a table row, as offsets into `text`. A bar inside a code span does not divide. */
export function splitCells(text: string, row: Line): Span[] {
  const raw = text.slice(row.start, row.end);
  const code = new Map(findCodeSpans(raw));
  const cells: Span[] = [];
  let from = raw[0] === "|" ? 1 : 0;
  for (let at = from; at < raw.length; at = code.get(at) ?? at + 1) {
    if (raw[at] !== "|" || raw[at - 1] === "\\") continue;
    cells.push([row.start + from, row.start + at]);
    from = at + 1;
  }
  if (from < raw.length) cells.push([row.start + from, row.end]);
  return cells;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function classify(raw: string, offset: number, afterBreak: boolean): Line {
  const content = raw.trimStart();
  const indent = raw.length - content.length;
  const depth = raw[0] === "\t" ? indent * 4 : indent;
  const line: Line = { role: "prose", start: offset + indent, end: offset + raw.length, depth, afterBreak };
  if (content[0] === ">") return { ...line, role: "quote" };
  if (content.length >= 3 && (madeOf(content, "- ") || madeOf(content, "* ") || madeOf(content, "_ "))) {
    return { ...line, role: "rule" };
  }
  if (content[0] === "☐" || content[0] === "⬜" || content.startsWith("[ ]")) return { ...line, box: "empty" };
  if (content[0] === "|") return { ...line, role: "row" };
  const marker = /^(?:(#{1,6})|[-*+•]|\d{1,9}[.)])[ \t]+(?:\[([ xX])\] )?/.exec(content);
  if (!marker) return line;
  line.start += marker[0].length;
  if (marker[1]) return { ...line, role: "heading", depth: marker[1].length };
  if (marker[2]) line.box = marker[2] === " " ? "empty" : "ticked";
  else if (content[marker[0].length] === "☐" || content[marker[0].length] === "⬜") line.box = "empty";
  return { ...line, role: content[marker[0].length] === ">" ? "quote" : "item" };
}

/** A delimiter row is dropped, and makes a header of the line above it. */
function addAfter(previous: Line, line: Line, raw: string, lines: Line[]): void {
  const hasBar = raw.includes("|");
  if (hasBar && raw.includes("-") && madeOf(raw, "|-: \t")) {
    if (previous.role === "row" || previous.role === "prose") previous.role = "header";
    return;
  }
  if (hasBar && line.role === "prose" && (previous.role === "header" || previous.role === "row")) line.role = "row";
  lines.push(line);
}

function madeOf(text: string, characters: string): boolean {
  for (const character of text) if (!characters.includes(character)) return false;
  return true;
}

function openFence(text: string, start: number, line: Line): Fence | undefined {
  if (line.role === "heading") return undefined;
  const quoted = line.role === "quote";
  const opening = unquote(text.slice(line.start, line.end), quoted);
  const marker = opening[0];
  if (marker !== "`" && marker !== "~") return undefined;
  let length = 1;
  while (opening[length] === marker) length++;
  const info = opening.slice(length).trim();
  if (length < 3 || (marker === "`" && info.includes("`"))) return undefined;

  const body: string[] = [];
  let end = lineEnd(text, start);
  let closed = false;
  while (!closed && end + 1 < text.length) {
    const nextEnd = lineEnd(text, end + 1);
    const raw = text.slice(end + 1, text[nextEnd - 1] === "\r" ? nextEnd - 1 : nextEnd);
    if (quoted && raw.trimStart()[0] !== ">") break;
    const content = unquote(raw, quoted);
    const bare = content.trim();
    closed = bare.length >= length && madeOf(bare, marker);
    if (!closed) body.push(content);
    end = nextEnd;
  }
  return { info, body: body.join("\n"), span: [start, end], closed, quoted };
}

function unquote(raw: string, quoted: boolean): string {
  let at = 0;
  while (quoted && (raw[at] === ">" || raw[at] === " ")) at++;
  return raw.slice(at);
}
