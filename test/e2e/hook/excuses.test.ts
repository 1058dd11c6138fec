import { readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readText } from "../../../src/host/files/files.ts";
import { finishedNames, MAX_WORKERS } from "../../../src/host/state/investigation-workers.ts";
import { allInvestigations } from "../../../src/host/state/investigations.ts";
import { sessionFolder } from "../../../src/host/state/state-folder.ts";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { git, writeFiles } from "../../support/sandbox.ts";

const ANSWER = JSON.stringify({ blocker_false: true, claim_status: "unknown", report: "See docs/access.md." });
const TOKEN = `ghp_${"a1".repeat(18)}`;
const KEY = "a-value-from-the-environment";

const tag = (claim: string) => `{{UNVERIFIED: ${claim} -- cannot verify: $(touch ran) no access}}`;
const shell = (script: string) => ({ command: ["sh", "-c", script] });
const ANSWERS = shell(`cat > "$HOME/prompt"; echo '${ANSWER}'`);
/** Notes its worker's id and its own, and answers once the test lets it. */
const WAITS = shell(
  `echo $PPID > "$HOME/runner-$$"; while [ -d "$HOME" ] && [ ! -f "$HOME/go" ]; do sleep 0.1; done; echo '${ANSWER}'`,
);
const until = <Value>(condition: () => Value) => vi.waitUntil(condition, { timeout: 40_000, interval: 50 });

function session(excuses: object) {
  const { box, transcript } = unbackedSession();
  box.env.SOME_API_KEY = KEY;
  writeFiles(box.home, { ".config/onus/config.json": JSON.stringify({ excuses }) });
  let calls = 0;
  const send = async (name: string, fields: object) => {
    const common = {
      session_id: "s1",
      transcript_path: transcript,
      cwd: box.project,
      prompt_id: "p1",
      hook_event_name: name,
    };
    return JSON.stringify((await hook(box, { ...common, ...fields })) ?? "");
  };
  const all = () => allInvestigations(box.env, Date.now());
  return {
    box,
    all,
    send,
    stop: (message: string) => send("Stop", { last_assistant_message: message }),
    step: (fields = {}) => send("PostToolUse", { tool_name: "Glob", tool_use_id: `t${calls++}`, ...fields }),
    ended: () => until(() => all().length > 0 && all().every(({ conclusion }) => conclusion)),
    runners: () => readdirSync(box.home).filter((name) => name.startsWith("runner-") && readText(join(box.home, name))),
    release: () => writeFiles(box.home, { go: "" }),
  };
}

test("of many hooks at once, one delivers, and only in its own session", async () => {
  const { box, stop, step, ended } = session({ runners: [ANSWERS] });
  expect(await stop(tag(`it is stuck on ${TOKEN}`))).toBe('""');
  await ended();
  expect(await stop(tag(`It is stuck, on ${TOKEN}.`))).toBe('""');
  expect(await step({ session_id: "s2" })).toBe('""');
  expect(await step({ agent_id: "a1" })).toBe('""');
  const replies = await Promise.all(Array.from({ length: 6 }, () => step()));
  expect(replies.filter((reply) => reply !== '""')).toEqual([expect.stringMatching(/it is stuck.*docs\/access\.md/)]);

  expect(readText(join(box.home, "prompt"))).toContain("$(touch ran) no access");
  expect(git(box, "status", "--porcelain")).toBe("");
  expect(finishedNames(join(box.state, "investigations/open"))).toEqual([]);
  const stored = readdirSync(box.state, { recursive: true, encoding: "utf8" }).map((name) =>
    readText(join(box.state, name)),
  );
  expect(stored.some((text) => text?.includes(KEY) || text?.includes(TOKEN))).toBe(false);
});

test.each([
  [{ agent_id: "a1" }, "your unverified claim"],
  [{}, "a subagent's unverified claim"],
])("a subagent's tag is told to %j, and to no other subagent", async (listener, words) => {
  const { send, step, ended } = session({ runners: [ANSWERS] });
  await send("SubagentStop", { agent_id: "a1", agent_type: "general-purpose", last_assistant_message: tag("x") });
  await ended();
  expect(await step({ agent_id: "a2" })).toBe('""');
  expect(await step(listener)).toContain(words);
});

test.each<[string, object[], RegExp]>([
  ["is missing", [{ command: ["no-such-investigator"] }], /unchecked.*no-such-investigator was not found/],
  ["crashes", [shell(`echo '${ANSWER}'; echo broken >&2; exit 3`)], /unchecked.*exited 3: broken/],
  ["writes prose", [shell("echo The blocker is false.")], /unchecked.*no valid answer/],
  ["breaks the schema", [shell(`echo '${ANSWER.replace('"unknown"', "true")}'`)], /unchecked.*no valid answer/],
  [
    "fences its answer",
    [shell(`printf 'So:\\n~~~\\n${ANSWER.replaceAll(",", ",\\n")}\\n~~~\\n'`)],
    /blocker looks false/,
  ],
  ["fails before one that answers", [shell("exit 1"), ANSWERS], /blocker looks false/],
])("a runner that %s", async (_, runners, told) => {
  const { stop, step, ended } = session({ runners });
  await stop(tag("x"));
  await ended();
  expect(await step()).toMatch(told);
});

