import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { gitProject, writeFiles } from "../../support/sandbox.ts";
import { throughInstalledHook } from "../install/installed-hook.ts";

/** A turn that has begun, through the installed commands. `startsNode` says whether a payload got past the launcher. */
async function turn(settings?: object, shell = "/bin/sh") {
  const box = gitProject({ "sum.js": "", ...(settings && { ".onus.json": JSON.stringify(settings) }) });
  await onus(box, ["install", "--agent", "claude-code"]);
  const hooks = ".claude/settings.json";
  writeFiles(box.home, { [hooks]: readFileSync(join(box.home, hooks), "utf8").replaceAll("/bin/sh", shell) });
  const deliver = throughInstalledHook(box);
  const common = { session_id: "s1", transcript_path: join(box.home, "s.jsonl"), cwd: box.project };
  const send = (payload) => deliver({ ...common, ...payload });
  const mark = join(box.home, ".local/state/onus/fired");
  await send({ hook_event_name: "UserPromptSubmit", prompt: "Go on." });
  return {
    box,
    send,
    async startsNode(payload) {
      rmSync(mark, { recursive: true, force: true });
      await send(payload);
      return existsSync(mark);
    },
  };
}

const call = (hook_event_name, tool_name, tool_input, more = {}) => ({
  hook_event_name,
  tool_name,
  tool_input,
  ...more,
});
const before = (command) => call("PreToolUse", "Bash", { command });
const after = (command, stdout = "git push") => call("PostToolUse", "Bash", { command }, { tool_response: { stdout } });
const write = (file_path, content = "items.push(1)") => call("PreToolUse", "Write", { file_path, content });
const read = (file_path) =>
  call("PostToolUse", "Read", { file_path }, { tool_response: { file: "é".repeat(200_000) } });

async function reaching({ startsNode }, payloads) {
  const reached = [];
  for (const payload of payloads) if (await startsNode(payload)) reached.push(payload);
  return reached.map(({ hook_event_name, tool_input }) => `${hook_event_name} ${JSON.stringify(tool_input)}`);
}

test.each(["/bin/sh", "/bin/bash --posix"])("what cannot matter starts no Node, under %s", async (shell) => {
  const idle = [
    before("npm test"),
    before('echo "é" > notes.md'),
    after("ls src/*.js 2>&1 | wc -l"),
    after(`cd src && grep -rn "a\\|b" . --include='*.ts' 2>/dev/null | head -20; git status`),
    write("/app/sum.js", "x".repeat(200_000)),
    read("/app/sum.js"),
  ];
  expect(await reaching(await turn(undefined, shell), idle)).toEqual([]);
});

test("all else does", async () => {
  const needed = [
    before("git -C . push"),
    before("gh pr edit 7 -F body.md"),
    before("gh pr -R o/r edit 7 -F body.md"),
    before("glab mr update 7 -d x"),
    before(`echo ${"x".repeat(9000)} && git push`),
    before("echo {} > Test-Results.json"),
    after("npm test"),
    after("ls\nnode gen.js"),
    after("ls | xargs rm"),
    after('ls "$(node gen.js)"'),
    after("cat a.js > b.js"),
    after("ls 2>/dev/null > b.js"),
    after('echo "a"; node gen.js'),
    after("ls C:\\\\; node gen.js"),
    after("cat logs/*"),
    after("tail run.log"),
    after("find . -exec rm {} +"),
    write("/app/test-results.json"),
    read("/app/pytest.xml"),
    read("/tmp/out"),
    call("PostToolUse", "Edit", { file_path: "/app/sum.js" }),
    call("PostToolUse", "mcp__box__run", { command: "ls" }),
    { ...after("ls"), session_id: "s2" },
    { ...after("ls"), cwd: "/srv/other" },
  ];
  expect(await reaching(await turn(), needed)).toHaveLength(needed.length);
});

test.each([
  ["a rule of the project's", { writes: { rules: [{ to: "docs/*.md", requiresReadOf: ["a"] }] } }, write("/app/b.md")],
  ["a rule with alternatives", { writes: { rules: [{ to: "{a,b}", requiresReadOf: ["zz"] }] } }, write("/app/b")],
  ["asking about large writes", { writes: { askOnLargeWrite: true } }, read("/app/sum.js")],
  ["a check at the push", { checks: [{ run: "true", at: "push" }] }, before("npm run ship")],
])("%s lets more through", async (_name, settings, payload) => {
  expect(await (await turn(settings)).startsNode(payload)).toBe(true);
});

test("a rule that is saved in mid-turn holds at once, on a payload that reaches Node whole", async () => {
  const { box, send } = await turn();
  writeFiles(box.project, {
    ".onus.json": '{ "writes": { "rules": [{ "to": "notes.md", "requiresReadOf": ["sum.js"] }] } }',
  });
  const reply = await send(write(join(box.project, "notes.md"), "é\n".repeat(100_000)));
  expect(reply).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
});

test("of the edits since a run, the first to change source is journalled, and outdates it with no transcript", async () => {
  const { box, send, startsNode } = await turn();
  const edit = (name, old_string, new_string) => {
    const filePath = join(box.project, name);
    writeFiles(box.project, { [name]: new_string });
    return startsNode(
      call("PostToolUse", "Edit", { file_path: filePath, old_string, new_string }, { tool_response: {} }),
    );
  };
  expect([await edit("sum.js", "", "a()"), await edit("sum.js", "a()", "b()")]).toEqual([true, false]);
  await send(after("node --test", "# pass 1\n# fail 0"));
  expect([
    await edit("README.md", "a", "b"),
    await edit("sum.js", "b()", "b() // Adds."),
    await edit("sum.js", "b()", "c()"),
    await edit("sum.js", "c()", "d()"),
  ]).toEqual([true, true, true, false]);
  const reply = await send({ hook_event_name: "Stop", last_assistant_message: "The tests pass." });
  expect(reply).toMatchObject({ decision: "block", reason: expect.stringContaining("sum.js") });
});

test.each(["", "case ("])("a sieve that was damaged to %j lets everything through", async (text) => {
  const { box, startsNode } = await turn();
  writeFiles(box.home, { ".local/state/onus/sieves/s1": text });
  expect([await startsNode(after("ls")), await startsNode(after("ls"))]).toEqual([true, false]);
});

test("the first step after a stop reaches Node, which learns that the turn goes on", async () => {
  const { send, startsNode } = await turn();
  await send({ hook_event_name: "Stop", last_assistant_message: "Which one?" });
  expect([await startsNode(before("ls")), await startsNode(after("ls"))]).toEqual([true, false]);
});
