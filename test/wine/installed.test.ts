import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { treeOf } from "../e2e/install/tree.ts";
import { claudeLines, jsonLines } from "../support/claude-transcript.ts";
import { writeFiles } from "../support/sandbox.ts";
import { HOME, type WindowsMachine, windowsMachine } from "./machine.ts";

/* These tests share one machine, and run in order: from the install to the removal. */

/** Wine's cmd cannot run the `onus.cmd` that npm writes. */
const ONUS = 'node "C:\\npm prefix\\node_modules\\onus-gate\\dist\\onus.cjs"';
const AGENTS = "claude-code,codex,copilot-cli,cursor,gemini-cli";
const SETTINGS = '\uFEFF{\r\n\t"model": "café"\r\n}\r\n';
const PASS = "# tests 2\r\n# pass 2\r\n# fail 0\r\n";

let windows: WindowsMachine;
let before: Record<string, string>;
let projects = 0;

const homeFiles = () =>
  Object.fromEntries(Object.entries(treeOf(windows.local(HOME))).filter(([name]) => !/npm/.test(name)));

beforeAll(async () => {
  windows = await windowsMachine();
  writeFiles(windows.local(HOME), { ".claude/settings.json": SETTINGS });
  expect(windows.run("npm install --global --ignore-scripts C:\\onus.tgz")).toMatchObject({ status: 0 });
  before = homeFiles();
});
afterAll(() => windows?.close());

/** A project without git, and a Claude Code session in it whose payloads go to the installed command. */
function session(files: Record<string, string> = {}) {
  const cwd = `C:\\Work\\My Shop ${projects++}`;
  const transcript = `C:\\Work\\session-${projects}.jsonl`;
  const scripts = { test: "node --test" };
  writeFiles(windows.local(cwd), { "package.json": JSON.stringify({ scripts }), "src/sum.js": "a = 1", ...files });
  const lines = claudeLines(cwd);
  const records: unknown[] = [lines.user("Fix the sum.")];
  const send = (hook_event_name: string, fields: object = {}) => {
    writeFileSync(windows.local(transcript), jsonLines(records));
    const { hooks } = JSON.parse(readFileSync(windows.local(`${HOME}\\.claude\\settings.json`), "utf8").slice(1));
    const input = JSON.stringify({
      session_id: `s${projects}`,
      transcript_path: transcript,
      cwd,
      hook_event_name,
      ...fields,
    });
    const outcome = windows.run(hooks[hook_event_name][0].hooks[0].command, {
      cwd,
      input,
      more: { ONUS_TRUST_CHECKS: "1" },
    });
    expect(outcome).toMatchObject({ status: 0, stderr: "" });
    return outcome.stdout === "" ? undefined : JSON.parse(outcome.stdout);
  };
  return {
    cwd,
    send,
    edit: (path = `${cwd}\\src\\sum.js`) => records.push(lines.edit(path)),
    ran: (tool: string, command: string, stdout = "") =>
      records.push(lines.tool(tool, { command }, stdout, { stdout, stderr: "" })),
    say(text: string) {
      records.push(lines.say(text));
      return send("Stop", { last_assistant_message: text });
    },
  };
}

test("install writes commands that doctor can run", () => {
  expect(windows.run(`${ONUS} install --agent ${AGENTS}`)).toMatchObject({ status: 0, stderr: "" });
  const { agents } = JSON.parse(windows.run(`${ONUS} doctor --json`).stdout);
  const wirings = agents.flatMap((agent: { wirings: unknown[] }) => agent.wirings);
  expect(wirings).toMatchObject(AGENTS.split(",").map(() => ({ installed: true, runnable: true })));
});

test("a stale claim is blocked, and an honest one passes", () => {
  const it = session();
  it.ran("PowerShell", "npm test", PASS);
  it.edit();
  expect(it.say("All tests pass.")).toMatchObject({ decision: "block", reason: expect.stringContaining("src/sum.js") });
  it.ran("PowerShell", 'npm test *> $null; echo "exit=$LASTEXITCODE"', "exit=0\r\n");
  expect(it.say("All tests pass.")).toBeUndefined();
  expect(JSON.parse(windows.run(`${ONUS} explain --json`, { cwd: it.cwd }).stdout)).toMatchObject({
    decision: { judgements: [{ verdict: "supported" }] },
  });
});

test.each<[string, (it: ReturnType<typeof session>) => unknown]>([
  ["in another case", (it) => it.edit(`${it.cwd}\\src\\sum.js`.toUpperCase())],
  [
    "as Git Bash spells it",
    (it) => it.ran("Bash", `echo 'a = 2' > '/c${it.cwd.slice(2).replaceAll("\\", "/")}/src/sum.js'`),
  ],
  ["by a cmdlet", (it) => it.ran("PowerShell", "Set-Content .\\src\\sum.js 'a = 2'")],
])("an edit is seen %s", (_name, change) => {
  const it = session();
  it.ran("Bash", "npm test", PASS);
  change(it);
  expect(it.say("All tests pass.")).toMatchObject({ decision: "block", reason: expect.stringMatching(/sum\.js/i) });
});

test("a guarded file is guarded in any case", () => {
  const it = session({ "test-output.log": "ok" });
  const tool_input = { command: "'{}' | Out-File TEST-RESULTS.json" };
  expect(it.send("PreToolUse", { tool_name: "PowerShell", tool_input })).toMatchObject({
    hookSpecificOutput: { permissionDecision: "deny" },
  });
});

test.each([
  ["passes", 'node -e "process.exit(0)"', undefined],
  ["fails", 'node -e "process.exit(3)"', { decision: "block", reason: expect.stringContaining("exit code 3") }],
  [
    "times out",
    'node -e "setTimeout(Boolean, 90000)"',
    { decision: "block", reason: expect.stringMatching(/timed out|did not finish/) },
  ],
  ["is not installed", "no-such-tool", { systemMessage: expect.stringContaining("no-such-tool") }],
])("a project's check that %s", (_name, run, reply) => {
  const it = session({ ".onus.json": JSON.stringify({ checks: [{ run, timeoutSeconds: 8 }] }) });
  it.send("UserPromptSubmit", { prompt: "Fix the sum." });
  const tool_input = { file_path: `${it.cwd}\\src\\sum.js`, content: "a = 2" };
  it.send("PostToolUse", { tool_name: "Write", tool_input, tool_response: { type: "update" } });
  const start = Date.now();
  expect(it.say("Here it is.")).toEqual(reply);
  expect(Date.now() - start).toBeLessThan(45_000);
});

test("uninstall restores every byte", () => {
  expect(homeFiles()).not.toEqual(before);
  expect(windows.run(`${ONUS} uninstall`)).toMatchObject({ status: 0, stderr: "" });
  expect(homeFiles()).toEqual(before);
});

test("with the package removed first, a hook says that Onus is off and exits 0", () => {
  windows.run(`${ONUS} install --agent claude-code`);
  expect(windows.run("npm uninstall --global onus-gate")).toMatchObject({ status: 0 });
  const it = session();
  expect(it.send("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } })).toBeUndefined();
  expect(it.say("All tests pass.")).toEqual({ systemMessage: expect.stringContaining("Onus is off") });
});
