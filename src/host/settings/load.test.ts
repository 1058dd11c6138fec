import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { loadSettings } from "./load.ts";

const USER = "../home/.config/onus/config.json";
const CATALYST = ".claude/catalyst.json";
const LEGACY = ".claude/verify-gate.json";
const CHECKS = '{ "checks": [{ "run": "make" }] }';

function load(files: Record<string, string>, variables: Record<string, string> = {}) {
  const { project, env } = sandbox();
  writeFiles(project, files);
  return loadSettings({ root: project, env: { ...env, ...variables } });
}

test.each(["", "// nothing\n", "\ufeff{\r\n/* c */ }\r\n", '{ "$schema": "x", }'])(
  "%j gives the defaults",
  async (text) => {
    expect(await load({ ".onus.json": text })).toMatchObject({ settings: DEFAULT_SETTINGS, notices: [] });
  },
);

test("later sources win key by key, and each is named", async () => {
  const { settings, origins } = await load(
    {
      [USER]: '{ "mode": "off", "preset": "strict", "maxBlocks": 5, "claims": { "tests": { "commands": ["a"] } } }',
      ".onus.json": '{ "maxBlocks": 4, "claims": { "tests": { "ignore": ["b"] } } }',
      "ci.json": '{ "maxBlocks": 3, "mode": "block" }',
    },
    { ONUS_CONFIG: "ci.json", ONUS_MODE: "warn" },
  );
  expect(settings).toMatchObject({ mode: "warn", preset: "strict", maxBlocks: 3 });
  expect(settings.claims).toEqual({ tests: { commands: ["a"], offered: "a", ignore: ["b"], phrases: [] } });
  expect(origins).toMatchObject({ mode: "ONUS_MODE", maxBlocks: expect.stringContaining("ci.json") });
});

test.each([
  ['{ "checks": [{}] }', ':1: "checks[0].run" is missing'],
  ['{\r\n\r\n"mode": "on" }', ':3: "mode" must be one of "block", "warn", "off", not "on"'],
  ['{ "maxBlocks": 1.5 }', "must be a whole number"],
  ['{ "writes": [] }', "must be an object"],
  ['{ "claims": { "tests": [] } }', "must be an object"],
  ['{ "excuses": { "runners": ["other"] } }', 'must name "claude" or "codex"'],
  ['{ "mode": "off",\n"mode": "warn" }', ':2: "mode" is set twice'],
  ['{ "mode": "off"\n"preset": "strict" }', ":2: not valid JSON: comma expected"],
  ["[]", "must be an object"],
  ["[".repeat(100_000), "levels deep"],
  [" ".repeat(300_000), "limit of 256 KB"],
])("names fault %#", async (text, message) => {
  await expect(load({ ".onus.json": text })).rejects.toThrow(message);
});

test.each([
  ['\n"maxBlock": 1', ':2: unknown key "maxBlock" is ignored; the nearest valid key is "maxBlocks".', {}],
  ['"constructor": { "a": [] }', 'unknown key "constructor" is ignored', {}],
  ['"checks": [{ "run": "a", "retries": 2 }]', '"checks[0].retries" is ignored', { checks: [{ run: "a" }] }],
  [
    '"checks": [{ "rn": "a" }, { "run": "b" }]',
    '"checks[0]" is ignored, as it has no "run"',
    { checks: [{ run: "b" }] },
  ],
  [
    '"claims": { "tests": { "ignores": [], "action": "off" } }',
    'key is "ignore"',
    { claims: { tests: { action: "off" } } },
  ],
  ['"excuses": { "timeout": 1, "investigate": false }', 'key is "timeoutSeconds"', { excuses: { investigate: false } }],
  ['"claims": { "test": {} }', 'the nearest valid key is "tests"', {}],
  ['"a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "g": 1', "And 2 more", {}],
])("reports what is unknown in %s, and applies the rest", async (text, notice, applied) => {
  const { settings, notices } = await load({ ".onus.json": `{ ${text}, "preset": "strict" }` });
  expect(notices.join(" ")).toContain(notice);
  expect(settings).toMatchObject({ preset: "strict", maxBlocks: 2, ...applied });
  expect(settings.claims.test).toBeUndefined();
});

test("a named file must exist, and ONUS_MODE must be a mode", async () => {
  const { project, env } = sandbox();
  await expect(loadSettings({ root: project, env, configFile: join(project, "x") })).rejects.toThrow("no such");
  await expect(load({}, { ONUS_MODE: "on" })).rejects.toThrow("ONUS_MODE must be");
});

test("pasted white space does not keep a phrase or a command from matching", async () => {
  const claims = { own: { phrases: [" is\u00a0live\n"], commands: ["make\u00a0 live"] } };
  const { settings } = await load({ ".onus.json": JSON.stringify({ claims }) });
  expect(settings.claims.own).toMatchObject({ phrases: ["is live"], commands: ["make live"] });
});

test("only the user's file names investigators", async () => {
  const { settings, notices } = await load({
    [USER]: '{ "excuses": { "runners": ["codex", { "use": "claude", "model": "m" }] } }',
    ".onus.json": '{ "excuses": { "runners": [{ "command": ["x"] }] } }',
  });
  expect(settings.excuses.runners).toEqual([{ use: "codex" }, { use: "claude", model: "m" }]);
  expect(notices).toEqual([expect.stringContaining("is ignored")]);
});

test.each([
  [{ [USER]: CHECKS }, {}, true],
  [{ ".onus.json": CHECKS }, { ONUS_TRUST_CHECKS: "1" }, true],
  [{ ".onus.json": CHECKS }, { ONUS_TRUST_CHECKS: "0" }, false],
  [{ "ci.json": CHECKS }, { ONUS_CONFIG: "ci.json" }, false],
])("checks in %j with %j: approved is %s", async (files, variables, approved) => {
  expect((await load(files, variables)).checksApproved).toBe(approved);
});

const legacy = '{ "claims": [{ "writes_to": "a/b", "requires_read_of": ["c"] }], "overreliance_min_bytes": 9 }';
const fromLegacy = { rules: [{ to: "a/b", requiresReadOf: ["c"] }], largeWriteBytes: 9 };
const variables = { CATALYST_VERIFY_OVERRELIANCE: "1", CATALYST_OVERRELIANCE_MIN_BYTES: "7" };

test.each([
  [{ [LEGACY]: legacy }, {}, fromLegacy, 0],
  [{ [LEGACY]: legacy, [CATALYST]: '{ "other": 1 }' }, {}, fromLegacy, 0],
  [{ [LEGACY]: legacy, [CATALYST]: "{" }, {}, fromLegacy, 1],
  [
    { [LEGACY]: legacy, [CATALYST]: '{ "verify_gate": { "evidence_freshness_minutes": 3 } }' },
    {},
    { freshMinutes: 3 },
    0,
  ],
  [{ [LEGACY]: legacy, ".onus.json": '{ "writes": {} }' }, {}, {}, 0],
  [{ [LEGACY]: legacy }, variables, { ...fromLegacy, askOnLargeWrite: true, largeWriteBytes: 7 }, 0],
  [{ [LEGACY]: '{ "claims": [1] }' }, {}, { optedIn: false }, 1],
])("Catalyst row %#", async (files, env, writes, noticeCount) => {
  const { settings, notices } = await load(files, env);
  expect(settings.writes).toEqual({ ...DEFAULT_SETTINGS.writes, optedIn: true, ...writes });
  expect(notices).toHaveLength(noticeCount);
});
