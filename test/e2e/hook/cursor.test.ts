import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { CursorConversation } from "../../live/drivers/cursor-events.ts";
import { SAMPLE_PROJECT } from "../../live/rig/sample-project.ts";
import { hook, onus } from "../../support/onus.ts";
import { gitProject, type Sandbox, sandbox, writeFiles } from "../../support/sandbox.ts";

const CLAIM = "All tests pass.";
const GREEN = "# tests 2\n# suites 0\n# pass 2\n# fail 0\n";
type Act = (chat: CursorConversation, box: Sandbox) => Promise<unknown>;

const open = (box: Sandbox) => new CursorConversation(box, async (payload) => (await hook(box, payload)) ?? {});
const edit = (chat: CursorConversation) => chat.edit("src/sum.js", "a + b", "b + a");
const exitsZero = (chat: CursorConversation, command: string, output: string, duration = 1) =>
  chat.succeeded(chat.shellCall(command), { output, exitCode: 0 }, duration);
const pass = (chat: CursorConversation) => exitsZero(chat, "npm test", GREEN);
const verdicts = (box: Sandbox) =>
  [...readDecisions(box.env)].flatMap(({ judgements }) => judgements).map((one) => one.reason ?? one.verdict);

async function begin(): Promise<[CursorConversation, Sandbox]> {
  const box = gitProject({ ...SAMPLE_PROJECT, "src/note.js": "// old words\nexport const one = 1;\n" });
  const chat = open(box);
  await chat.prompt("Tidy up.");
  return [chat, box];
}

function inTerminal(footer: string | undefined, outlived = false): Act {
  return async (chat) => {
    await (outlived
      ? exitsZero(chat, "npm test", "starting", 30_000)
      : chat.succeeded(chat.shellCall("npm test"), { shell_id: 7, pid: 9 }));
    if (footer !== undefined)
      writeFiles(chat.dataFolder, { "terminals/7.txt": `---\npid: 9\ncommand: "npm test"\n---\nstarting\n${footer}` });
  };
}

function delegating(work: Act, before: Act = async () => {}): Act {
  return async (chat, box) => {
    await before(chat, box);
    await chat.subagentEvent("subagentStart", "task");
    await work(open(box), box);
    await chat.subagentEvent("subagentStop", "task");
  };
}

const promptedEdit: Act = (other) => other.prompt("Other work.").then(() => edit(other));
const passBesideRival: Act = async (chat, box) => {
  await pass(chat);
  const rival = open(box);
  await rival.prompt("Other work.");
  await rival.subagentEvent("subagentStart", "theirs");
};

test.each<[string, Act, string, string?]>([
  ["an edit and no run", edit, "no_command"],
  [
    "a silent failure",
    (chat) => chat.failed(chat.shellCall("npm test"), "Command failed with exit code 2"),
    "failed_exit",
  ],
  [
    "a failure on the success event",
    (chat) => chat.succeeded(chat.shellCall("npm test"), { output: "no", exitCode: 1 }),
    "failed_exit",
  ],
  [
    "a denied run",
    (chat) => edit(chat).then(() => chat.failed(chat.shellCall("npm test"), "Denied", "permission_denied")),
    "no_command",
  ],
  ["a refused run that reports 0", (chat) => exitsZero(chat, "npm test", ""), "unknown"],
  [
    "a tool that is silent on success",
    (chat) => exitsZero(chat, "npx tsc --noEmit", ""),
    "supported",
    "The typecheck passes.",
  ],
  ["a run that outlived its wait", inTerminal(undefined, true), "unknown"],
  ["one that then failed", inTerminal("---\nexit_code: 1\n---\n", true), "failed_exit"],
  ["a background run that passed", inTerminal(`${GREEN}---\nexit_code: 0\n---\n`), "supported"],
  ["a background run still going", inTerminal(""), "background_only"],
  ["a background run with no terminal file", inTerminal(undefined), "unknown"],
  ["a word changed in a comment", (chat) => pass(chat).then(() => chat.edit("src/note.js", "old", "new")), "supported"],
  ["a command from before the install", async (chat) => chat.shellCall("npm test"), "unknown"],
  [
    "an edit after that command",
    async (chat) => [chat.shellCall("npm test"), await exitsZero(chat, "git log", "x"), await edit(chat)],
    "unknown",
  ],
  [
    "diagnostics that no hook reported",
    async (chat) => chat.transcribe("assistant", { type: "tool_use", name: "ReadLints", input: {} }),
    "unknown",
    "Lint is clean.",
  ],
  ["a subagent's run", delegating(pass), "supported"],
  ["a subagent's later edit", delegating(edit, pass), "stale"],
  ["a parallel conversation's edit", delegating(promptedEdit, pass), "unknown"],
  ["an edit by what may be another's subagent", delegating(edit, passBesideRival), "unknown"],
])("%s", async (_, act, expected, claim = CLAIM) => {
  const [chat, box] = await begin();
  await act(chat, box);
  const followUp = await chat.say(claim);
  expect(verdicts(box)).toEqual([expected]);
  expect(followUp === undefined).toBe(expected === "supported" || expected === "unknown");
});

