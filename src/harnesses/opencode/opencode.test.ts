import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audited, callerOf, capturedHooks } from "../../../test/support/captured-hooks.ts";
import { fixture } from "../../../test/support/fixture.ts";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { audit } from "../../app/library.ts";
import { ALLOW } from "../../gates/combine.ts";
import type { JsonObject } from "../../util/json.ts";
import { hooks } from "./hooks.ts";
import { messagesOf, replyIn } from "./messages.ts";
import { toCall, toResult } from "./tools.ts";

const CALL = { env: {}, now: 1000 };
const PATCH = "*** Begin Patch\n*** Update File: a.js\n@@\n-one\n+two\n*** End Patch";
const CHANGE = { kind: "edit", edits: [{ path: "/p/a.js", action: "update", before: "one", after: "two" }] };

describe.for(["v1", "v2"])("captured from %s", (version) => {
  const folder = fixture(`opencode/${version}`);
  const payloads = capturedHooks(`opencode/${version}`).map(({ payload }) => payload);
  const events = payloads.flatMap((payload) => hooks.toEvent(payload, CALL) ?? []);

  test("every payload is OpenCode's, and a subagent's belongs to its parent's session", () => {
    expect(new Set(payloads.map((payload) => callerOf(payload, {})))).toEqual(new Set(["opencode"]));
    expect(new Set(events.map(({ sessionId }) => sessionId)).size).toBe(1);
    expect(events.filter((event) => event.type === "prompt").map(({ human }) => human)).toEqual([true, false]);
    expect(events.filter(({ type }) => type === "stop")).toMatchObject([
      { agent: { type: "general" }, message: "All tests pass.", continued: false },
      { agent: undefined, message: "I mended the function. All tests pass." },
    ]);
  });

  test("the history shows how each call ended", () => {
    const steps = events.at(-1)?.histories?.[0]?.steps ?? [];
    const background = version === "v2" ? ["background", "ok", "ok"] : [];
    expect(steps.flatMap((step) => (step.type === "result" ? step.result.status : []))).toEqual([
      ...["ok", "ok", "failed", "timeout", "failed", "ok"],
      ...background,
      "ok",
    ]);
  });

  test("the audit joins the exports of a session and its subagent", async () => {
    expect(await audited(join(folder, "*.json"))).toMatchObject({
      sessions: 1,
      stops: 2,
      claims: { supported: 1, unsupported: 1, unknown: 0 },
      reasons: ["stale"],
    });
  });

  test("a subagent's export is judged without its parent's", async () => {
    const { project } = sandbox();
    // Ids fall as time goes on.
    cpSync(join(folder, readdirSync(folder).sort()[1] ?? ""), join(project, "child.json"));
    expect(await audited(project)).toMatchObject({ stops: 1, claims: { supported: 1 } });
  });
});

test.for<[string, JsonObject, object | undefined]>([
  ["apply_patch", { patchText: PATCH }, CHANGE],
  ["patch", { patchText: PATCH }, CHANGE],
  ["bash", { command: "npm test", workdir: "web" }, { kind: "shell", command: "npm test", cwd: "/p/web" }],
  ["execute", { code: "1" }, { kind: "tool", name: "execute", input: "1" }],
  ["todowrite", {}, undefined],
])("the call %s %j", ([name, input, call]) => {
  expect(toCall(name, input, "/p")).toEqual(call);
});

test.for<[JsonObject, object]>([
  [{ error: "Onus: push is denied" }, { status: "denied" }],
  [{ error: "The user rejected permission to use this specific tool call." }, { status: "denied" }],
  [{ error: { message: "The user declined this tool call" } }, { status: "denied" }],
  [{ error: "Tool execution aborted" }, { status: "interrupted" }],
  [{ error: "The bash tool was called with invalid arguments" }, { status: "unknown" }],
  [{ output: "<shell_metadata>\nUser aborted the command\n</shell_metadata>" }, { status: "interrupted" }],
  [{ output: "ok\n\n<onus>\n2 tests failed\n</onus>", metadata: { exit: 0 } }, { output: "ok" }],
  [
    { output: "...output truncated...\n\nend", metadata: { exit: 0, truncated: true, outputPath: "/o" } },
    { lost: "start", outputFile: "/o" },
  ],
  [{ output: "start\n\n...90 lines truncated...\n\nSee the file.", metadata: { truncated: true } }, { lost: "end" }],
  [
    { content: [{ text: "9\n\n[showing lines 9-9 of 9; full output saved to /o]" }], metadata: { truncated: true } },
    { lost: "start", outputFile: "/o" },
  ],
])("the end of a command, %j", ([state, result]) => {
  const status = "error" in state ? "error" : "completed";
  expect(toResult({ kind: "shell", command: "x", cwd: "/p" }, { status, ...state })).toMatchObject(result);
});

test.for<[string, JsonObject, string | undefined]>([
  ["finished", { finish: "stop" }, "Done."],
  ["interrupted", { finish: "stop", error: { name: "MessageAbortedError" } }, undefined],
  ["ended by a refused permission", { finish: "tool-calls" }, undefined],
  ["a compaction's summary", { finish: "stop", summary: true }, undefined],
  ["still being written", {}, undefined],
])("a message that is %s", ([, info, reply]) => {
  const messages = messagesOf([{ info: { role: "assistant", ...info }, parts: [{ type: "text", text: "Done." }] }]);
  expect(messages.map(replyIn)).toEqual([reply]);
});

test("an audit of this machine says how to get at the sessions in the database", async () => {
  const { home, env } = sandbox();
  writeFiles(home, { ".local/share/opencode/opencode.db": "SQLite format 3\0" });
  const { files } = await audit([], { env });
  expect(files.droppedReasons).toMatchObject([{ reason: expect.stringContaining("opencode export") }]);
});

test("a question becomes a caution, and silence stays silent", () => {
  expect(hooks.reply({ ...ALLOW, action: "ask", reason: "Large." }, {}, CALL)).toEqual({ advice: "Large." });
  expect(hooks.reply(ALLOW, {}, CALL)).toBeUndefined();
});
