// Usage: node examples/library.mjs samples/stale-claim.jsonl
import { audit, findClaims, judge, readSession } from "onus-gate";

const [path] = process.argv.slice(2);

const { harness, steps } = await readSession(path);
const reply = steps.findLast((step) => step.type === "message");
console.log(
  `${harness}, line ${reply.line}:`,
  findClaims(reply.text).map((claim) => claim.quote),
);

const { decision, claims } = await judge(path);
console.log(
  decision,
  claims.map((claim) => claim.reason ?? claim.verdict),
);

const report = await audit([path]);
console.log(`${report.claims.unsupported} of ${report.claims.total} unsupported`);
