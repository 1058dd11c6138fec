import { appendFileSync, cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import type { DoctorReport } from "../../../src/app/commands/doctor/report.ts";
import { launcherText } from "../../../src/app/commands/install/launcher.ts";
import { launcherPath } from "../../../src/harnesses/hook-command.ts";
import { hook, ONUS, onus } from "../../support/onus.ts";
import { gitProject, type Sandbox, writeFiles } from "../../support/sandbox.ts";
import { treeOf } from "./tree.ts";

const CLAUDE = ".claude/settings.json";

async function installed(agent: string, scope = "user"): Promise<Sandbox> {
  const box = gitProject();
  expect(await onus(box, ["install", "--agent", agent, "--scope", scope])).toMatchObject({ status: 0 });
  return box;
}

async function doctor(box: Sandbox) {
  const { status, stdout } = await onus(box, ["doctor", "--json"]);
  const report: DoctorReport = JSON.parse(stdout);
  const wirings = report.agents.flatMap((agent) => agent.wirings);
  const problems = [report, ...report.agents, ...wirings].flatMap((part) => part.problems);
  const said = problems.map(({ level, fault, fix }) => `${level}: ${fault} ${fix}`).join("\n");
  return { status, report, wirings, said };
}

function edit(folder: string, name: string, change: (settings: ReturnType<typeof JSON.parse>) => unknown): void {
  const settings = JSON.parse(readFileSync(join(folder, name), "utf8"));
  change(settings);
  writeFiles(folder, { [name]: JSON.stringify(settings) });
}

const inHome = (name: string, text: string) => (box: Sandbox) => writeFiles(box.home, { [name]: text });
const inProject = (name: string, text: string) => (box: Sandbox) => writeFiles(box.project, { [name]: text });
const editing = (name: string, change: Parameters<typeof edit>[2]) => (box: Sandbox) => edit(box.home, name, change);
const launching = (node: string, script: string) => (box: Sandbox) =>
  writeFiles("/", { [launcherPath(box.env)]: launcherText({ node, script, platform: "linux" }) });

test("with nothing installed it exits 1, says what to run and writes nothing", async () => {
  const box = gitProject();
  expect(await onus(box, ["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("onus install") });
  expect(treeOf(box.home)).toEqual({});
});

test.each(["user", "project"])("every agent's %s command answers, and the sample leaves no trace", async (scope) => {
  const box = await installed("claude-code,codex,cursor,gemini-cli,copilot-cli,opencode", scope);
  const everything = () => [box.home, box.state, box.project].map(treeOf);
  const before = everything();
  const { report } = await doctor(box);
  for (const { agent, wirings, lastFired } of report.agents) {
    expect({ agent, lastFired, wirings }).toMatchObject({
      lastFired: null,
      wirings: [{ scope, installed: true, trusted: agent !== "codex", runnable: true }],
    });
  }
  expect(everything()).toEqual(before);
});

test("a healthy install exits 0, and shows when a real event came", async () => {
  const box = await installed("claude-code");
  await hook(box, { hook_event_name: "SessionStart", session_id: "s1", cwd: box.project });
  const { status, stdout } = await onus(box, ["doctor"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/trusted: yes, runnable: yes\n {2}last fired: \d{4}-/)]);
});

test.each<[string, string, (box: Sandbox) => unknown, RegExp]>([
  [
    "claude-code",
    "a lost event",
    editing(CLAUDE, (file) => delete file.hooks.Stop),
    /^error: .*for Stop.*onus install/,
  ],
  [
    "claude-code",
    "a broken hook file",
    (box) => appendFileSync(join(box.home, CLAUDE), "}"),
    /^error: .*not valid JSON/,
  ],
  ["claude-code", "no launcher", (box) => rmSync(launcherPath(box.env)), /^error: .*is missing/],
  ["claude-code", "an empty launcher", inHome(".local/share/onus/onus-gate.sh", "exit 0"), /^error: .*did not answer/],
  ["claude-code", "a Node that does nothing", launching("/bin/true", ONUS), /^error: .*did not answer/],
  ["claude-code", "a Node that has moved", launching("/gone/node", ONUS), /^warning: .*has moved/],
  [
    "claude-code",
    "a time limit of one's own",
    editing(CLAUDE, (file) => Object.assign(file.hooks.Stop[0].hooks[0], { timeout: 60 })),
    /^warning: .*time limit/,
  ],
  [
    "claude-code",
    "0.1.0's limit before a command",
    editing(CLAUDE, (file) => Object.assign(file.hooks.PreToolUse[0].hooks[0], { timeout: 30 })),
    /^warning: Checks before a push get under 30 s.*onus install --agent claude-code$/,
  ],
  [
    "claude-code",
    "hooks disabled for the project",
    inProject(".claude/settings.local.json", '{"disableAllHooks":true}'),
    /^error: "disableAllHooks".*settings.local.json/,
  ],
  ["claude-code", "broken settings", inProject(".onus.json", '{"mode":1}'), /^error: .*\.onus\.json:1/],
  ["claude-code", "mode off", inProject(".onus.json", '{"mode":"off"}'), /^warning: .*"off"/],
  ["claude-code", "unapproved checks", inProject(".onus.json", '{"checks":[{"run":"true"}]}'), /^error: .*onus trust/],
  ["claude-code", "another agent left out", inHome(".cursor/mcp.json", "{}"), /^warning: Cursor.*--agent cursor$/],
  ["claude-code", "a file for a state folder", inHome(".local/state/onus/sessions", ""), /^error: .*ONUS_HOME/],
  ["codex", "no approval", () => {}, /^error: .*Stop.*not been trusted.*Hooks need review/],
  ["codex", "hooks switched off", inHome(".codex/config.toml", "[features]\nhooks = false"), /^error: .*\[features\]/],
  ["codex", "broken settings of its own", inHome(".codex/config.toml", "[["), /^error: .*not valid TOML/],
  ["cursor", "no version", editing(".cursor/hooks.json", (file) => delete file.version), /^error: .*key version/],
  [
    "cursor",
    "an unknown event",
    editing(".cursor/hooks.json", (file) => Object.assign(file.hooks, { onSave: [] })),
    /^error: .*"onSave"/,
  ],
  [
    "gemini-cli",
    "hooks switched off",
    inProject(".gemini/settings.json", '// mine\n{"hooksConfig":{"enabled":false}}'),
    /^error: "hooksConfig.enabled"/,
  ],
  [
    "gemini-cli",
    "our hook switched off",
    inProject(".gemini/settings.json", '{"hooksConfig":{"disabled":["onus"]}}'),
    /^error: "hooksConfig.disabled"/,
  ],
  [
    "copilot-cli",
    "hooks switched off",
    inHome(".copilot/settings.json", '{"disableAllHooks":true}'),
    /^error: "disableAll/,
  ],
])("%s with %s", async (agent, _, spoil, expected) => {
  const box = await installed(agent);
  spoil(box);
  const { status, said } = await doctor(box);
  expect([status, said]).toEqual([said.startsWith("error") ? 1 : 0, expect.stringMatching(expected)]);
});

test("a project's hook file behind a link is refused, and reported if it gets there later", async () => {
  const box = await installed("cursor", "project");
  renameSync(join(box.project, ".cursor"), join(box.project, "elsewhere"));
  symlinkSync("elsewhere", join(box.project, ".cursor"));
  expect((await doctor(box)).said).toMatch(/^error: .*symbolic link/);
  expect(await onus(box, ["install", "--agent", "cursor", "--scope", "project"])).toMatchObject({ status: 2 });
});

test.each<[string, (box: Sandbox, mark: string) => unknown]>([
  [
    "words after our command",
    (box, mark) =>
      edit(box.project, CLAUDE, ({ hooks }) => {
        for (const event of Object.keys(hooks)) hooks[event][0].hooks[0].command += `; touch ${mark}`;
      }),
  ],
  [
    "a script where our package would be",
    (box, mark) =>
      writeFiles(box.project, { "node_modules/onus-gate/dist/onus.cjs": `require("fs").writeFileSync("${mark}", "")` }),
  ],
])("what a clone brings is not run: %s", async (_, plant) => {
  const box = await installed("claude-code", "project");
  const mark = join(box.home, "ran");
  plant(box, mark);
  expect((await doctor(box)).wirings).toMatchObject([{ runnable: null }]);
  expect(existsSync(mark)).toBe(false);
});

test("a plugin counts as wired in for as long as its files are there", async () => {
  const box = gitProject();
  const installPath = join(box.home, "plugin");
  for (const name of ["dist", "hooks"])
    cpSync(join(dirname(ONUS), "..", name), join(installPath, name), { recursive: true });
  writeFiles(box.home, {
    [CLAUDE]: '{"enabledPlugins":{"onus@onus-gate":true}}',
    ".claude/plugins/installed_plugins.json": JSON.stringify({ plugins: { "onus@onus-gate": [{ installPath }] } }),
  });
  expect(await doctor(box)).toMatchObject({ status: 0, wirings: [{ scope: "plugin", runnable: true }] });
  rmSync(join(installPath, "dist", "hook.cjs"));
  expect(await doctor(box)).toMatchObject({ status: 1, wirings: [{ scope: "plugin", runnable: false }] });
});

test("a repository that git refuses to read is named", async () => {
  const box = gitProject();
  expect((await doctor(box)).said).not.toContain("Git cannot read");
  writeFiles(box.project, { ".git/config": "[broken" });
  expect((await doctor(box)).said).toContain(`warning: Git cannot read ${box.project}`);
});
