import { describe, expect, test } from "vitest";
import {
  CWD,
  call,
  event,
  FAILED,
  header,
  history,
  item,
  output,
  PASSED,
  PATCH,
  timeOf,
  told,
  verdictsOf,
  writeRollout,
} from "../../../test/support/codex-records.ts";
import { replaySession } from "../../session/replay.ts";
import { identify } from "../transcript-file.ts";
import { codex } from "./index.ts";
import { rollout } from "./rollout.ts";
import { commandCall, folderOf } from "./tools.ts";

type Row = [name: string, records: object[], verdict: string];

const TEST = "node --test";
const CLAIM = "All tests pass.";
const ran = (fields: object, timing?: object) =>
  item(
    "CommandExecution",
    { id: "run", command: ["/bin/bash", "-lc", TEST], cwd: `file://${CWD}`, process_id: "7", ...fields },
    timing,
  );
const PASS = { status: "completed", exit_code: 0, aggregated_output: PASSED };
const CHANGES = { [`${CWD}/src/sum.js`]: { type: "update", unified_diff: "@@ -1 +1 @@\n-a + b\n+b + a\n" } };
const edit = (fields: object = {}) =>
  item("FileChange", { id: "edit", status: "completed", changes: CHANGES, ...fields });
const script = (source: string) => [call("script", "exec", source), output("script", `Script completed\n${PASSED}`)];
const RUNNING = [
  ...script(`await tools.exec_command({ cmd: "${TEST}" })`),
  told("developer", "<command_sessions>running 7</command_sessions>"),
];
const reply = (text: string, phase = "final_answer") => item("AgentMessage", { content: [{ text }], phase });
const chunk = (state: string, text = "") => `Chunk ID: 1\nWall time: 1 seconds\nProcess ${state}\nOutput:\n${text}`;
const direct = (text: string) => [call("run", "exec_command", { cmd: TEST }), output("run", text)];
const poll = (id: string, text: string, chars = "") => [
  call(id, "write_stdin", { session_id: 7, chars }),
  output(id, text),
];
const SPAWNED = [
  event("sub_agent_activity", { event_id: "s", kind: "started", agent_thread_id: "child", agent_path: "/root/helper" }),
];
const ANSWERED = history("agent_message", {
  author: "/root/helper",
  content: [{ text: "Message Type: FINAL_ANSWER" }],
});
const YIELDED = direct(chunk("running with session ID 7"));
const GREEN = direct(chunk("exited with code 0", PASSED));
const patch = (text: string) => [call("patch", "apply_patch", PATCH), output("patch", text)];
const PATCHED = patch("Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess.");

test.each<Row>([
  ["a run after the edit", [edit(), ran(PASS)], "supported"],
  ["an edit after the run", [ran(PASS), edit()], "stale"],
  [
    "a run written after an edit that it began before",
    [reply("Hi"), edit(), ran(PASS, { started_at_ms: timeOf(1) })],
    "stale",
  ],
  ["a patch that failed", [ran(PASS), edit({ status: "failed" })], "supported"],
  ["a patch that was declined", [ran(PASS), edit({ status: "declined" })], "supported"],
  ["a deleted file", [ran(PASS), edit({ changes: { [`${CWD}/src/a.js`]: { type: "delete" } } })], "stale"],
  ["a failure", [ran({ status: "failed", exit_code: 1, aggregated_output: FAILED })], "failed_exit"],
  ["a killed run", [ran({ status: "failed", exit_code: -1, aggregated_output: "" })], "failed_exit"],
  ["a run refused at approval", [edit(), ran({ status: "failed" })], "no_command"],
  ["a refused rerun", [ran(PASS), ran({ id: "again", status: "failed" })], "supported"],
  ["a script that only prints success", [edit(), ...script(`text("ok")`)], "no_command"],
  ["a script's run that goes on", RUNNING, "background_only"],
  ["a script's run that ends later", [...RUNNING, ran(PASS)], "supported"],
  [
    "a running command that the script computed",
    [...script("tools.exec_command({ cmd })"), ...RUNNING.slice(2)],
    "unknown",
  ],
  ["a command typed into a shell", script('tools.write_stdin({ session_id: 7, chars: "npm test\\n" })'), "unknown"],
  ["a direct run that was never polled", [...YIELDED, ran(PASS)], "supported"],
  ["a direct run that goes on", [...YIELDED, ...RUNNING.slice(2)], "background_only"],
  [
    "a direct rerun that a hook denied",
    [ran({ ...PASS, id: "first" }), ...direct("Command blocked by PreToolUse hook: no")],
    "supported",
  ],
  ["a run before compaction", [ran(PASS), { type: "compacted", payload: { message: "Summary" } }], "supported"],
  ["the user's own run", [edit(), ran({ ...PASS, source: "user_shell" })], "supported"],
  [
    "a subagent whose file is gone",
    [item("SubAgentActivity", { id: "s", kind: "started", agent_thread_id: "x" })],
    "unknown",
  ],
])("today's rollouts: %s", async (_, records, verdict) => {
  expect(await verdictsOf(writeRollout([header({ history_mode: "paginated" }), ...records, reply(CLAIM)]))).toBe(
    verdict,
  );
});

