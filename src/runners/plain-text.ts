/** Output as a terminal would leave it: no colours, titles or links, and no lines that were written over. */
export function plainText(output: string): string {
  const text = output.includes("\x1b") ? withoutEscapes(output) : output;
  return text.includes("\r") ? text.split("\n").map(lastWritten).join("\n") : text;
}

function withoutEscapes(output: string): string {
  const [first = "", ...pieces] = output.split("\x1b");
  return first + pieces.map(afterEscape).join("");
}

function afterEscape(piece: string): string {
  if (piece.startsWith("]")) {
    // A title or link ends at a bell, at the next escape or, if it was cut off, with its line.
    const ends = [piece.indexOf("\x07") + 1 || piece.length, piece.includes("\n") ? piece.indexOf("\n") : piece.length];
    return piece.slice(Math.min(...ends));
  }
  const code = /^(?:\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/.exec(piece)?.[0] ?? "";
  const toFirstColumn = code === "[G" || code === "[0G" || code === "[1G";
  return (toFirstColumn ? "\r" : "") + piece.slice(code.length);
}

function lastWritten(line: string): string {
  return line.split("\r").findLast((part) => part !== "") ?? "";
}
