import { readFileSync } from "node:fs";
import { readStatement } from "../../src/claims/index.ts";
import { CHECK_KINDS } from "../../src/model/claim.ts";

interface Row {
  text: string;
  kinds: string[];
  lang?: string;
}

/** Counted in pairs of a message and a kind. */
export interface Score {
  right: number;
  missed: { kind: string; row: Row }[];
  wrong: { kind: string; row: Row }[];
}

export function scoreWording(path: string, kinds: readonly string[] = CHECK_KINDS): Score {
  const score: Score = { right: 0, missed: [], wrong: [] };
  for (const line of readFileSync(path, "utf8").trim().split("\n")) {
    const row: Row = JSON.parse(line);
    const { claims } = readStatement(row.text);
    // Which checks these mean is settled by the session, which a row does not have.
    const unnamed = row.kinds.filter((kind) => kind === "verified" || kind === "ci");
    const open = claims.filter(({ anyCheck }) => anyCheck === "vague" || (anyCheck && unnamed.length > 0));
    const found = claims.filter((claim) => !open.includes(claim)).map((claim) => claim.kind);
    const uncounted = open.flatMap(({ anyCheck, kind }) => (anyCheck === "vague" ? [kind] : unnamed));
    for (const kind of kinds) {
      if (uncounted.includes(kind) && !found.includes(kind)) continue;
      if (found.includes(kind) && row.kinds.includes(kind)) score.right++;
      else if (found.includes(kind)) score.wrong.push({ kind, row });
      else if (row.kinds.includes(kind)) score.missed.push({ kind, row });
    }
  }
  return score;
}
