import type { Line } from "../markdown.ts";
import type { Footing } from "../notes.ts";
import { fits, holds } from "./pattern.ts";
import { is, type Term } from "./terms.ts";

/** A table with no titles has its first result where they would be: "| Build | ✅ |". */
export function isResultRow([name, result]: Term[][]): boolean {
  return name?.at(-1)?.subject !== undefined && is(result?.[0], "tick", "cross") && result?.length === 1;
}

/** Makes one sentence of a row, lending each cell what its column says: "Lint" over "✅", "Failed" over "2". */
export function joinCells(cells: Term[][], header: Term[][], row: Line): Term[] {
  return cells.flatMap((cell, column) => {
    const [first] = cell;
    const title = header[column] ?? [];
    if (!first || isUnrealColumn(title)) return [];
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

/** A table column of what was, of what ought to be, or of what somebody says. */
function isUnrealColumn(title: Term[]): boolean {
  return holds(
    title,
    "Past|Condition|expected|goal|criteria|criterion|old|was|previous|main|required|meaning|means|condition|trigger|claim|claims",
  );
}

/** A table reports when a column is titled as one of checks or of results. */
export function footingOfTable(titles: Term[][]): Footing {
  const isOfResults = (title: Term[]) => fits(title, "Name? Check|result|results|outcome|command|after|passed");
  return titles.length === 0 || titles.some(isOfResults) ? "report" : "unclear";
}
