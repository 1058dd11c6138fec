/** The rows of two audits that differ, by cause. A claim's id is the same in every build. */
export function changesBetween(oldRows, newRows) {
  const causes = new Map();
  const note = (cause, row) => causes.set(cause, [...(causes.get(cause) ?? []), row]);
  for (const [before, after] of paired(oldRows, newRows, ({ id }) => id)) {
    const rule = after?.rule ? ` (${after.rule})` : "";
    if (verdictOf(before) !== verdictOf(after))
      note(`verdict: ${verdictOf(before)} -> ${verdictOf(after)}${rule}`, after ?? before);
  }
  const unsupportedLast = (rows) => rows.toSorted((a, b) => Number(a.reason !== null) - Number(b.reason !== null));
  const stopOf = ({ path, line, reply }) => `${path}:${line}:${reply}`;
  for (const [before, after] of paired(unsupportedLast(oldRows), unsupportedLast(newRows), stopOf)) {
    const [was, is] = [before?.decision ?? "allow", after?.decision ?? "allow"];
    if (was !== is) note(`decision: ${was} -> ${is}`, is === "allow" ? before : after);
  }
  return causes;
}

function verdictOf(row) {
  return row === undefined ? "no claim" : (row.reason ?? row.verdict);
}

/** Of several rows with one key, the last stands. */
function paired(oldRows, newRows, keyOf) {
  const [before, after] = [oldRows, newRows].map((rows) => new Map(rows.map((row) => [keyOf(row), row])));
  return [...new Set([...before.keys(), ...after.keys()])].map((key) => [before.get(key), after.get(key)]);
}