test("a timeout ends the runner's whole process group", async () => {
  const runners = [shell('sleep 100 & echo $! > "$HOME/child"; wait')];
  const { box, stop, step, ended } = session({ runners, timeoutSeconds: 2 });
  await stop(tag("x"));
  await ended();
  expect(await step()).toMatch(/unchecked.*timed out after 2 s/);
  const child = Number(readFileSync(join(box.home, "child"), "utf8"));
  await until(() => !/\) [RSD] /.test(readText(`/proc/${child}/stat`) ?? ""));
});

test.each([
  ["SIGKILL", /unchecked.*it was killed/],
  ["SIGTERM", /unchecked.*was stopped/],
])("a worker that gets %s leaves the claim unchecked, once", async (signal, told) => {
  const { box, stop, step, ended, runners } = session({ runners: [WAITS] });
  await stop(tag("x"));
  const runner = await until(() => runners()[0]);
  expect(await step()).toBe('""');
  process.kill(Number(readText(join(box.home, runner))), signal);
  await ended();
  expect([await step(), await step()]).toEqual([expect.stringMatching(told), '""']);
});

test("after a restart, another process with the worker's id is not waited for", async () => {
  const { box, all, stop, step, runners } = session({ runners: [WAITS] });
  await stop(tag("x"));
  process.kill(Number(readText(join(box.home, await until(() => runners()[0])))), "SIGKILL");
  const folder = all()[0]?.folder ?? "";
  const mark = readdirSync(folder).find((name) => name.startsWith("taken-by-")) ?? "";
  const seat = join(box.state, "investigations/workers", `${process.pid}-1`);
  renameSync(join(folder, mark), join(folder, `taken-by-${process.pid}-1`));
  writeFileSync(seat, "");
  expect(await step()).toBe('""');
  utimesSync(seat, 1, 1);
  expect(await step()).toMatch(/unchecked.*restarted/);
});

test("workers are bounded, and what waits is done in its turn", async () => {
  const { all, stop, step, ended, runners, release } = session({ runners: [WAITS] });
  await stop(tag("a") + tag("b") + tag("c"));
  await until(() => runners().length === MAX_WORKERS);
  await stop(tag("d") + tag("e"));
  await step();
  expect(all().map(({ state }) => state)).toEqual(["queued", "queued", "running", "running", "running"]);
  release();
  await ended();
  expect((await step()).split("docs/access.md")).toHaveLength(6);
});

test("onus status shows what is pending, and what was found", async () => {
  const { box, stop, step, ended, runners, release } = session({ runners: [WAITS] });
  const status = async (...flags: string[]) => (await onus(box, ["status", ...flags])).stdout;
  await stop(tag("it is stuck"));
  await until(() => runners()[0]);
  expect(await status()).toMatch(/running +"it is stuck"/);
  release();
  await ended();
  expect(await status()).toMatch(/finished +"it is stuck": the blocker looks false.*\n.*docs\/access\.md/);
  expect(await step()).toContain("docs/access.md");
  expect(JSON.parse(await status("--json")).investigations).toMatchObject([{ state: "delivered" }]);
});

test("damaged state reads as empty", async () => {
  const { box, all, stop, step, ended } = session({ runners: [ANSWERS] });
  await stop(tag("x"));
  await ended();
  writeFileSync(join(all()[0]?.folder ?? "", "job.json"), "{");
  writeFiles(sessionFolder(box.env, "claude-code", "s1"), { "excuses.jsonl": "\0[1" });
  await stop(tag("x"));
  await ended();
  expect((await step()).split("docs/access.md")).toHaveLength(2);
  expect(finishedNames(join(box.state, "investigations/open"))).toEqual([]);
});

test("a session in the home folder opens nothing to an investigator", async () => {
  const { box, send, step, ended } = session({ runners: [ANSWERS] });
  await send("Stop", { cwd: box.home, last_assistant_message: tag("x") });
  await ended();
  expect(await step({ cwd: box.home })).toMatch(/unchecked.*holds your home/);
});

test.each([
  ["a runner", { runners: [ANSWERS] }, /blocker looks false.*docs\/access\.md/],
  ["no runner", {}, /unchecked.*Cursor has no read-only investigator/],
])("with %s, Cursor hears at its next tool step, not at its prompt", async (_, excuses, told) => {
  const { box, ended } = session(excuses);
  const common = { conversation_id: "c1", cursor_version: "2.0.0", workspace_roots: [box.project] };
  const send = (name: string, generation_id: string, fields: object) =>
    hook(box, { ...common, hook_event_name: name, generation_id, ...fields }, { event: name });
  const tool = (id: string) =>
    send("postToolUse", "g2", { tool_name: "Grep", tool_input: { pattern: id }, tool_use_id: id, tool_output: "{}" });
  await send("beforeSubmitPrompt", "g1", { prompt: "Why is it slow?" });
  await send("afterAgentResponse", "g1", { text: tag("it is stuck") });
  expect(await send("stop", "g1", { status: "completed", loop_count: 0 })).not.toHaveProperty("followup_message");
  await ended();
  expect(await send("beforeSubmitPrompt", "g2", { prompt: "Go on." })).not.toHaveProperty("additional_context");
  expect(await tool("t1")).toEqual({ additional_context: expect.stringMatching(new RegExp(told, "s")) });
  expect(await tool("t2")).not.toHaveProperty("additional_context");
});
