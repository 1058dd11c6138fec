import type { Piece } from "./flow.ts";

/** A line of the output that an echo may have printed. */
export interface Sighting {
  line: number;
  /** Where the echo starts: after 0 when the program before it ended without a newline. */
  column: number;
  /** The text in the place of each status. */
  statuses: string[];
}

export interface Printout {
  lines: string[];
  /** The last line that is not blank. */
  lastLine: number;
  find(pattern: Piece[]): Sighting[];
  includes(text: string): boolean;
}

const MAX_MARKER_LENGTH = 2_000;
const MAX_LINES_SEARCHED = 3_000_000;
const MIN_GLUED_LENGTH = 5;

/** The output of a line, searchable for what the line echoed. */
export function readPrintout(output: string): Printout {
  const lines = output.split("\n");
  const sightings = new Map<string, Sighting[]>();
  const included = new Map<string, boolean>();
  const find = (pattern: Piece[]) => {
    const key = signature(pattern);
    const affordable = sightings.size * lines.length < MAX_LINES_SEARCHED;
    const found = sightings.get(key) ?? (affordable ? search(pattern, lines) : []);
    sightings.set(key, found);
    return found;
  };
  const includes = (text: string) => {
    const found = included.get(text) ?? output.includes(text);
    included.set(text, found);
    return found;
  };
  return { lines, lastLine: lines.findLastIndex((line) => line.trim() !== ""), find, includes };
}

/** Equal for patterns that match the same lines. */
export function signature(pattern: Piece[]): string {
  return pattern
    .map((piece) => (typeof piece === "string" ? piece : piece.kind === "unknown" ? "\0" : "\x01"))
    .join("");
}

function search(untrimmed: Piece[], lines: string[]): Sighting[] {
  const pattern = untrimmed.map((piece, at) => {
    if (typeof piece !== "string") return piece;
    const start = at === 0 ? piece.trimStart() : piece;
    return at === untrimmed.length - 1 ? start.trimEnd() : start;
  });
  const [first] = pattern;
  const opening = typeof first === "string" ? first.trimEnd() : "";
  const whole: Sighting[] = [];
  const glued: Sighting[] = [];
  lines.forEach((text, line) => {
    const column = opening === "" ? 0 : text.indexOf(opening);
    if (column < 0 || text.length - column > MAX_MARKER_LENGTH) return;
    const statuses = match(pattern, text.slice(column).trim());
    if (!statuses) return;
    if (text.slice(0, column).trim() === "") whole.push({ line, column: 0, statuses });
    else if (opening.length >= MIN_GLUED_LENGTH && /[^\sa-zA-Z_-]/.test(text.charAt(column - 1))) {
      glued.push({ line, column, statuses });
    }
  });
  return whole.length > 0 ? whole : glued;
}

/** One pass without backtracking: unknown text reaches to the next literal. */
function match(pattern: Piece[], text: string): string[] | undefined {
  const statuses: string[] = [];
  let at = 0;
  let skipping = false;
  for (const [position, piece] of pattern.entries()) {
    if (typeof piece === "string") {
      const isLast = position === pattern.length - 1;
      const found: number = !skipping ? at : isLast ? text.lastIndexOf(piece) : text.indexOf(piece, at);
      // The line was trimmed, so the space before an empty expansion is gone.
      if (found < at || !`${text} `.startsWith(piece, found)) return undefined;
      at = found + piece.length;
      skipping &&= piece === "";
    } else if (piece.kind === "unknown") skipping = true;
    else {
      const isList = piece.kind === "saved" && piece.name === "|";
      const digits = (isList ? /^\d[\d ]{0,40}(?<! )/ : /^\d{0,3}/).exec(text.slice(at, at + 48))?.[0] ?? "";
      // `${PIPESTATUS[0]}` is empty in zsh, which tells nothing but is still this marker.
      if (digits === "" && text === "") return undefined;
      statuses.push(skipping ? "" : digits);
      at += digits.length;
    }
  }
  return skipping || at >= text.length ? statuses : undefined;
}
