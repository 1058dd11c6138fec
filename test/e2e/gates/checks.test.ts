import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { git, gitProject, sandbox, writeFiles } from "../../support/sandbox.ts";
import { handMade, runCount, TRUSTED } from "./session.ts";

const CHECK = 'echo >> "$HOME/runs"; ! grep error a.js';
const AGAIN = { stop_hook_active: true };

function project(run = CHECK, inGit = true, more: Record<string, string> = {}) {
  const files = { "a.js": "start", ".onus.json": JSON.stringify({ checks: [{ run }] }), ...more };
  const box = inGit ? gitProject(files) : sandbox();
  writeFiles(box.project, files);
  return box;
}

test.each([
  ["git", "edit stop", "block", 1],
  ["git", "new stop", undefined, 1],
  ["git", "stop", undefined, 0],
  ["git", "edit prompt stop", undefined, 0],
  ["git", "prompt edit stop fix stop", undefined, 2],
  ["plain", "prompt edit stop", "block", 1],
  ["plain", "prompt edit script stop", "block", 1],
  ["plain", "prompt edit stop stop", "block", 1],
  ["plain", "prompt edit stop fix stop", undefined, 2],
  ["plain", "prompt read edit stop", undefined, 0],
  ["plain", "edit prompt script stop", undefined, 0],
  ["plain", "prompt write check stop", undefined, 0],
  ["plain", "prompt write check pause edit stop", "block", 1],
  ["plain", "edit stop", undefined, 0],
])("with no transcript, in a %s folder, %j gives %s after %i runs", async (kind, script, decision, runs) => {
  const box = project(CHECK, kind === "git");
  const session = handMade(box);
  const actions: Record<string, () => unknown> = {
    edit: () => writeFiles(box.project, { "a.js": "error" }),
    fix: () => writeFiles(box.project, { "a.js": "fine" }),
    new: () => writeFiles(box.project, { "src/b.js": "" }),
    write: () => session.write("a.js", "fine"),
    check: () => session.ran(CHECK),
    pause: () => new Promise((resolve) => setTimeout(resolve, 20)),
    read: () => session.read("a.js"),
    script: () => session.ran("python3 generate.py"),
    prompt: session.prompt,
    stop: session.stop,
  };
  let reply: unknown;
  for (const word of script.split(" ")) reply = await actions[word]?.();
  expect([(reply as { decision?: string })?.decision, runCount(box)]).toEqual([decision, runs]);
});

test.each([
  [{ hook_event_name: "Stop" }, "reason"],
  [{ hook_event_name: "stop", conversation_id: "c", cursor_version: "2", status: "completed" }, "followup_message"],
])("a first event that tells nothing of the turn has uncommitted changes checked: %j", async (payload, field) => {
  const box = project();
  writeFiles(box.project, { "a.js": "error" });
  expect((await hook(box, payload, { env: TRUSTED }))?.[field]).toContain("exit code 1");
});

test.each([
  ["Generate it.", "block", 1],
  ["Generate it. #skip-proof", undefined, 0],
])("with only a transcript, a script run after %j gives %s after %i runs", async (prompt, decision, runs) => {
  const { box, write, stop } = unbackedSession(prompt);
  writeFiles(box.project, {
    "a.js": "error",
    ".onus.json": JSON.stringify({ checks: [{ run: CHECK, when: ["a.js"] }] }),
  });
  write("assistant", [{ type: "tool_use", id: "t", name: "Bash", input: { command: "node generate.js" } }]);
  write("user", [{ type: "tool_result", tool_use_id: "t", content: "" }]);
  const reply = await hook(box, stop({ last_assistant_message: "Here it is." }), { env: TRUSTED });
  expect([reply?.decision, runCount(box)]).toEqual([decision, runs]);
});

test("a subagent answers for its own changes, and the main agent reuses its run", async () => {
  const box = project();
  const session = handMade(box);
  const stop = (agent_id: string) => session.send("SubagentStop", { agent_id, agent_type: "worker" });
  await session.prompt();
  await session.write("a.js", "error", { agent_id: "one" });
  expect(await stop("two")).toBeUndefined();
  expect(await stop("one")).toMatchObject({ reason: expect.stringMatching(/exit code 1.*complete report/s) });
  await session.write("a.js", "fine", { agent_id: "one" });
  expect([await stop("one"), await session.stop(), runCount(box)]).toEqual([undefined, undefined, 2]);
});

test("a subagent in a worktree of its own is checked there", async () => {
  const box = project();
  await handMade(box).prompt();
  const tree = { ...box, project: join(box.project, "..", "other") };
  git(box, "worktree", "add", "-q", tree.project);
  const subagent = handMade(tree, { agent_id: "one", agent_type: "worker" });
  await subagent.write("a.js", "error");
  expect(await subagent.send("SubagentStop")).toMatchObject({ decision: "block" });
});

