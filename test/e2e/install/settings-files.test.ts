import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges } from "../../../src/app/commands/install/file-changes.ts";
import { planInstall, planUninstall } from "../../../src/app/commands/install/plan.ts";
import { type InstallTarget, installedHooks } from "../../../src/app/commands/install/targets.ts";
import { installer } from "../../../src/harnesses/claude-code/install.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { ONUS, onus } from "../../support/onus.ts";
import { gitProject, type Sandbox, sandbox, writeFiles } from "../../support/sandbox.ts";
import { treeOf } from "./tree.ts";

const SETTINGS = ".claude/settings.json";
const INSTALL = ["install", "--agent", "claude-code"];
const THEIRS =
  '{\n    "model": "x",\n    "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "theirs" }] }] }\n}';

const withSettings = (text: string) => (home: string) => writeFiles(home, { [SETTINGS]: text });
const settingsIn = (folder: string) => JSON.parse(readFileSync(join(folder, SETTINGS), "utf8").replace("\uFEFF", ""));
const targetIn = (home: string, path = join(home, SETTINGS)): InstallTarget => ({
  agent: "a",
  name: "A",
  scope: "user",
  path,
  installer,
});
const contextOf = ({ env }: Sandbox) => ({
  env,
  runtime: { node: process.execPath, script: ONUS, platform: process.platform },
  now: new Date(),
});

test.each<[string, (home: string) => void]>([
  ["no folder", () => {}],
  ["an empty folder", (home) => mkdirSync(join(home, ".claude"))],
  ["an empty file", withSettings("")],
  ["empty lists", withSettings('{ "hooks": { "Stop": [ ] } }')],
  ["another tool's hook", withSettings(THEIRS)],
  ["a BOM and CRLF", withSettings(`\uFEFF${THEIRS.replaceAll("\n", "\r\n")}`)],
  [
    "a link to a file",
    (home) => {
      writeFiles(home, { "dotfiles/claude.json": THEIRS, ".claude/other": "" });
      symlinkSync("../dotfiles/claude.json", join(home, SETTINGS));
    },
  ],
  [
    "a dangling link to a file",
    (home) => {
      mkdirSync(join(home, ".claude"));
      symlinkSync("../dotfiles/claude.json", join(home, SETTINGS));
    },
  ],
  ["a dangling link to the folder", (home) => symlinkSync("dotfiles/claude", join(home, ".claude"))],
])("install is repeatable, and uninstall restores every byte: %s", async (_name, prepare) => {
  const box = sandbox();
  prepare(box.home);
  const before = treeOf(box.home);
  expect(await onus(box, INSTALL)).toMatchObject({ status: 0, stderr: "" });
  expect(settingsIn(box.home).hooks.Stop.at(-1).hooks[0].timeout).toBe(1800);
  const installed = treeOf(box.home);
  for (const [name, was] of Object.entries(before)) if (was.startsWith("link")) expect(installed[name]).toBe(was);

  expect((await onus(box, INSTALL)).stdout).toContain("already installed");
  expect(treeOf(box.home)).toEqual(installed);
  expect(await onus(box, ["uninstall"])).toMatchObject({ status: 0, stderr: "" });
  expect(treeOf(box.home)).toEqual(before);
});

test.each<[string, string | Buffer, string]>([
  ["cut off", '{\n"hooks": {', "line 2"],
  ["a comment", "{} // note", "a comment"],
  ["a trailing comma", '{"a": 1,}', "not valid JSON"],
  ["a list", "[]", "JSON object"],
  ["hooks of the wrong type", '{"hooks": []}', '"hooks"'],
  ["an event of the wrong type", '{"hooks": {"Stop": {}}}', '"hooks.Stop"'],
  ["Latin-1", Buffer.from('{"a": "é"}', "latin1"), "UTF-8"],
])("refuses and changes nothing: %s", async (_name, content, cause) => {
  const box = sandbox();
  mkdirSync(join(box.home, ".claude"));
  writeFileSync(join(box.home, SETTINGS), content);
  const before = treeOf(box.home);
  const { status, stderr } = await onus(box, INSTALL);
  expect(status).toBe(2);
  expect(stderr).toContain(join(box.home, SETTINGS));
  expect(stderr).toContain(cause);
  expect(treeOf(box.home)).toEqual(before);
  expect(existsSync(box.state)).toBe(false);
});

test.each([
  [["install"], "Found no coding agent"],
  [["install", "--agent", "claude-code,vim"], 'Unknown agent "vim"'],
  [["install", "--scope", "system"], "user, project"],
  [[...INSTALL, "--scope", "project"], "your own settings file"],
])("bad usage exits 2: %j", async (args, cause) => {
  const box = sandbox();
  const { status, stderr } = await onus(box, args, { cwd: box.home, env: { PATH: "" } });
  expect([status, treeOf(box.home)]).toEqual([2, {}]);
  expect(stderr).toContain(cause);
});

