import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecords } from "../../../src/host/files/files.ts";
import { CLAIM, unbackedSession } from "../../support/claude-session.ts";
import { jsonLines } from "../../support/claude-transcript.ts";
import { fixture } from "../../support/fixture.ts";
import { hook, onus } from "../../support/onus.ts";
import { gitProject, writeFiles } from "../../support/sandbox.ts";

const TIME = "2026-01-01T00:00:00.000Z";
const start = (transcript_path: string, source: string) => ({
  hook_event_name: "SessionStart",
  session_id: "s",
  timestamp: TIME,
  transcript_path,
  source,
});
const IN_VSCODE = "C:\\Users\\dev\\Code\\User\\workspaceStorage\\1\\GitHub.copilot-chat\\transcripts\\s.jsonl";
const captured = (agent: string) => readRecords(fixture(`borrowers/${agent}.jsonl`));

test.for<[string, object[], Record<string, string>]>([
  ["droid", captured("droid"), {}],
  ["droid", [{ hook_event_name: "Stop", session_id: "s", last_assistant_message: CLAIM }], { DROID_PROJECT_DIR: "/p" }],
  ["qwen-code", [start("/home/dev/.qwen/projects/p/chats/s.jsonl", "startup"), ...captured("qwen-code")], {}],
  ["qwen-code", [start("/data/s.jsonl", "startup")], { QWEN_PROJECT_DIR: "/p" }],
  ["vscode", [start(IN_VSCODE, "new"), { ...start(IN_VSCODE, ""), hook_event_name: "Stop" }, start("/s", "new")], {}],
])("%s is let through, counts as no harness, and is named by doctor (%#)", async ([agent, payloads, env]) => {
  const box = gitProject();
  for (const payload of payloads) expect(await hook(box, { ...payload, cwd: box.project }, { env })).toBeUndefined();
  expect(readdirSync(join(box.state, "fired"))).toEqual([agent]);
  expect(readdirSync(box.state)).not.toContain("sessions");
  expect((await onus(box, ["doctor"])).stdout).toMatch(/Not covered.*, which last ran them \d{4}/s);
});

test("an unknown agent in Claude Code's shape is not blocked for runs that the matchers kept from us", async () => {
  const { box, event, stop } = unbackedSession();
  writeFiles(box.home, { "session.jsonl": jsonLines([{ type: "session_start", id: "s1" }]) });
  const edit = { file_path: join(box.project, "sum.js"), old_str: "0", new_str: "1" };
  await hook(box, event("UserPromptSubmit", { prompt: "Fix it." }));
  await hook(box, event("PostToolUse", { tool_name: "Edit", tool_input: edit, tool_response: "Done" }));
  expect(await hook(box, stop())).toEqual({ systemMessage: expect.stringContaining("not one of Claude Code's") });
});

test("nor for a run that it made with a tool of its own", async () => {
  const { box, event, stop } = unbackedSession();
  await hook(
    box,
    event("PostToolUse", { tool_name: "Execute", tool_input: { command: "npm test" }, tool_response: "" }),
  );
  expect(await hook(box, stop())).toBeUndefined();
});

test.for([
  ["Qwen Code", [{ type: "user", sessionId: "s", message: { role: "user", parts: [{ text: "Go." }] } }]],
  [
    "VS Code",
    [
      { type: "session.start", data: { sessionId: "s", vscodeVersion: "1.110.0" } },
      { type: "assistant.message", data: { content: CLAIM } },
    ],
  ],
] as const)("the audit takes a transcript of %s for no harness's", async ([, records]) => {
  const box = gitProject({ "s.jsonl": jsonLines([...records]) });
  const { files } = JSON.parse((await onus(box, ["audit", "s.jsonl", "--json"])).stdout);
  expect(files).toMatchObject({ processed: 0, droppedReasons: [{ reason: "not a transcript in a known format" }] });
});

test("where Copilot writes no transcript, Onus says that it is off", async () => {
  const box = gitProject();
  const reply = await hook(box, { sessionId: "s", timestamp: 1, cwd: box.project }, { event: "agentStop" });
  expect(reply).toEqual({ type: "progress", message: expect.stringMatching(/no transcript.*Onus is off/) });
});
