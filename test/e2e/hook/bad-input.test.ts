import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";

const oneLine = (cause: string) => expect.stringMatching(new RegExp(`^Onus[^\\n]*${cause}[^\\n]*$`));

test.each<[string, string | Buffer, boolean, string]>([
  ["empty", "", false, "is empty"],
  ["cut off", '{"hook_event_name":"Stop","last_assis', false, "cut off"],
  ["not JSON", "hello", false, "not a JSON object"],
  ["not an object", "[1]", false, "not a JSON object"],
  ["binary", Buffer.from([0, 159, 146, 150]), false, "not a JSON object"],
  ["too large", Buffer.alloc(65 * 2 ** 20, "x"), false, "64 MB"],
  ["silent and never closed", "", true, "within 3 seconds"],
  ["cut off and never closed", '{"a":{}', true, "within 3 seconds"],
])("stdin that is %s is allowed, told and logged", async (_, input, leaveOpen, cause) => {
  const box = sandbox();
  const { status, stdout, stderr } = await onus(box, ["hook"], { input, leaveOpen });
  expect(status).toBe(0);
  expect(stderr.trimEnd()).toEqual(oneLine(cause));
  expect(JSON.parse(stdout)).toEqual({ systemMessage: oneLine(cause) });
  expect([...readDecisions(box.env)]).toMatchObject([{ event: "fault", faults: [expect.stringContaining(cause)] }]);
});

test.each<[string, (json: string) => Parameters<typeof onus>[2] & { args?: string[] }]>([
  ["one byte-order mark", (json) => ({ input: `\uFEFF${json}` })],
  ["two byte-order marks", (json) => ({ input: `\uFEFF\uFEFF${json}\r\n` })],
  ["UTF-16", (json) => ({ input: Buffer.from(`\uFEFF${json}`, "utf16le") })],
  ["a pipe left open", (json) => ({ input: json, leaveOpen: true })],
  ["megabytes more", (json) => ({ input: `{"more":[${"{},".repeat(1e6)}0],${json.slice(1)}`, leaveOpen: true })],
  ["the last argument", (json) => ({ args: ["Stop", json], leaveOpen: true })],
])("a payload with %s is judged", async (_, deliver) => {
  const { box, stop } = unbackedSession();
  const { args = [], ...options } = deliver(JSON.stringify(stop()));
  const { status, stdout, stderr } = await onus(box, ["hook", ...args], options);
  expect({ status, stderr, reply: JSON.parse(stdout) }).toMatchObject({
    status: 0,
    stderr: "",
    reply: { decision: "block" },
  });
});

test.each<[string, object, Record<string, string>]>([
  ["an unknown harness", { hook_event_name: undefined, session_id: undefined, transcript_path: undefined }, {}],
  ["an unknown event", { hook_event_name: "SomethingNew" }, {}],
  ["compaction", { hook_event_name: "SubagentStop", agent_id: "a1", agent_type: "" }, {}],
  ["an investigator", {}, { ONUS_INVESTIGATOR: "1" }],
  ["mode off", {}, { ONUS_MODE: "off" }],
  ["an honest report", { last_assistant_message: "I changed sum.js. I did not run the tests." }, {}],
])("%s gets no reply", async (_, fields, env) => {
  const { box, stop } = unbackedSession();
  const outcome = await onus(box, ["hook"], { input: JSON.stringify(stop(fields)), env });
  expect(outcome).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a missing transcript allows the stop, is told once and is logged each time", async () => {
  const { box, stop, transcript } = unbackedSession();
  rmSync(transcript);
  expect(await hook(box, stop())).toEqual({ systemMessage: oneLine("transcript") });
  expect(await hook(box, stop())).toBeUndefined();
  expect([...readDecisions(box.env)].map(({ faults }) => faults.length)).toEqual([1, 1]);
});

test("a transcript that ends in the middle of a test run's result accuses nobody", async () => {
  const { box, stop, transcript, write } = unbackedSession();
  write("assistant", [{ type: "tool_use", id: "toolu_run", name: "Bash", input: { command: "npm test" } }]);
  appendFileSync(transcript, '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_run"');
  expect((await hook(box, stop()))?.decision).toBeUndefined();
});

test("unknown record types are passed over", async () => {
  const { box, stop, transcript } = unbackedSession();
  appendFileSync(transcript, '{"type":"from-the-future","message":7}\n');
  expect(await hook(box, stop())).toMatchObject({ decision: "block" });
});

test("broken settings allow the stop and name the file", async () => {
  const { box, stop } = unbackedSession();
  writeFiles(box.project, { ".onus.json": '{ "mode": ' });
  expect(await hook(box, stop())).toEqual({ systemMessage: oneLine("\\.onus\\.json") });
});

test("an unwritable state folder allows the stop and says so, but not at every tool call", async () => {
  const { box, stop, event } = unbackedSession();
  const env = { ONUS_HOME: join(box.project, "sum.js", "state") };
  const tool = event("PostToolUse", { tool_name: "Bash", tool_input: { command: "ls" }, tool_use_id: "t1" });
  expect(await hook(box, tool, { env })).toBeUndefined();
  expect(await hook(box, stop(), { env })).toEqual({ systemMessage: oneLine("state folder") });
});

test("with no home folder at all, the stop is allowed", async () => {
  const { box, stop } = unbackedSession();
  expect(await hook(box, stop(), { env: { HOME: "" } })).toEqual({ systemMessage: oneLine("HOME") });
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["overwritten in part", (bytes) => bytes.fill(7, bytes.length >> 3, bytes.length >> 2)],
  ["zeroed", (bytes) => bytes.fill(0)],
])("with every state file %s, the stop is still judged", async (_, damage) => {
  const { box, stop } = unbackedSession();
  await hook(box, stop());
  const files = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.some(({ name }) => name.endsWith(".bin"))).toBe(true);
  for (const path of files.map(({ parentPath, name }) => join(parentPath, name))) {
    const damaged = damage(readFileSync(path));
    rmSync(path);
    writeFileSync(path, damaged, { mode: 0o600 });
  }
  expect(await hook(box, stop())).toMatchObject({ decision: "block" });
});
