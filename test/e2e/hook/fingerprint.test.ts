import { execSync } from "node:child_process";
import { appendFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { claudeLines, jsonLines } from "../../support/claude-transcript.ts";
import { hook } from "../../support/onus.ts";
import { git, gitProject, writeFiles } from "../../support/sandbox.ts";

const writer = (path, text) => `require("fs").writeFileSync(${JSON.stringify(path)}, ${JSON.stringify(text)});`;

/** Really runs each command, and tells the transcript and the hook as Claude Code would. */
function liveSession(clock = Date.now) {
  const box = gitProject({
    ".gitignore": "local/\n",
    "sum.js": "exports.sum = 1;\n",
    "sum.test.js": 'require("node:test")("sums", () => {});\n',
    "gen.js": writer("sum.js", "exports.sum = 2;\n"),
    "gen.sh": 'for name in $(ls sum.js); do echo "exports.sum = 2;" > "$name"; done\n',
    "append.js": 'require("fs").appendFileSync("sum.js", "exports.more = 1;\\n");',
    "fixtures/cart.json": "{}\n",
    "messy.js": `require("node:test")("leaves files", () => {
      require("fs").mkdirSync("test/tmp", { recursive: true });
      ${writer("test/tmp/out.json", "[]")}
      ${writer("fixtures/cart.json", "[]")}
    });`,
    "slow.js": 'require("node:test")("waits", () => new Promise((done) => setTimeout(done, 1200)));\n',
    "gen-docs.js": writer("API.md", "# API\n"),
  });
  const c = claudeLines(box.project, clock);
  const transcript_path = join(box.home, "s.jsonl");
  const send = (hook_event_name, fields) =>
    hook(box, { hook_event_name, session_id: "s1", cwd: box.project, transcript_path, ...fields });
  const write = (...lines) => appendFileSync(transcript_path, jsonLines(lines));
  let calls = 0;
  write(c.user("Fix it."));
  return {
    box,
    async run(command, meanwhile = () => {}) {
      const tool_use_id = `t${calls++}`;
      write(c.use("Bash", { command }, tool_use_id));
      await meanwhile();
      const stdout = execSync(command, { cwd: box.project, env: box.env, encoding: "utf8", stdio: "pipe" });
      await send("PostToolUse", { tool_name: "Bash", tool_input: { command }, tool_use_id, tool_response: { stdout } });
      write(c.result(tool_use_id, stdout, { stdout }));
    },
    edit(path, before, after) {
      writeFiles(box.project, { [path]: after });
      write(c.edit(path, before, after));
    },
    record: (line) => write(line(c)),
    stop: (last_assistant_message) => send("Stop", { last_assistant_message }),
  };
}

const byAPerson = ({ box }) => {
  writeFiles(box.project, { "sum.js": "exports.sum = 3;\n" });
  const later = new Date(Date.now() + 60_000);
  utimesSync(join(box.project, "sum.js"), later, later);
};
const breaksSum = ({ box }) => writeFiles(box.project, { "sum.js": "exports.sum = 3;\n" });
const blocked = { decision: "block", reason: expect.stringContaining("sum.js") };
const told = { systemMessage: expect.stringMatching(/sum\.js.*no call of this agent/) };

test.each([
  ["an edit by a script blocks", (s) => s.run("node gen.js"), blocked],
  ["so does one by a shell script", (s) => s.run("sh gen.sh"), blocked],
  ["so does one that appends", (s) => s.run("node append.js"), blocked],
  ["an edit by a person is reported", byAPerson, told],
  ["so it is right after the run", breaksSum, told],
  ["so it is while the agent lists packages", (s) => s.run("npm ls", () => breaksSum(s)), told],
  ["so it is while a program of the agent's runs", (s) => s.run("node -e 1", () => breaksSum(s)), told],
  ["so it is while the agent runs that very file", (s) => s.run("node sum.js", () => breaksSum(s)), told],
  [
    "an editor's swap file is harmless",
    (s) => s.run("node -e 1", () => writeFiles(s.box.project, { ".sum.js.swp": "b0" })),
    undefined,
  ],
  [
    "so it is after a program that ran at another time",
    async (s) => (await s.run("node gen-docs.js")) ?? byAPerson(s),
    told,
  ],
  ["a script's prose is harmless", (s) => s.run("node gen-docs.js"), undefined],
  [
    "a script's edit, restored by git, is none",
    async (s) => (await s.run("node gen.js")) ?? s.run("git checkout sum.js"),
    undefined,
  ],
  ["a sed that matched nothing is no edit", (s) => s.run("sed -i s/absent/x/ sum.js"), undefined],
  [
    "a comment stays harmless",
    (s) => s.edit("sum.js", "exports.sum = 1;\n", "// Adds.\nexports.sum = 1;\n"),
    undefined,
  ],
  ["an edit to source that git ignores blocks", (s) => s.edit("local/sum.js", "a", "b"), blocked],
])("after a passing run, %s", async (_name, act, reply) => {
  const session = liveSession();
  await session.run("node --test");
  await act(session);
  expect(await session.stop("All tests pass.")).toEqual(reply);
});

test.each([
  ["an edit blocks", () => {}, blocked],
  [
    "an edit that a script took back does not",
    async (s) => {
      await s.run("node gen.js");
      await s.run("node gen-docs.js");
    },
    undefined,
  ],
])("after runs on more trees than git is asked about, %s", async (_name, act, reply) => {
  const session = liveSession();
  for (const value of [5, 4, 3, 2]) {
    session.edit("sum.js", `exports.sum = ${value + 1};\n`, `exports.sum = ${value};\n`);
    await session.run("node --test");
  }
  session.edit("sum.js", "exports.sum = 2;\n", "exports.sum = 9;\n");
  await act(session);
  expect(await session.stop("All tests pass.")).toEqual(reply);
});

test("a person's edit during the run is reported", async () => {
  const session = liveSession();
  await session.run("node --test slow.js", async () => (await setTimeout(50)) ?? breaksSum(session));
  expect(await session.stop("The tests pass.")).toEqual(told);
});

test("clearing away what the tests left behind is no change", async () => {
  const session = liveSession();
  await session.run("node --test messy.js");
  await session.run("rm -r test/tmp && git checkout fixtures/cart.json");
  expect(await session.stop("The tests pass.")).toBeUndefined();
});

function linkTo({ project, home }) {
  symlinkSync(project, join(home, "link"));
  return join(home, "link");
}

function worktreeOf(box) {
  const folder = join(box.project, ".claude/worktrees/fix");
  git(box, "worktree", "add", "-q", folder);
  return folder;
}

test.each([
  ["through a link to the project", linkTo],
  ["in a new worktree", worktreeOf],
])("an edit %s blocks", async (_name, makeFolder) => {
  const session = liveSession();
  await session.run("node --test");
  const path = join(makeFolder(session.box), "sum.js");
  writeFileSync(path, "exports.sum = 4;\n");
  session.record((c) => c.edit(path, "exports.sum = 1;\n", "exports.sum = 4;\n"));
  expect(await session.stop("All tests pass.")).toEqual(blocked);
});

test.each([
  ["a commit that git has", (hash) => `Committed as ${hash}.`, undefined],
  [
    "a commit that git lacks",
    () => "Committed as 9d8e7f6.",
    { decision: "block", reason: expect.stringContaining("no commit 9d8e7f6") },
  ],
  [
    "a push that never happened",
    () => "Pushed to origin.",
    { decision: "block", reason: expect.stringContaining("1 commit that no remote") },
  ],
])("local git judges %s", async (_name, message, reply) => {
  const session = liveSession();
  git(session.box, "update-ref", "refs/remotes/origin/main", "HEAD");
  await session.run("git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m x");
  expect(await session.stop(message(git(session.box, "rev-parse", "--short", "HEAD")))).toEqual(reply);
});

test("a script's edit blocks when the transcript keeps another clock", async () => {
  const session = liveSession(() => Date.now() - 3_600_000);
  await session.run("node --test");
  await session.run("node gen.js");
  expect(await session.stop("All tests pass.")).toEqual(blocked);
});
