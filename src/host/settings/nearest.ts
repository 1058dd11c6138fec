/** The candidate that takes the fewest edits to reach, ignoring case. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 60).toLowerCase();
  const ranked = candidates.map((candidate) => {
    const lower = candidate.toLowerCase();
    const edits = editDistance(typed, lower);
    // "timeout" is nearer to "timeoutSeconds" than to any short key.
    return { word: candidate, edits: typed.length > 2 && lower.includes(typed) ? Math.min(edits, 2) : edits };
  });
  return ranked.sort((first, second) => first.edits - second.edits)[0]?.word;
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const row = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const replace = (above[column] ?? 0) + Number(from[line] !== to[column]);
      row.push(Math.min(replace, (above[column + 1] ?? 0) + 1, (row[column] ?? 0) + 1));
    }
    above = row;
  }
  return above[to.length] ?? 0;
}
