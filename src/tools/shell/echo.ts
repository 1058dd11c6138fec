import type { Field } from "./expand.ts";
import type { Piece } from "./flow.ts";

const MAX_LINES = 40;

/** What `echo` or `printf` prints. */
export function echoedPieces(isPrintf: boolean, fields: Field[]): Piece[] {
  if (isPrintf) return printfPieces(fields[0]?.text === "--" ? fields.slice(1) : fields);
  const start = fields.findIndex((field) => !/^-[neE]+$/.test(field.text));
  const flags = fields
    .slice(0, start < 0 ? undefined : start)
    .map((field) => field.text)
    .join("");
  const words = start < 0 ? [] : fields.slice(start);
  const pieces = words.flatMap((field, at) => (at === 0 ? field.pieces : [" ", ...field.pieces]));
  const printed = flags.includes("e") ? pieces.map(withEscapes) : pieces;
  return flags.includes("n") ? printed : [...printed, "\n"];
}

/** The lines by which an echo can be recognised: not blank, and not unknown from end to end. */
export function toLines(pieces: Piece[]): Piece[][] {
  let line: Piece[] = [];
  const lines = [line];
  for (const piece of pieces) {
    // The `echo` of zsh and dash reads `\n` without being asked, so either side of one is a line that may stand alone.
    const [first = "", ...others] = typeof piece === "string" ? piece.split(/\n|\\n/) : [piece];
    const last = line.at(-1);
    if (typeof first === "string" && typeof last === "string") line[line.length - 1] = last + first;
    else if (first !== "") line.push(first);
    for (const other of others) {
      line = [other];
      lines.push(line);
    }
  }
  return lines.filter(isRecognisable).slice(0, MAX_LINES);
}

/** `echo "$name: $value"` would match a program's own `error: …`. */
function isRecognisable(line: Piece[]): boolean {
  const hasText = (piece: Piece | undefined) => typeof piece === "string" && piece.trim() !== "";
  const isUnknown = (piece: Piece) => typeof piece !== "string" && piece.kind === "unknown";
  if (!line.some(isUnknown)) return line.some((piece) => typeof piece !== "string" || hasText(piece));
  return hasText(line[0]) || line.some((piece) => typeof piece === "string" && /\S\S/.test(piece));
}

function printfPieces([format, ...values]: Field[]): Piece[] {
  const pieces: Piece[] = [];
  let used = 0;
  for (let round = 0; round === 0 || (used > 0 && used < values.length && pieces.length < 10_000); round++) {
    for (const piece of format?.pieces ?? []) {
      const chunks = typeof piece === "string" ? piece.split(/(%[-+ #\d.]{0,8}[a-zA-Z%])/) : [piece];
      chunks.forEach((chunk, at) => {
        if (at % 2 === 0) pieces.push(withEscapes(chunk));
        else if (chunk === "%%") pieces.push("%");
        else {
          const value = values[used++]?.pieces ?? [];
          pieces.push(...(chunk === "%s" || chunk === "%d" ? value : [{ kind: "unknown" as const }]));
        }
      });
    }
  }
  return pieces;
}

/** Colour codes go, as they do from the output. */
function withEscapes(piece: Piece): Piece {
  if (typeof piece !== "string" || !piece.includes("\\")) return piece;
  return piece
    .replace(/\\(?:033|e|x1[bB])\[[\d;]{0,20}m/g, "")
    .replace(/\\([nt\\])/g, (_, letter) => (letter === "n" ? "\n" : letter === "t" ? "\t" : "\\"));
}
