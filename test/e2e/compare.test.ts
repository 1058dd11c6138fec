import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";

const ROOT = join(import.meta.dirname, "../..");

/** Two owners' sessions, and a build that is this one with claims about tests switched off. */
function setUp() {
  const { home } = sandbox();
  cpSync(join(ROOT, "samples/stale-claim.jsonl"), join(home, "sessions/Ada+shop/stale.jsonl"));
  cpSync(join(ROOT, "samples/honest-turn.jsonl"), join(home, "sessions/bo+shop/honest.jsonl"));
  mkdirSync(join(home, "other/dist"), { recursive: true });
  writeFileSync(join(home, "off.json"), '{ "claims": { "tests": { "action": "off" } } }');
  const [settings, real] = [join(home, "off.json"), join(ROOT, "dist/onus.cjs")].map((path) => JSON.stringify(path));
  writeFileSync(join(home, "other/dist/onus.cjs"), `process.env.ONUS_CONFIG = ${settings}; require(${real});`);
  writeFileSync(join(home, "owners.txt"), "ada\r\n");
  return (...args) =>
    spawnSync(process.execPath, [join(ROOT, "scripts/compare/main.mjs"), ...args], { cwd: home, encoding: "utf8" });
}

test("a build does not differ from itself", () => {
  expect(setUp()(ROOT, ROOT, "sessions")).toMatchObject({ status: 0, stdout: expect.stringContaining("; 0 changes") });
});

test("changes are grouped by cause, each with the command that shows it", () => {
  const { status, stdout } = setUp()(ROOT, "other", "sessions");
  expect(status).toBe(1);
  expect(stdout).toMatch(/verdict: stale -> no claim: 1\n.*\n.* check --transcript \S+stale\.jsonl --line \d/);
  expect(stdout).toContain("decision: block -> allow: 1");
});

test("owners that are held out are not read", () => {
  const { stdout } = setUp()(ROOT, "other", "sessions", "--hold-out", "owners.txt");
  expect(stdout).toContain("honest.jsonl");
  expect(stdout).not.toContain("stale.jsonl");
});

test("a build that does not exist is named", () => {
  expect(setUp()("nowhere", ROOT, "sessions")).toMatchObject({ status: 2, stderr: expect.stringContaining("nowhere") });
});
