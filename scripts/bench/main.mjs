import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { auditCases } from "./audit-cases.mjs";
import { firstStopCases, stepCases, stopCases } from "./hook-cases.mjs";
import { setUp } from "./rig.mjs";

const USAGE = "usage: npm run bench -- [corpus folder] [--rounds 15] [--only steps,stops,first,audit]";
const GROUPS = { steps: stepCases, stops: stopCases, first: firstStopCases, audit: auditCases };
/** The first runs write the code caches. */
const WARM_UPS = 2;

let folder;
try {
  const { corpus, rounds, groups } = readArguments();
  folder = mkdtempSync(join(tmpdir(), "onus-bench-"));
  const rig = setUp(folder);
  console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0]?.model}\n`);
  console.log(
    "| Case | Onus | × Node | CPU × Node | Memory | Peer | Peer ÷ Onus | Load |\n|---|--:|--:|--:|--:|--:|--:|--:|",
  );
  for (const group of groups) {
    for (const benchCase of GROUPS[group](rig, corpus))
      console.log(row(benchCase.name, measure(benchCase, rig, rounds)));
  }
} catch (error) {
  console.error(`bench failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  if (folder) rmSync(folder, { recursive: true, force: true });
}

function readArguments() {
  const options = { rounds: { type: "string", default: "15" }, only: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const rounds = Number(values.rounds);
  const groups = values.only?.split(",") ?? Object.keys(GROUPS);
  if (!(rounds >= 1) || positionals.length > 1 || groups.some((group) => !(group in GROUPS))) throw new Error(USAGE);
  return { corpus: positionals[0], rounds, groups };
}

/** A case's `round` prepares, runs and checks Onus once, and the peer if it has one. Bare Node runs after each. */
function measure({ round, isSlow, maxRounds = Number.POSITIVE_INFINITY }, rig, rounds) {
  for (let warmUp = 0; warmUp < (isSlow ? 0 : WARM_UPS); warmUp++) round();
  return Array.from({ length: Math.min(rounds, maxRounds) }, () => ({ ...round(), bare: rig.bare() }));
}

function row(name, samples) {
  const median = (figure) => samples.map(figure).sort((a, b) => a - b)[samples.length >> 1];
  const hasPeer = samples[0].peer !== undefined;
  const cells = [
    name,
    `${median(({ onus }) => onus.wall).toFixed(0)} ms`,
    median(({ onus, bare }) => onus.wall / bare.wall).toFixed(2),
    median(({ onus, bare }) => onus.cpu / bare.cpu).toFixed(2),
    `${median(({ onus }) => onus.megabytes).toFixed(0)} MB`,
    hasPeer ? `${median(({ peer }) => peer.wall).toFixed(0)} ms` : "",
    hasPeer ? median(({ onus, peer }) => peer.wall / onus.wall).toFixed(1) : "",
    loadavg()[0].toFixed(1),
  ];
  return `| ${cells.join(" | ")} |`;
}
