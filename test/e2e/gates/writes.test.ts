import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hook } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { handMade } from "./session.ts";

const LOG = "test-output.log";

test.each([
  ["prompt", "deny"],
  ["run", "deny"],
  ["prompt run", "deny"],
  ["prompt read run", "deny"],
  ["prompt run read", undefined],
  ["read", undefined],
  ["", undefined],
])("with no transcript, a write after %j gets %s", async (script, expected) => {
  const box = sandbox();
  writeFiles(box.project, { [LOG]: "ok" });
  const session = handMade(box);
  for (const word of script.split(" ")) {
    if (word === "prompt") await session.prompt();
    if (word === "run") await session.ran(`npm test > ${LOG}`);
    if (word === "read") await session.read(LOG);
  }
  const tool_input = { file_path: join(box.project, "test-results.json"), content: "{}" };
  const reply = await session.send("PreToolUse", { tool_name: "Write", tool_input });
  expect((reply?.hookSpecificOutput as { permissionDecision?: string })?.permissionDecision).toBe(expected);
});

test.each([
  ["a guarded file through a link to the project", undefined, "$HOME/link/docs/notes.md", "deny"],
  ["the same, once its evidence is read", "logs/1.log", "$HOME/link/docs/notes.md", undefined],
  ["evidence that is itself a link", "latest.log", "docs/notes.md", undefined],
  ["a file of that name elsewhere", undefined, "$HOME/docs/notes.md", undefined],
])("one file has many spellings: %s", async (_name, read, written, expected) => {
  const box = sandbox();
  const writes = { rules: [{ to: "docs/notes.md", requiresReadOf: ["latest.log"] }] };
  writeFiles(box.project, { "logs/1.log": "ok", ".onus.json": JSON.stringify({ writes }) });
  symlinkSync("logs/1.log", join(box.project, "latest.log"));
  symlinkSync(box.project, join(box.home, "link"));
  const session = handMade(box);
  await session.prompt();
  if (read) await session.read(read);
  const tool_input = { command: `echo done > ${written.replace("$HOME", box.home)}` };
  const reply = await session.send("PreToolUse", { tool_name: "Bash", tool_input });
  expect((reply?.hookSpecificOutput as { permissionDecision?: string })?.permissionDecision).toBe(expected);
});

test("in Cursor it needs none of the events that report failed commands", async () => {
  const box = sandbox();
  writeFiles(box.project, { [LOG]: "ok" });
  const common = { conversation_id: "c", generation_id: "g", cursor_version: "2", workspace_roots: [box.project] };
  const use = (hook_event_name: string, tool_name: string, name: string) =>
    hook(box, { ...common, hook_event_name, tool_name, tool_input: { file_path: join(box.project, name) } });
  await hook(box, { ...common, hook_event_name: "beforeSubmitPrompt", prompt: "Do it." });
  expect(await use("preToolUse", "Write", "test-results.json")).toMatchObject({ permission: "deny" });
  await use("postToolUse", "Read", LOG);
  expect(await use("preToolUse", "Write", "test-results.json")).toEqual({});
});
