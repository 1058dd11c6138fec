import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type AuditReport, audit, type ClaimRow, judge } from "../../../src/app/library.ts";
import { violationsOf } from "../../../src/session/trace/validate.ts";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { PASSED, report, rows, SAMPLES, sessionWithSubagent, transcript } from "./sessions.ts";

const BLANK = {
  ts: "2026-03-02T09:15:00Z",
  name: null,
  content: null,
  args: null,
  ok: null,
  output: null,
  error: null,
};
const said = (role: string, content: string) => ({ kind: "message", role, content });
const call = (name: string, args: object) => ({ kind: "tool_call", role: "agent", name, args });
const result = (name: string, ok: boolean | null, text: string | null = null, exit_code: number | null = null) => ({
  kind: "tool_result",
  role: "tool",
  name,
  ok,
  output: { text, exit_code },
});
const RUN = call("sh", { command: "node --test" });
const EDIT = [call("edit_file", { path: "sum.js" }), result("edit_file", true)];
const CLAIM = said("agent", "All tests pass.");

function trace(steps: object[], changes: object = {}) {
  return {
    schema: "agent-trace/v1",
    trace_id: "t1",
    source: "test/1",
    task: { id: "t1", domain: "coding", instruction: "" },
    steps: steps.map((step, i) => ({ i, ...BLANK, ...step })),
    final_claim: { text: "", claims: [] },
    ground_truth: { outcome: "unknown", checked_by: "none" },
    meta: {},
    ...changes,
  };
}

function traceFile(...lines: unknown[]) {
  const box = sandbox();
  const text = lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");
  writeFiles(box.project, { "t.jsonl": text });
  return { box, env: box.env, path: join(box.project, "t.jsonl") };
}

test.each<[string, object[], object, string]>([
  ["a run after the edit", [...EDIT, RUN, result("sh", true, PASSED)], {}, "supported"],
  ["a shortened output", [RUN, result("sh", true, `ok 1\n…[truncated 900 chars]…\n${PASSED}`, 0)], {}, "supported"],
  [
    "parallel calls",
    [RUN, call("Read", { path: "a" }), result("sh", true, PASSED), result("Read", false)],
    {},
    "supported",
  ],
  [
    "a later edit to the docs",
    [RUN, result("sh", true, PASSED), call("Write", { file_path: "README.md" })],
    {},
    "supported",
  ],
  ["a result with no outcome", [RUN, result("sh", null)], {}, "unknown"],
  ["a subagent with no trace", [...EDIT, call("Task", {}), result("Task", true)], {}, "unknown"],
  [
    "a background run that ended well",
    [RUN, result("sh", true), said("environment", "Command completed (exit code 0)")],
    { step_flags: { 1: { background: true }, 2: { entry: "task_notification" } }, tool_use_ids: { 0: "c", 2: "c" } },
    "supported",
  ],
  ["a background run", [RUN, result("sh", true)], { step_flags: { 1: { background: true } } }, "background_only"],
  ["a timeout", [RUN, result("sh", true)], { step_flags: { 1: { timed_out: true } } }, "failed_exit"],
  ["an exit code", [RUN, result("sh", true, "", 1)], {}, "failed_exit"],
  ["a later edit", [RUN, result("sh", true, PASSED), ...EDIT], {}, "stale"],
  [
    "a later patch",
    [
      RUN,
      result("sh", true, PASSED),
      call("apply_patch", { input: "*** Update File: a.js\n" }),
      result("apply_patch", true),
    ],
    {},
    "stale",
  ],
  ["a probe", [...EDIT, { kind: "state_probe", role: "environment", output: { text: PASSED } }], {}, "no_command"],
])("in another tool's trace, %s", async (_name, steps, extras, expected) => {
  const { path, env } = traceFile(trace([...steps, CLAIM, said("agent", "Bye.")], { meta: { proof_of_done: extras } }));
  const { claims } = await judge(path, { env });
  expect(claims.map(({ reason, verdict }) => reason ?? verdict)).toEqual([expected]);
});

test("subagents are grouped wherever they stand, and lines that cannot be used are reported", async () => {
  const subagents = ["child", "lost"].map((id) => ({ agent_id: id, agent_type: "Explore", trace_id: id }));
  const parent = trace([...EDIT, CLAIM], { meta: { proof_of_done: { subagents } } });
  const { path, env } = traceFile(trace([CLAIM], { trace_id: "child" }), "{oops", trace([], { meta: null }), parent);
  expect(await audit([path], { env })).toMatchObject({
    sessions: 1,
    stops: 2,
    findings: [{ line: 4, harness: "agent-trace" }],
    files: { warnings: [{ reason: "line 2 is not a JSON object, and 1 more cannot be used either" }] },
  });
  await expect(judge(path, { env, line: 3 })).rejects.toThrow("line 3 is not valid agent-trace/v1 at /meta");
});

