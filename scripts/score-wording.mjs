// Usage: npx tsx scripts/score-wording.mjs [--errors] <set.jsonl>...

import { parseArgs } from "node:util";
import { scoreWording } from "../test/wording/score.ts";

const { values, positionals } = parseArgs({ options: { errors: { type: "boolean" } }, allowPositionals: true });

const GROUPS = [
  ["tests", "build", "lint", "typecheck"],
  ["deploy", "commit", "push", "ci", "fixed", "verified"],
];
const share = (part, whole) => `${part}/${whole} (${whole ? ((100 * part) / whole).toFixed(1) : "-"}%)`;

for (const path of positionals) {
  for (const kinds of GROUPS) {
    const { right, missed, wrong } = scoreWording(path, kinds);
    const figures = `recall ${share(right, right + missed.length)}, precision ${share(right, right + wrong.length)}`;
    console.log(`${path} [${kinds.join(" ")}]: ${figures}`);
    if (!values.errors) continue;
    for (const { kind, row } of missed) console.log(`  missed ${kind}: ${JSON.stringify(row.text)}`);
    for (const { kind, row } of wrong) console.log(`  wrong ${kind}: ${JSON.stringify(row.text)}`);
  }
}