test.each([
  ["fine", undefined],
  ["error", "block"],
])("two sessions that stop together on %j share one run", async (content, decision) => {
  const box = project(`sleep 0.5; echo $$ > last-run; ${CHECK}`);
  const [first, second] = [handMade(box), handMade(box, { session_id: "s2" })];
  await Promise.all([first.prompt(), second.prompt()]);
  await Promise.all([first.write("a.js", content), second.write("b.js", "")]);
  const replies = await Promise.all([first.stop(), second.stop()]);
  expect([...replies.map((reply) => reply?.decision), runCount(box)]).toEqual([decision, decision, 1]);
});

test.each([
  ["code, by a tool", "b.js", true],
  ["code, unrecorded", "b.js", false],
  ["data, by a tool", "b.txt", true],
])("a pass is not reused for what another session changed during it: %s", async (_, name, isRecorded) => {
  const waits = 'echo >> "$HOME/runs"; until [ -e "$HOME/go" ]; do sleep 0.05; done';
  const box = project(`found=$(cat b.*); ${waits}; [ "$found" != error ]`, true, { [name]: "" });
  const [first, second] = [handMade(box), handMade(box, { session_id: "s2" })];
  await Promise.all([first.prompt(), second.prompt()]);
  await first.write("a.js", "fine");
  const firstStop = first.stop();
  await vi.waitUntil(() => existsSync(join(box.home, "runs")), 30_000);
  if (isRecorded) await second.write(name, "error");
  else writeFiles(box.project, { [name]: "error" });
  writeFiles(box.home, { go: "" });
  expect([await firstStop, (await second.stop())?.decision]).toEqual([undefined, "block"]);
});

test("a red check and a false claim share one message and one budget, and a green run backs the claim", async () => {
  const box = project("node --test", true, {
    "a.test.js": 'require("node:test")("loads", () => require("./a.js"));',
  });
  const session = handMade(box);
  await session.prompt();
  await session.write("a.js", "error");
  const { reason } = (await session.stop("All tests pass.")) ?? {};
  expect(reason).toMatch(/^Onus: The project's check.*fail 1.*All tests pass/s);
  expect(String(reason).match(/answer again/g)).toHaveLength(1);
  expect(await session.stop("All tests pass.", AGAIN)).toMatchObject({ decision: "block" });
  expect(await session.stop("All tests pass.", AGAIN)).toEqual({
    systemMessage: expect.stringMatching(/turn ends\. The project's check .* still red.* Still unbacked: "All tests/),
  });
  const status = JSON.parse((await onus(box, ["status", "--json"])).stdout);
  expect(status.blocks).toMatchObject({ total: 2, blockedAgain: 1, capReached: 1 });
  expect(status.notices).toContainEqual(expect.objectContaining({ text: expect.stringContaining("still red") }));

  await session.prompt();
  await session.write("a.js", "1");
  expect(await session.stop("All tests pass.")).toBeUndefined();
  expect((await onus(box, ["explain"])).stdout).toContain("(tests): supported");
});

test("explain takes an id's start, and neither it nor status lets a check's output steer the terminal", async () => {
  const box = project("printf 'a\\rb\\007c\\302\\233d\\342\\200\\256e'; exit 1 # \u001b[2J");
  const session = handMade(box);
  await session.prompt();
  await session.write("a.js", "x");
  await session.stop();
  const [{ id }] = JSON.parse((await onus(box, ["status", "--json"])).stdout).decisions;
  expect((await onus(box, ["explain", id.slice(0, 5)])).stdout).toMatch(
    /blocked.*Timeline.*checks: .*exit code 1.*stop: blocked/s,
  );
  for (const args of [["explain", id], ["explain", "--json"], ["status"], ["status", "--json"], ["trust", "--yes"]]) {
    expect((await onus(box, args)).stdout).toMatch(/^[\n -~…]+$/);
  }
  expect(await onus(box, ["explain", "nothing"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no decision/),
  });
});

test.each([
  ["the person, before the session", true],
  ["the agent, during its turn", false],
])("an approval by %s", async (_, counts) => {
  const box = project();
  const session = handMade(box, {}, {});
  if (counts) await onus(box, ["trust", "--yes"]);
  await session.prompt();
  if (!counts) await onus(box, ["trust", "--yes"]);
  await session.write("a.js", "error");
  await session.stop();
  expect(runCount(box)).toBe(counts ? 1 : 0);
});

test("our own run backs a claim in a session that has no id", async () => {
  const { box, stop } = unbackedSession();
  writeFiles(box.project, {
    ".onus.json": '{"checks":[{"run":"node --test"}]}',
    "sum.test.js": 'require("node:test")("a", () => {});',
  });
  expect(await hook(box, stop({ session_id: undefined }), { env: TRUSTED })).toBeUndefined();
});
