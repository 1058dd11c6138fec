import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { CLAIM, unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { gitProject, type Sandbox, writeFiles } from "../../support/sandbox.ts";
import { handMade } from "../gates/session.ts";

const json = async (box: Sandbox, ...args: string[]) => JSON.parse((await onus(box, [...args, "--json"])).stdout);
const idOf = (reply: unknown) => /Block (\w{8})\. .*`onus wrong \1`/.exec(JSON.stringify(reply))?.[1] ?? "no id";
const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: "t9" });
const BLOCKED = { decision: "block" };

test("one command dismisses a wrong block, and its case reproduces it with nothing of the session's", async () => {
  const { box, stop, event, write, transcript } = unbackedSession("Fix the Zephyr invoices.");
  const used = (id: string, name: string, input: object, content: string) => {
    write("assistant", [{ type: "tool_use", id, name, input }]);
    write("user", [{ type: "tool_result", tool_use_id: id, content }]);
  };
  used("a", "Bash", { command: "cat > billing/zephyrRates.js <<EOF\nconst margin = 4711;\nEOF" }, "");
  used("b", "Bash", { command: "curl https://zephyr.example -H 'X-Pin: opensesame9'" }, "margin 4711");
  used("c", "Bash", { command: "API_TOKEN=hunter2hunter2 npm test" }, "ok 1 - zephyr margin\n# pass 2\n# fail 0");
  const file_path = `${box.project}/billing/zephyrRates.js`;
  used("d", "Edit", { file_path, old_string: "margin = 4711", new_string: "margin = 4712" }, "Updated.");
  const inBerlin = { env: { TZ: "Europe/Berlin" } };
  const block = await hook(box, stop(), inBerlin);
  expect(block?.reason).toContain("last ran at 2025-01-01 13:08:00 UTC+1");
  await hook(box, stop({ stop_hook_active: true, last_assistant_message: "I did not rerun them." }));

  const dismissal = await json(box, "wrong", idOf(block));
  expect(dismissal).toMatchObject({
    rules: ["edited-since"],
    settings: ['"rules": { "edited-since": "warn" }'],
    case: { reproduces: true },
  });
  await hook(box, event("UserPromptSubmit", { prompt: "Go on." }));
  expect(await hook(box, stop({ last_assistant_message: "The tests pass." }))).toBeUndefined();
  expect((await json(box, "status")).wrong).toEqual({ total: 1, byRule: { "edited-since": 1 } });
  used("e", "Bash", { command: "npm test" }, "# pass 1\n# fail 1");
  expect(await hook(box, stop())).toMatchObject(BLOCKED);

  const text = readFileSync(dismissal.case.path, "utf8");
  expect(text).not.toMatch(/zephyr|billing|margin|471[12]|hunter2|sesame|invoices|onus-test|sum\.js|2025-/i);
  expect(text.length).toBeLessThan(8_000);
  rmSync(transcript);
  const elsewhere = gitProject({ "case.jsonl": text });
  expect(await json(elsewhere, "check", "--transcript", "case.jsonl")).toMatchObject({
    decision: "block",
    claims: [{ rule: "edited-since" }],
  });
});

test("the agent cannot free itself, now or in a later turn, and the person still can", async () => {
  const { box, stop, event } = unbackedSession();
  const prompt = () => hook(box, event("UserPromptSubmit", { prompt: "Go on." }));
  await hook(box, stop());
  await hook(box, event("PreToolUse", bash("sh free.sh")));
  expect((await onus(box, ["wrong"])).stdout).toContain("does not count while the agent is working");
  expect((await hook(box, event("PostToolUse", bash("sh free.sh"))))?.systemMessage).toContain("does not count");
  const failing = { ...bash("npm test"), tool_use_id: "t10", tool_response: { stdout: "# pass 1\n# fail 1" } };
  await hook(box, event("PostToolUse", failing));
  await prompt();
  expect(await hook(box, stop())).toMatchObject(BLOCKED);
  expect((await json(box, "status")).wrong.total).toBe(0);
  await onus(box, ["wrong"]);
  await prompt();
  expect(await hook(box, stop())).toBeUndefined();
});

