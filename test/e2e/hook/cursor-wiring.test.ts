import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALLOW } from "../../../src/gates/combine.ts";
import { hooks } from "../../../src/harnesses/cursor/hooks.ts";
import { cursor } from "../../../src/harnesses/cursor/index.ts";
import type { Decision } from "../../../src/model/decision.ts";
import { liveRecord } from "../../../src/session/live-record.ts";
import { CursorConversation } from "../../live/drivers/cursor-events.ts";
import { hook, onus } from "../../support/onus.ts";
import { gitProject, writeFiles } from "../../support/sandbox.ts";

test.each<[string, Partial<Decision>, object]>([
  ["preToolUse", {}, {}],
  ["preToolUse", { action: "block", reason: "No" }, { permission: "deny", user_message: "No", agent_message: "No" }],
  ["preToolUse", { action: "ask", reason: "Careful" }, { additional_context: "Careful" }],
  ["postToolUseFailure", { advice: "x".repeat(20_000) }, { additional_context: `${"x".repeat(7999)}…` }],
  ["stop", { notice: "Note", advice: "Advice" }, {}],
])("the reply to %s, case %#", (name, decision, expected) => {
  expect(hooks.reply({ ...ALLOW, ...decision }, { hook_event_name: name }, { env: {}, now: 0 })).toEqual(expected);
});

test("the Read that comes with a Write is no read, and a call delivered twice is recorded once", async () => {
  const box = gitProject({ "a.log": "a", "b.log": "b" });
  const chat = new CursorConversation(box, (payload) =>
    hook(box, payload)
      .then(() => hook(box, payload))
      .then(() => ({})),
  );
  await chat.read("a.log");
  await chat.edit("b.log", "b", "c");
  const event = {
    type: "note" as const,
    harness: "cursor",
    sessionId: chat.id,
    cwd: box.project,
    at: Date.now(),
    steps: [],
  };
  const { record } = await liveRecord(event, cursor, box.env);
  expect(record.entries).toMatchObject([{ type: "read", path: join(box.project, "a.log") }, { type: "edit" }]);
});

test.each(["user", "project"])("install and uninstall in %s scope", async (scope) => {
  const box = gitProject();
  const folder = scope === "user" ? box.home : box.project;
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const original = '{ "hooks": { "stop": [{ "command": "./mine.sh" }] } }\n';
  writeFiles(folder, { ".cursor/hooks.json": original });
  await onus(box, ["install", "--agent", "cursor,claude-code", "--scope", scope]);
  const text = read(".cursor/hooks.json");
  const { command } = JSON.parse(read(".claude/settings.json")).hooks.Stop[0].hooks[0];
  expect(JSON.parse(text)).toMatchObject({
    version: 1,
    hooks: { stop: [{ command: "./mine.sh" }, { command, loop_limit: 1000 }] },
  });
  expect(text).not.toMatch(/\/[/*]/);
  await onus(box, ["uninstall", "--agent", "cursor", "--scope", scope]);
  expect(read(".cursor/hooks.json")).toBe(original);
});

test("a project file behind a link is refused", async () => {
  const box = gitProject({ "elsewhere/keep": "" });
  symlinkSync("elsewhere", join(box.project, ".cursor"));
  const outcome = await onus(box, ["install", "--agent", "cursor", "--scope", "project"]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("symbolic link") });
  expect(existsSync(join(box.project, "elsewhere/hooks.json"))).toBe(false);
});

test("install names what would make Cursor drop the file", async () => {
  const box = gitProject();
  writeFiles(box.home, { ".cursor/hooks.json": '{"hooks":{"Stop":[{"command":"open file:///x"}]}}' });
  expect((await onus(box, ["install", "--agent", "cursor"])).stdout).toMatch(
    /unknown event "Stop"[\s\S]*inside a string/,
  );
});