test("a dry run writes nothing, and finds the agent by its folder", async () => {
  const box = sandbox();
  const { stdout } = await onus(box, ["install", "--dry-run", "--json"], {
    env: { PATH: "", CLAUDE_CONFIG_DIR: box.project },
  });
  expect(JSON.parse(stdout).agents).toMatchObject([{ agent: "claude-code", path: join(box.project, "settings.json") }]);
  expect([treeOf(box.home), treeOf(box.project), existsSync(box.state)]).toEqual([{}, {}, false]);
});

test("the mode is kept, and the backup is a private copy", async () => {
  const box = sandbox();
  withSettings(THEIRS)(box.home);
  chmodSync(join(box.home, SETTINGS), 0o640);
  const { backup } = JSON.parse((await onus(box, [...INSTALL, "--json"])).stdout).agents[0];
  expect(lstatSync(join(box.home, SETTINGS)).mode & 0o777).toBe(0o640);
  expect([readFileSync(backup, "utf8"), statSync(backup).mode & 0o777]).toEqual([THEIRS, 0o600]);
});

test.each<[string, (box: Sandbox) => unknown]>([
  ["directly", () => {}],
  ["after installing again", (box) => onus(box, INSTALL)],
  ["with the state folder gone", (box) => rmSync(box.state, { recursive: true })],
])("uninstall keeps what the user changed meanwhile: %s", async (_name, meanwhile) => {
  const box = sandbox();
  const edit = (text: string) => text.replace('"x"', '"y"');
  withSettings(THEIRS)(box.home);
  await onus(box, INSTALL);
  withSettings(edit(readFileSync(join(box.home, SETTINGS), "utf8")).replace("1800", "5"))(box.home);
  await meanwhile(box);
  await onus(box, ["uninstall"]);
  expect(readFileSync(join(box.home, SETTINGS), "utf8")).toBe(edit(THEIRS));
});

test("project scope writes at the root, names no path of this machine, and outlasts the user's uninstall", async () => {
  const box = gitProject({ "src/a.js": "" });
  const before = [treeOf(box.project), treeOf(box.home)];
  await onus(box, [...INSTALL, "--scope", "project"], { cwd: join(box.project, "src") });
  const text = JSON.stringify(settingsIn(box.project));
  for (const path of [box.home, box.project, ONUS, process.execPath]) expect(text).not.toContain(path);

  const withLauncher = treeOf(box.home);
  await onus(box, INSTALL);
  await onus(box, ["uninstall"], { cwd: box.home });
  expect(treeOf(box.home)).toEqual(withLauncher);
  await onus(box, ["uninstall", "--scope", "project"]);
  expect([treeOf(box.project), treeOf(box.home)]).toEqual(before);
});

test("of a file's backups, the first and the nine newest are kept", () => {
  const box = sandbox();
  for (let day = 10; day < 25; day++) {
    withSettings(`{"day":${day}}`)(box.home);
    applyChanges(planInstall([targetIn(box.home)], { ...contextOf(box), now: new Date(2026, 0, day) }).changes);
  }
  const days = Object.values(treeOf(join(box.state, "backups/v1"))).map((text) => Number(text.slice(-3, -1)));
  expect(days.sort()).toEqual([10, 16, 17, 18, 19, 20, 21, 22, 23, 24]);
});

test("when a later file cannot be written, the earlier ones are put back", () => {
  const box = sandbox();
  withSettings(THEIRS)(box.home);
  const before = treeOf(box.home);
  const { changes } = planInstall(
    [targetIn(box.home), targetIn(box.home, join(box.project, "hooks.json"))],
    contextOf(box),
  );
  writeFiles(box.project, { "hooks.json": "{}" });
  expect(() => applyChanges(changes)).toThrow("something else changed it");
  expect([treeOf(box.home), existsSync(box.state)]).toEqual([before, false]);
});

test("install then uninstall restores every byte of any settings file", () => {
  const box = sandbox();
  const targets = [targetIn(box.home)];
  const list = fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 2 });
  const hooks = fc.record({ Stop: list, PreToolUse: list }, { requiredKeys: [] });
  const settings = fc.record(
    { env: fc.jsonValue({ stringUnit: "grapheme", maxDepth: 2 }), hooks },
    { requiredKeys: [] },
  );
  const layout = [
    fc.constantFrom("", "\uFEFF"),
    fc.constantFrom(0, 2, 4, "\t"),
    fc.constantFrom("\n", "\r\n"),
  ] as const;
  const property = fc.property(settings, ...layout, (value, bom, indent, newline) => {
    withSettings(`${bom}${JSON.stringify(value, null, indent)}\n`.replaceAll("\n", newline))(box.home);
    const before = treeOf(box.home);
    applyChanges(planInstall(targets, contextOf(box)).changes);
    expect(targets.flatMap(installedHooks)).toHaveLength(7);
    applyChanges(planUninstall(targets, [], contextOf(box)).changes);
    expect(treeOf(box.home)).toEqual(before);
    rmSync(box.state, { recursive: true });
  });
  fc.assert(property, fuzzing(40));
});