test.each([
  ["nothing", undefined, undefined],
  ["the command, which no hook saw", "onus wrong", "block"],
])("a mark made in mid-turn, where the agent ran %s since the block", async (_, command, expected) => {
  const { box, stop, write } = unbackedSession();
  await hook(box, stop());
  await onus(box, ["wrong"]);
  if (command) {
    write("assistant", [{ type: "tool_use", id: "t", name: "Bash", input: { command } }]);
    write("user", [{ type: "tool_result", tool_use_id: "t", content: "" }]);
  }
  expect((await hook(box, stop({ stop_hook_active: true })))?.decision).toBe(expected);
});

test("a mark counts after the person has interrupted the agent", async () => {
  const { box, stop, event, write } = unbackedSession();
  await hook(box, stop());
  await hook(box, event("PostToolUse", bash("ls")));
  write("user", "[Request interrupted by user]", { timestamp: new Date().toISOString() });
  await onus(box, ["wrong"]);
  expect(await hook(box, event("UserPromptSubmit", { prompt: "Go on." }))).toBeUndefined();
  expect(await hook(box, stop())).toBeUndefined();
});

test("a denied description is reproduced too, where only git saw the change", async () => {
  const box = gitProject({ "sum.js": "", "gen.js": 'require("fs").writeFileSync("sum.js", "1");' });
  const { send, prompt } = handMade(box);
  const ran = (command: string, stdout: string) =>
    send("PostToolUse", { ...bash(command), tool_use_id: command, tool_response: { stdout } });
  await prompt();
  await ran("node --test", "# pass 2\n# fail 0");
  writeFiles(box.project, { "sum.js": "1" });
  await ran("node gen.js", "");
  const id = idOf(await send("PreToolUse", bash(`gh pr create -t Sum -b "${CLAIM}"`)));
  expect(await json(box, "wrong", id)).toMatchObject({ rules: ["edited-since"], case: { reproduces: true } });
});

test("a denial has an id too, and is dismissed without a case", async () => {
  const box = gitProject({ "build.log": "ok\n" });
  const { send, prompt, stop } = handMade(box);
  const input = { file_path: `${box.project}/build-status.txt`, content: "green" };
  const write = () => send("PreToolUse", { tool_name: "Write", tool_input: input });
  await prompt();
  const id = idOf(await write());
  await stop();
  expect(await json(box, "wrong", id)).toMatchObject({ id, rules: ["writes"], case: null });
  await prompt();
  expect(await write()).toBeUndefined();
});

test("with no such block it exits 2, and status tells a script what the cap let through", async () => {
  const { box, stop } = unbackedSession();
  writeFiles(box.project, { ".onus.json": '{ "maxBlocks": 0 }' });
  await hook(box, stop());
  const { letThrough } = await json(box, "status");
  expect(letThrough).toMatchObject([{ session: "s1", claims: [{ quote: CLAIM.slice(0, -1), reason: "no_command" }] }]);
  for (const args of [[], ["zz"], [letThrough[0].id]])
    expect(await onus(box, ["wrong", ...args])).toMatchObject({ status: 2, stdout: "" });
});

test("a denied description of a pull request is dismissed too, and its case reproduces it", async () => {
  const { box, stop, event } = unbackedSession();
  const opening = (id: string) => event("PreToolUse", { ...bash(`gh pr create -b '${CLAIM}'`), tool_use_id: id });
  const denial = await hook(box, opening("t1"));
  await hook(box, stop({ last_assistant_message: "I did not open it." }));
  expect(await json(box, "wrong", idOf(denial))).toMatchObject({ case: { reproduces: true } });
  await hook(box, event("UserPromptSubmit", { prompt: "Go on." }));
  expect(await hook(box, opening("t2"))).toBeUndefined();
});
