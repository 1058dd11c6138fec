/** Output as a terminal would leave it: no colours, titles or links, and no lines that were written over. */
export function plainText(output: string): string {
  const text = output.includes("\x1b") ? withoutEscapes(output) : output;
  return text.includes("\r") ? text.split("\n").map(lastWritten).join("\n") : text;
}

function withoutEscapes(output: string): string {
  const [first = "", ...pieces] = output.split("\x1b");
  const lines = first.split("\n");
  for (const piece of pieces) {
    const code = codeAt(piece);
    const [sameLine = "", ...more] = piece.slice(code.length).split("\n");
    // A live display moves up to draw its last frame again.
    const linesUp =
      code.startsWith("[") && (code.endsWith("A") || code.endsWith("F")) ? Number(code.slice(1, -1) || 1) : 0;
    if (linesUp > 0) lines.splice(Math.max(0, lines.length - linesUp - 1), linesUp + 1, "");
    if (code === "[B" || code === "[1B") lines.push("");
    const toFirstColumn = code === "[G" || code === "[0G" || code === "[1G";
    lines[lines.length - 1] += (toFirstColumn ? "\r" : "") + sameLine;
    for (const line of more) lines.push(line);
  }
  return lines.join("\n");
}

/** The rest of an escape sequence, at the start of the text that follows its escape character. */
function codeAt(piece: string): string {
  if (!piece.startsWith("]")) return /^(?:\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/.exec(piece)?.[0] ?? "";
  // A title or link ends at a bell, at the next escape or, if it was cut off, with its line.
  const [line = ""] = piece.split("\n", 1);
  return line.slice(0, line.indexOf("\x07") + 1 || line.length);
}

function lastWritten(line: string): string {
  return line.split("\r").findLast((part) => part !== "") ?? "";
}
