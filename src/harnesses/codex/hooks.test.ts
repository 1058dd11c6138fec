import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CWD, PATCH } from "../../../test/support/codex-records.ts";
import { fixture } from "../../../test/support/fixture.ts";
import type { Decision } from "../../model/decision.ts";
import type { JsonObject } from "../../util/json.ts";
import { HARNESSES } from "../registry.ts";
import { hooks } from "./hooks.ts";
import { installer } from "./install.ts";

const SUBAGENT = fixture("codex/0.177-subagent");
const [PARENT = "", CHILD = ""] = readdirSync(SUBAGENT).sort();
const PARENT_ID = PARENT.slice(-42, -6);
const CALL = { env: {}, now: 1000 };
const START = { hook_event_name: "SessionStart", session_id: "s", cwd: CWD, model: "m", source: "startup" };
const eventOf = (name: string, fields: object) =>
  hooks.toEvent({ hook_event_name: name, session_id: "s", turn_id: "t", cwd: CWD, tool_use_id: "id", ...fields }, CALL);

test.each<[string, JsonObject, string]>([
  ["a stop", { hook_event_name: "Stop", turn_id: "t" }, "codex"],
  ["a session's start", { ...START, transcript_path: "/h/.codex/sessions/2026/01/05/rollout-1.jsonl" }, "codex"],
  ["the same on Windows", { ...START, transcript_path: "C:\\h\\rollout-1.jsonl" }, "codex"],
  ["the same with --ephemeral", { ...START, transcript_path: null }, "codex"],
  ["notify", { type: "agent-turn-complete" }, "codex"],
  ["Claude Code's start", { ...START, transcript_path: "/h/.claude/projects/p/1.jsonl" }, "claude-code"],
  [
    "the same in a project named like a rollout",
    { ...START, transcript_path: "/h/rollout-app/1.jsonl" },
    "claude-code",
  ],
  ["the same with no transcript", START, "claude-code"],
  ["Claude Code's stop", { hook_event_name: "Stop", transcript_path: null, permission_mode: "default" }, "claude-code"],
])("%s is told apart", (_, payload, id) => {
  expect(HARNESSES.find((harness) => harness.recognises(payload, CALL))?.id).toBe(id);
});

const specific = (hookEventName: string, fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });

test.each<[string, Partial<Decision>, object | undefined]>([
  ["Stop", {}, undefined],
  ["Stop", { advice: "A" }, undefined],
  ["Stop", { notice: "N" }, { systemMessage: "N" }],
  ["Stop", { action: "block", reason: "R", advice: "A" }, { decision: "block", reason: "R" }],
  [
    "SubagentStop",
    { action: "block", reason: "R", notice: "N" },
    { decision: "block", reason: "R", systemMessage: "N" },
  ],
  ["PreToolUse", {}, undefined],
  [
    "PreToolUse",
    { action: "block", reason: "R" },
    specific("PreToolUse", { permissionDecision: "deny", permissionDecisionReason: "R" }),
  ],
  ["PreToolUse", { action: "ask", reason: "R" }, specific("PreToolUse", { additionalContext: "R" })],
  ["PostToolUse", { advice: "A" }, specific("PostToolUse", { additionalContext: "A" })],
  ["SessionEnd", {}, undefined],
])("%s with %j is answered in fields that Codex accepts", (name, decision, reply) => {
  const whole: Decision = { action: "allow", reason: "", notice: "", advice: "", ...decision };
  expect(hooks.reply(whole, { hook_event_name: name }, CALL)).toEqual(reply);
});

test("a command is journalled with no status, since the payload has none", () => {
  const event = eventOf("PostToolUse", { tool_name: "Bash", tool_input: { command: "npm test" }, tool_response: "ok" });
  expect(event?.steps).toMatchObject([
    { id: "id", call: { kind: "shell", command: "npm test" } },
    { id: "id", result: { status: "unknown", output: "ok" } },
  ]);
});

test.each([
  ["called directly", {}, `${CWD}/src/sum.js`],
  ["from a heredoc that was already judged", { parent_tool_use_id: "p", workspace_cwd: CWD }, undefined],
  [
    "from a heredoc in another folder",
    { parent_tool_use_id: "p", workspace_cwd: CWD, cwd: `${CWD}/a` },
    `${CWD}/a/src/sum.js`,
  ],
])("a patch %s", (_, fields, path) => {
  const event = eventOf("PreToolUse", { tool_name: "apply_patch", tool_input: { command: PATCH }, ...fields });
  expect(event ?? {}).toMatchObject(path ? { cwd: CWD, call: { edits: [{ path }] } } : {});
  expect(event === undefined).toBe(path === undefined);
});

test("a patch in a heredoc is journalled under the id that the rollout gives it", () => {
  const fields = { tool_name: "apply_patch", tool_input: { command: PATCH }, parent_tool_use_id: "outer" };
  expect(eventOf("PostToolUse", fields)?.steps).toMatchObject([
    { id: "outer" },
    { id: "outer", result: { status: "ok" } },
  ]);
});

test("a subagent's tool call is judged against the main agent's rollout", () => {
  const fields = { session_id: PARENT_ID, agent_id: "a", transcript_path: join(SUBAGENT, CHILD), tool_name: "Bash" };
  expect(eventOf("PreToolUse", fields)).toMatchObject({ transcriptPath: join(SUBAGENT, PARENT), agent: { id: "a" } });
});

test.each([
  [{ hooks: {}, description: "Mine" }, false],
  [{ hooks: {}, version: 1 }, true],
])("install warns of a key that voids the file: %j", (settings, warns) => {
  const notes = installer.notes?.({ scope: "user", path: "hooks.json", settings });
  expect(notes?.some((note) => note.includes("ignores"))).toBe(warns);
});
