import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { HARNESSES } from "../../src/harnesses/registry.ts";
import { identify } from "../../src/harnesses/transcript-file.ts";
import { DEFAULT_SETTINGS } from "../../src/model/settings.ts";
import { NO_FILES } from "../../src/model/workspace.ts";
import { judgeStop } from "../../src/session/judge-stop.ts";
import { type PastStop, replaySession } from "../../src/session/replay.ts";
import { printable } from "../../src/util/text.ts";
import { repositoriesIn } from "./corpus.ts";

const USAGE = `Usage: tsx scripts/eval/pull-requests.ts <folder> [--owners <file>] [--all]
Lists every description of a pull request in a corpus, and prints those that would be denied, or all, in full.
The file names the owners to read, one to a line.`;

const { values, positionals } = parseArgs({
  options: { owners: { type: "string" }, all: { type: "boolean" } },
  allowPositionals: true,
});
const [folder] = positionals;
if (folder === undefined) throw new Error(USAGE);

const owners = values.owners === undefined ? undefined : readFileSync(values.owners, "utf8").split(/\s+/);
const totals = {
  bodies: 0,
  unreadable: 0,
  withClaims: 0,
  denied: 0,
  warned: 0,
  supported: 0,
  unsupported: 0,
  unknown: 0,
};
const seen = new Set<string>();

function onRequest(stop: PastStop): void {
  if (seen.has(stop.key)) return;
  seen.add(stop.key);
  const project = { root: stop.session.cwd ?? "", settings: DEFAULT_SETTINGS, files: NO_FILES };
  const { decision, judgements } = judgeStop(stop, project);
  const isRead = stop.request?.text !== undefined;
  totals.bodies++;
  totals.unreadable += Number(!isRead);
  totals.withClaims += Number(judgements.length > 0);
  totals.denied += Number(decision === "block");
  totals.warned += Number(decision === "warn");
  for (const { verdict } of judgements) totals[verdict]++;
  const lines = [`${isRead ? decision : "unreadable"} ${stop.path}:${stop.line} ${stop.request?.name}`];
  if (decision === "block" || values.all) {
    for (const { claim, verdict, rule, cause, detail } of judgements)
      lines.push(`  ${verdict} (${rule ?? cause}) ${claim.kind} ${JSON.stringify(claim.quote)}: ${detail}`);
    lines.push(stop.text.replace(/^/gm, "    | "));
  }
  console.log(printable(lines.join("\n")));
}

for (const repository of repositoriesIn(folder, { part: "all", owners })) {
  for (const name of readdirSync(join(folder, repository)).sort()) {
    const transcript = await identify(join(folder, repository, name), HARNESSES);
    if (transcript) await replaySession(transcript, { onStop() {}, onRequest });
  }
}
console.log(JSON.stringify(totals));
