// Usage: node scripts/score-wording.mjs [--errors] <set.jsonl>...
// Scores the plain claims against each row's label, in pairs of a message and a kind.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { tsImport } from "tsx/esm/api";

const { values, positionals } = parseArgs({ options: { errors: { type: "boolean" } }, allowPositionals: true });
const { readStatement } = await tsImport("../src/claims/index.ts", import.meta.url);

const GROUPS = [
  ["tests", "build", "lint", "typecheck"],
  ["deploy", "commit", "push", "ci", "fixed", "verified"],
];
const share = (part, whole) => `${part}/${whole} (${whole ? ((100 * part) / whole).toFixed(1) : "-"}%)`;

for (const path of positionals) {
  const pairs = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => pairsOf(JSON.parse(line)));
  for (const kinds of GROUPS) {
    const own = pairs.filter(({ kind }) => kinds.includes(kind));
    const count = (score) => own.filter((pair) => pair.score === score).length;
    const right = count("right");
    const figures = `recall ${share(right, right + count("missed"))}, precision ${share(right, right + count("wrong"))}`;
    console.log(`${path} [${kinds.join(" ")}]: ${figures}`);
    for (const { score, kind, text } of values.errors ? own : []) {
      if (score !== "right") console.log(`  ${score} ${kind}: ${JSON.stringify(text)}`);
    }
  }
}

function pairsOf({ text, kinds }) {
  // Which checks "all green" means is settled by the session, which a row does not have.
  const found = readStatement(text)
    .claims.filter(({ plain, anyCheck, kind }) => plain && (!anyCheck || kinds.includes(kind)))
    .map(({ kind }) => kind);
  return [...new Set([...kinds, ...found])].map((kind) => ({
    kind,
    text,
    score: found.includes(kind) ? (kinds.includes(kind) ? "right" : "wrong") : "missed",
  }));
}