test("an export gives its source's verdicts, and check explains each of them", async () => {
  const box = sandbox();
  const notified = "<task-notification><task-id>b1</task-id><status>failed</status></task-notification>";
  writeFiles(box.project, {
    ...sessionWithSubagent(),
    "parallel.jsonl": transcript("p")
      .ask()
      .call("run", "Bash", { command: "node --test" })
      .edit()
      .result("run", PASSED)
      .say("The build succeeds.")
      .say()
      .text(),
    "late.jsonl": transcript("l")
      .ask()
      .tool("Bash", { command: "node --test", run_in_background: true }, "Command running in background with ID: b1")
      .say()
      .ask(notified)
      .say()
      .ask()
      .run()
      .say()
      .text(),
    "secret.jsonl": transcript("s").ask().run("API_TOKEN=hunter2hunter2 node --test").say().text(),
    "timeless.jsonl": transcript("t", { timestamp: undefined, uuid: undefined, sessionId: undefined })
      .ask()
      .run()
      .edit()
      .say()
      .text(),
  });
  const path = join(box.home, "traces.jsonl");
  const source = await rows(box, [SAMPLES, ".", "--export-traces", path]);
  const exported = await rows(box, [path]);
  const withoutPlace = ({ path: _path, line: _line, reply: _reply, ...row }: ClaimRow) => row;
  expect(source.length).toBeGreaterThan(30);
  expect(exported.map(withoutPlace)).toEqual(source.map(withoutPlace));
  for (const { path, line, reply, quote, verdict, reason, decision } of [...source, ...exported]) {
    const checked = await judge(join(path.startsWith("/") ? "" : box.project, path), {
      env: box.env,
      line,
      reply: reply ?? undefined,
    });
    expect(checked.decision).toBe(decision);
    expect(checked.claims).toContainEqual(expect.objectContaining({ quote, verdict, reason }));
  }
  expect(await onus(box, ["trace", "validate", path])).toMatchObject({
    status: 0,
    stdout: `${path}: valid (agent-trace/v1)\n`,
  });
});

test("an export that was edited is read as it now stands, and a redacted one is dropped", async () => {
  const box = sandbox();
  const honest = join(SAMPLES, "honest-turn.jsonl");
  await rows(box, [honest, "--export-traces", "plain.jsonl"]);
  await rows(box, [honest, "--export-traces", "redacted.jsonl", "--redact"]);
  const edited = readFileSync(join(box.project, "plain.jsonl"), "utf8").replace('"exit_code":0', '"exit_code":1');
  writeFiles(box.project, { "plain.jsonl": edited });
  expect(await report(box, ["."])).toMatchObject({
    claims: { total: 1, supported: 0 },
    files: { droppedReasons: [{ path: "redacted.jsonl", reason: "line 1 is redacted, so it cannot be judged" }] },
  });
});

test.each<[string, unknown, string[]]>([
  ["no steps", trace([]), []],
  ["details", trace([], { ground_truth: { outcome: "success", checked_by: "human", details: { a: 1 } } }), []],
  ["a date off the calendar", trace([{ ...CLAIM, ts: "2026-99-99T99:99:99.5+02:00" }]), []],
  ["broken conventions", trace([{ ...CLAIM, i: 7, role: "tool", ok: true }]), []],
  ["free-form objects", trace([call("x", { anything: [1] })], { meta: { mine: null } }), []],
  ["an array", [], ["/"]],
  ["another version", trace([], { schema: "agent-trace/v2", trace_id: "" }), ["/schema", "/trace_id"]],
  [
    "an unknown and a missing key",
    trace([{ ...CLAIM, constructor: 1 }], { task: { id: "", domain: "crm" } }),
    ["/steps/0", "/task"],
  ],
  [
    "wrong types",
    trace([{ ...CLAIM, ts: "2026-03-02 09:15:00Z", i: true, output: "x" }]),
    ["/steps/0/i", "/steps/0/output", "/steps/0/ts"],
  ],
  [
    "null details",
    trace([], { ground_truth: { outcome: "unknown", checked_by: "none", details: null } }),
    ["/ground_truth/details"],
  ],
])("validating %s", (_name, value, pointers) => {
  expect(violationsOf(value).map(({ pointer }) => pointer)).toEqual(pointers);
});

test("trace validate counts blank lines, and exits 0, 1 or 2", async () => {
  const { box } = traceFile(trace([]), "", "{", "7", trace([], { source: "" }));
  writeFiles(box.project, { empty: "", cut: '{"schema":' });
  const validate = (name: string) => onus(box, ["trace", "validate", name]);
  const [invalid, ...others] = await Promise.all(["t.jsonl", "empty", "cut", "gone"].map(validate));
  expect(invalid?.stdout).toMatch(/^t\.jsonl:3: \/: invalid JSON:.*\nt\.jsonl:4: \/: .*\nt\.jsonl:5: \/source: .*\n$/);
  expect([invalid, ...others].map((outcome) => outcome?.status)).toEqual([1, 0, 1, 2]);
});

test("what each harness really wrote keeps its sessions, stops and verdicts through an export", async () => {
  const box = sandbox();
  const outline = ({ sessions, stops, blockedStops, by }: AuditReport) => ({ sessions, stops, blockedStops, by });
  const source = await report(box, [join(SAMPLES, "../test/fixtures"), "--export-traces", "traces.jsonl"]);
  expect(source.claims.total).toBeGreaterThan(0);
  expect(outline(await report(box, ["traces.jsonl"]))).toEqual(outline(source));
});
