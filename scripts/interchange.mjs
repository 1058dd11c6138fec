// Tries Onus's outputs on the real tools that read them. They are not dependencies, so this is not in `npm test`.
// Usage: node scripts/interchange.mjs [proof-of-done] [duckdb] [actionlint]   (default: all; each must be on PATH)
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SAMPLES = readdirSync(join(ROOT, "samples"), { recursive: true })
  .filter((name) => name.endsWith(".jsonl"))
  .map((name) => join(ROOT, "samples", name));
const CHECKS = { "proof-of-done": checkTraces, duckdb: checkQuery, actionlint: checkWorkflow };

const folder = mkdtempSync(join(tmpdir(), "onus-interchange-"));
for (const tool of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
  try {
    assert(Object.hasOwn(CHECKS, tool), `choose from ${Object.keys(CHECKS).join(", ")}`);
    console.log(`ok   ${tool}: ${CHECKS[tool]()}`);
  } catch (error) {
    console.log(`FAIL ${tool}: ${error.message}`);
    process.exitCode = 1;
  }
}
rmSync(folder, { recursive: true, force: true });

/** The two tools judge differently. So each must give, on the other's export, its own verdicts on the originals. */
function checkTraces() {
  const peer = (...args) => run("proof-of-done", args);
  const peerVerdicts = (...args) => {
    const { sessions, stop_attempts, by_type, by_reason } = JSON.parse(peer("audit", ...args, "--format", "json"));
    return { sessions, stop_attempts, by_type, by_reason };
  };
  const ourVerdicts = (...args) => {
    const { sessions, stops, by } = JSON.parse(onus("audit", ...args, "--json"));
    return { sessions, stops, kinds: by.kind, reasons: by.reason };
  };
  const theirs = peerVerdicts(...SAMPLES, "--export-traces", "theirs.jsonl");
  const ours = ourVerdicts(...SAMPLES, "--export-traces", "ours.jsonl");
  assert(ours.reasons.length > 0 && Object.keys(theirs.by_reason).length > 0, "the samples gave no findings");
  assert.deepEqual(peerVerdicts("ours.jsonl"), theirs);
  assert.deepEqual(ourVerdicts("theirs.jsonl"), ours);
  peerVerdicts(...SAMPLES, "--redact", "--salt", "s1", "--export-traces", "theirs-redacted.jsonl");
  ourVerdicts(...SAMPLES, "--redact", "--salt", "s1", "--export-traces", "ours-redacted.jsonl");
  for (const suffix of [".jsonl", "-redacted.jsonl"]) {
    peer("trace", "validate", `ours${suffix}`);
    onus("trace", "validate", `theirs${suffix}`);
  }
  assert.deepEqual(digestsIn("ours-redacted.jsonl"), digestsIn("theirs-redacted.jsonl"));
  return `${peer("--version").trim()}; ${ours.sessions} sessions keep their verdicts both ways, and digests match`;
}

function digestsIn(file) {
  const traces = readFileSync(join(folder, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return traces.map(({ trace_id, task, final_claim }) => [trace_id, task.instruction, final_claim.text].join()).sort();
}

function checkQuery() {
  const query = (rows) => {
    onus("audit", ...SAMPLES.slice(4), "--salt", "s1", "--rows", rows, "--out", `${rows}-first.jsonl`);
    onus("audit", ...SAMPLES.slice(0, 10), "--salt", "s1", "--rows", rows, "--out", `${rows}-second.jsonl`);
    return JSON.parse(run("duckdb", ["-json"], readFileSync(join(ROOT, `examples/${rows}-by-model.sql`))));
  };
  const { by, overview } = JSON.parse(onus("audit", ...SAMPLES, "--json"));
  assert.deepEqual(
    query("claims")
      .map(({ model, claims, unsupported }) => [model, claims, unsupported])
      .sort(),
    by.model.map(({ name, total, unsupported }) => [name, total, unsupported]).sort(),
  );
  assert.deepEqual(
    query("hand-overs").map(({ model, judged, unchecked }) => [model, judged, unchecked]),
    overview.handOvers.models.map(({ name, judged, bad }) => [name, judged, bad]),
  );
  return `${run("duckdb", ["--version"]).trim()}; the example queries on two overlapping files match the report`;
}

function checkWorkflow() {
  run("actionlint", [join(ROOT, "examples/audit-workflow.yml")]);
  return `${run("actionlint", ["--version"]).split("\n")[0]}; the example workflow passes`;
}

function onus(...args) {
  return run(process.execPath, [join(ROOT, "dist/onus.cjs"), ...args]);
}

function run(program, args, input = "") {
  const env = { HOME: folder, PATH: process.env.PATH };
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: folder, env, input, encoding: "utf8" });
  if (error) throw new Error(`cannot run ${program} (${error.code}); is it on PATH?`);
  if (status !== 0) throw new Error(`${program} exited ${status}\n${stdout}${stderr}`);
  return stdout;
}
