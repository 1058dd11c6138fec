import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { commandOf } from "../compare/builds.mjs";
import { auditCases } from "./audit-cases.mjs";
import { firstStopCases, memoryCases, quietCases, stopCases, turnCases } from "./hook-cases.mjs";
import { installPeer, setUp } from "./rig.mjs";

const GROUPS = {
  turn: turnCases,
  quiet: quietCases,
  stops: stopCases,
  first: firstStopCases,
  memory: memoryCases,
  audit: auditCases,
};
const USAGE = `usage: npm run bench -- [corpus folder] [--baseline <build>] [--rounds 15] [--only ${Object.keys(GROUPS)}]`;
const RELEASE_0_1_0 = "644c9fb";
const THIS_BUILD = fileURLToPath(new URL("../..", import.meta.url));
/** The first runs write the code caches. */
const WARM_UPS = 2;
const METHOD = `Each round runs the baseline, this build, the peer and bare Node in turn, as whole processes with their children.
A figure is the median of its rounds. Hooks start through the commands and matchers that \`onus install\` wrote.`;

let folder;
try {
  const { corpus, baseline, rounds, groups } = readArguments();
  folder = mkdtempSync(join(tmpdir(), "onus-bench-"));
  const peer = installPeer(folder);
  const rigs = [baseline, THIS_BUILD].map((build, index) => setUp(join(folder, `${index}`), commandOf(build), peer));
  console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0]?.model}.`);
  console.log(`The baseline is ${baseline}; its figures are in brackets.\n${METHOD}\n`);
  console.log("| Case | Wall, ms | CPU × bare Node | CPU ÷ baseline | Memory, MB | Wall ÷ peer | CPU ÷ peer |");
  console.log("|---|--:|--:|--:|--:|--:|--:|");
  for (const group of groups) {
    const [before, now] = rigs.map((rig) => GROUPS[group](rig, corpus));
    for (const benchCase of now)
      console.log(row(benchCase.name, measure(before.next().value, benchCase, rigs[1], rounds)));
  }
} catch (error) {
  console.error(`bench failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  if (folder) rmSync(folder, { recursive: true, force: true });
}

function readArguments() {
  const options = {
    baseline: { type: "string", default: RELEASE_0_1_0 },
    rounds: { type: "string", default: "15" },
    only: { type: "string" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const rounds = Number(values.rounds);
  const groups = values.only?.split(",") ?? Object.keys(GROUPS);
  if (!(rounds >= 1) || positionals.length > 1 || groups.some((group) => !(group in GROUPS))) throw new Error(USAGE);
  return { corpus: positionals[0], baseline: values.baseline, rounds, groups };
}

/** A case's `round` prepares, runs and checks Onus once, and the peer if it has one. */
function measure(before, { round, isSlow, maxRounds = Number.POSITIVE_INFINITY }, rig, rounds) {
  const sample = () => ({ baseline: before.round().onus, ...round(), bare: rig.bare() });
  for (let warmUp = 0; warmUp < (isSlow ? 0 : WARM_UPS); warmUp++) sample();
  return Array.from({ length: Math.min(rounds, maxRounds) }, sample);
}

function row(name, samples) {
  const median = (digits, figure) =>
    samples
      .map(figure)
      .sort((a, b) => a - b)
      [samples.length >> 1].toFixed(digits);
  const ofBoth = (digits, figure) =>
    `${median(digits, (one) => figure(one.onus, one))} (${median(digits, (one) => figure(one.baseline, one))})`;
  const againstPeer = (figure) => (samples[0].peer ? ofBoth(2, (cost, { peer }) => cost[figure] / peer[figure]) : "");
  const cells = [
    name,
    ofBoth(0, ({ wall }) => wall),
    ofBoth(2, ({ cpu }, { bare }) => cpu / bare.cpu),
    median(2, ({ onus, baseline }) => onus.cpu / baseline.cpu),
    ofBoth(0, ({ megabytes }) => megabytes),
    againstPeer("wall"),
    againstPeer("cpu"),
  ];
  return `| ${cells.join(" | ")} |`;
}