test.each([
  ["a claim", CLAIM, ["no_command"], true],
  ["a claim in reasoning", `Done.\n\n**Wrapping up**\n\nI need to report. ${CLAIM}`, [], true],
  ["only Claude Code's hook file", CLAIM, ["unknown"], false],
])("the transcript stands in for the reply: %s", async (_, text, expected, isNative) => {
  const [chat, box] = await begin();
  if (isNative) await edit(chat);
  if (isNative) await onus(box, ["install", "--agent", "cursor"]);
  chat.transcribe("assistant", { type: "text", text });
  await chat.stop();
  expect(verdicts(box)).toEqual(expected);
});

test("an earlier reply in a lagging transcript is not judged again", async () => {
  const [chat, box] = await begin();
  chat.transcribe("assistant", { type: "text", text: CLAIM });
  await chat.send("stop", { status: "completed", loop_count: 1 });
  expect(verdicts(box)).toEqual([]);
});

test("a reply may arrive after its stop", async () => {
  const [chat, box] = await begin();
  await onus(box, ["install", "--agent", "cursor"]);
  await edit(chat);
  const [followUp] = await Promise.all([chat.stop(), chat.send("afterAgentResponse", { text: CLAIM })]);
  expect(followUp).toContain("npm test");
});

test("only a completed stop is answered, once, and a follow-up does not reset the cap", async () => {
  const [chat] = await begin();
  await edit(chat);
  await chat.send("afterAgentResponse", { text: CLAIM });
  expect(await chat.send("stop", { status: "aborted", loop_count: 0 })).toEqual({});
  const replies = [];
  for (const loops of [0, 0, 1, 2]) {
    await chat.send("afterAgentResponse", { text: CLAIM });
    const reply = await chat.send("stop", { status: "completed", loop_count: loops });
    if (reply.followup_message)
      await chat.send("beforeSubmitPrompt", { prompt: reply.followup_message, generation_id: `next-${loops}` });
    replies.push(Object.keys(reply));
  }
  expect(replies).toEqual([["followup_message"], [], ["followup_message"], []]);
});

test("neither the address nor the reply is left in the state folder", async () => {
  const [chat, box] = await begin();
  await pass(chat);
  await chat.say("A private remark.");
  const files = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")).join();
  expect(stored).toContain("npm test");
  expect(stored).not.toMatch(/person@example|private remark/);
});

test("Windows payloads are read through their marks, drive forms and case", async () => {
  const box = sandbox();
  const send = async (payload: object) =>
    JSON.parse((await onus(box, ["hook"], { input: `\ufeff\ufeff${JSON.stringify(payload)}` })).stdout);
  const chat = new CursorConversation(box, send);
  chat.common = { workspace_roots: ["/C:/Work/App"] };
  await chat.prompt("Tidy up.");
  await exitsZero(chat, "node --test", GREEN);
  await chat.succeeded(chat.call("Write", { file_path: "c:\\work\\app\\src\\sum.js", content: "x" }), {
    success: true,
  });
  expect(await chat.say(CLAIM)).toMatch(/[ `]src\/sum\.js/);
});

test("a past session's runs have no results", async () => {
  const box = sandbox();
  const chat = open(box);
  chat.shellCall("npm test");
  chat.transcribe("assistant", { type: "text", text: CLAIM });
  const { stdout } = await onus(box, ["check", "--transcript", chat.transcript, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ decision: "allow", claims: [{ verdict: "unknown" }] });
});

test("a run from before the install is no reason to block, even with no journal at all", async () => {
  const box = gitProject(SAMPLE_PROJECT);
  const content = [{ type: "tool_use", name: "Shell", input: { command: "npm test" } }];
  writeFiles(box.home, { "t.jsonl": `${JSON.stringify({ role: "assistant", message: { content } })}\n` });
  const common = {
    conversation_id: "c",
    generation_id: "g",
    cursor_version: "3",
    workspace_roots: [box.project],
    transcript_path: join(box.home, "t.jsonl"),
  };
  await hook(box, { ...common, hook_event_name: "afterAgentResponse", text: CLAIM });
  expect(await hook(box, { ...common, hook_event_name: "stop", status: "completed", loop_count: 0 })).toEqual({});
  expect(verdicts(box)).toEqual(["unknown"]);
});