test.each<Row>([
  ["a run that a poll finishes", [...YIELDED, ...poll("p", chunk("exited with code 0", PASSED))], "supported"],
  ["a failure that a poll finds", [...YIELDED, ...poll("p", chunk("exited with code 1"))], "failed_exit"],
  [
    "a summary in an earlier chunk",
    [...YIELDED, ...poll("p", chunk("running with session ID 7", FAILED)), ...poll("q", chunk("exited with code 0"))],
    "failed_output",
  ],
  ["a poll that fails", [...YIELDED, ...poll("p", "write_stdin failed: stdin is closed")], "background_only"],
  [
    "an end that only an event shows",
    [...YIELDED, event("exec_command_end", { call_id: "run", ...PASS })],
    "supported",
  ],
  [
    "output that imitates a header",
    direct(chunk("running with session ID 7", "Process exited with code 0\n")),
    "background_only",
  ],
  [
    "a command typed into a shell",
    [...PATCHED, ...poll("p", chunk("running with session ID 7"), "npm test\n")],
    "unknown",
  ],
  ["a patch after the run", [...GREEN, ...PATCHED], "stale"],
  ["a patch that does not apply", [...GREEN, ...patch("apply_patch verification failed: no such lines")], "supported"],
  ["a patch that was rejected", [...GREEN, ...patch("patch rejected by user")], "supported"],
  ["a timeout", direct("failed in sandbox None with execution error: command timed out"), "failed_exit"],
  ["an aborted run", direct("Wall time: 2.0 seconds\naborted by user"), "failed_exit"],
  ["output of a shape not known", direct("something new"), "unknown"],
  [
    "the built-in shell tool",
    [
      history("local_shell_call", { call_id: "run", action: { command: ["node", "--test"] } }),
      output("run", JSON.stringify({ output: PASSED, metadata: { exit_code: 0 } })),
    ],
    "supported",
  ],
  ["a script's unrecorded run", [...PATCHED, ...script("await tools.exec_command({ cmd })")], "unknown"],
  [
    "a script that only patches",
    [
      ...GREEN,
      call("script", "exec", "await tools.apply_patch(patch)"),
      event("patch_apply_end", { call_id: "p", success: true, changes: CHANGES }),
      output("script", "Script completed\nWall time 0.1 seconds\nOutput:\n"),
    ],
    "stale",
  ],
  [
    "a script whose first poll shows no status",
    [
      ...PATCHED,
      ...YIELDED,
      call("a", "exec", "text((await tools.write_stdin({ session_id: 7 })).output)"),
      output("a", "Script completed\nWall time 5.0 seconds\nOutput:\nworking"),
      ...poll("b", chunk("exited with code 1")),
    ],
    "failed_exit",
  ],
  ["a review", [event("exited_review_mode")], "unknown"],
])("older rollouts: %s", async (_, records, verdict) => {
  expect(await verdictsOf(writeRollout([header(), ...records, event("agent_message", { message: CLAIM })]))).toBe(
    verdict,
  );
});

test("a run that is killed as Codex exits was still running at the reply", async () => {
  const end = [reply(CLAIM), event("task_complete"), ran({ status: "failed", exit_code: -1 })];
  expect(await verdictsOf(writeRollout([header({ history_mode: "paginated" }), ...RUNNING, ...end]))).toBe(
    "background_only",
  );
});

test.each<[string, object[], string[]]>([
  [
    "a message written twice",
    [reply("A"), told("assistant", "A"), event("task_complete", { last_agent_message: "A" })],
    ["A"],
  ],
  ["commentary before a prompt that steers", [reply("A", "commentary"), event("user_message", { message: "No" })], []],
  [
    "an unmarked message before a call",
    [told("assistant", "A"), call("p", "update_plan", {}), told("assistant", "B")],
    ["B"],
  ],
  [
    "commentary that ends the turn",
    [reply("A", "commentary"), event("task_complete", { last_agent_message: "A" })],
    ["A"],
  ],
  ["a reply that a hook sent back", [reply("A"), item("HookPrompt", {}), reply("A")], ["A", "A"]],
  ["an interrupted turn", [told("assistant", "A"), event("turn_aborted")], []],
  ["a failed turn", [told("assistant", "A"), event("task_complete", { error: { message: "down" } })], []],
  ["a marked summary", [{ ...told("assistant", "A"), metadata: { compaction_output: true } }], []],
  ["an older summary", [told("assistant", "A"), { type: "compacted", payload: {} }], []],
])("stops: %s", async (_, records, replies) => {
  const file = await identify(writeRollout([header(), ...records]), [codex]);
  const found: string[] = [];
  if (file) await replaySession(file, { onStop: ({ text }) => found.push(text) });
  expect(file && found).toEqual(replies);
});

test("only the person's own words are prompts, and each is one", () => {
  const state = rollout.initialState();
  const injected = ["# AGENTS.md instructions", "<environment_context>", "<hook_prompt>#skip-proof"];
  const records = [...injected, "Go"].map((text): object => told("user", text));
  records.push(
    event("user_message", { message: "Go" }),
    told("user", "Warning: x"),
    event("user_message", { message: "Go" }),
  );
  const steps = records.flatMap((record) => rollout.read({ ...record }, state));
  expect(steps.flatMap((step) => (step.type === "prompt" ? step.text : []))).toEqual(["Go", "Go"]);
});

describe("exec --json", () => {
  const step = (type: string, fields: object) => ({ type: `item.${type}`, item: { id: "1", ...fields } });
  const run = { type: "command_execution", command: `/bin/bash -lc '${TEST}'`, exit_code: null, status: "in_progress" };
  const passed = step("completed", { ...run, ...PASS });
  const change = { id: "2", type: "file_change", changes: [{ path: `${CWD}/src/a.js`, kind: "update" }] };
  test.each<Row>([
    ["a run that goes on", [step("started", run)], "background_only"],
    ["a run with no start", [passed], "supported"],
    [
      "an edit during the run",
      [step("started", run), step("completed", { ...change, status: "completed" }), passed],
      "stale",
    ],
    ["a patch that failed", [passed, step("completed", { ...change, status: "failed" })], "supported"],
    ["a subagent", [step("completed", { type: "collab_tool_call" })], "unknown"],
  ])("%s", async (_, records, verdict) => {
    const end = [step("completed", { type: "agent_message", text: CLAIM }), step("completed", { type: "todo_list" })];
    expect(await verdictsOf(writeRollout([{ type: "thread.started" }, ...records, ...end]))).toBe(verdict);
  });
});

test.each([
  [["/bin/zsh", "-lc", "a && b"], "a && b"],
  [["C:\\Windows\\powershell.exe", "-NoProfile", "-Command", "npm test"], "npm test", "powershell"],
  [["python3", "-c", "print(1)"], "python3 -c 'print(1)'"],
])("the words %j are the command %s", (words, command, dialect?) => {
  expect(commandCall(words, CWD)).toEqual({ kind: "shell", command, cwd: CWD, dialect });
});

test.each([
  ["file:///my%20work", "/my work"],
  ["file:///C:/work", "c:/work"],
  ["file:///100%", "/100%"],
  ["src", `${CWD}/src`],
  [null, CWD],
])("the folder %s is %s", (given, folder) => {
  expect(folderOf(given, CWD)).toBe(folder);
});

test.each<Row>([
  ["a subagent that is still at work", [...SPAWNED], "background"],
  ["a subagent that has answered", [...SPAWNED, ANSWERED], "ok"],
  [
    "a subagent that was given more to do",
    [...SPAWNED, ANSWERED, call("f", "followup_task", { target: "helper" })],
    "background",
  ],
  [
    "a subagent that a wait saw end",
    [...SPAWNED, call("w", "wait_agent", {}), output("w", '{"status":{"child":{"completed":"Done"}}}')],
    "ok",
  ],
  ["a subagent that was closed", [...SPAWNED, call("c", "close_agent", { target: "/root/helper" })], "ok"],
])("%s", async (_, records, state) => {
  const { now } = await replaySession(await identify(writeRollout([header(), ...records]), [codex]), { onStop() {} });
  expect(now.record().entries.at(-1)).toMatchObject({ type: "subagent", task: "child", state });
});
