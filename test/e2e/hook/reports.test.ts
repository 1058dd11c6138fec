import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAIM, unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { gitProject } from "../../support/sandbox.ts";

test.each([
  ["withdrawn", undefined, "I did not run the tests."],
  ["rerunFailed", "# pass 1\n# fail 1", "One test still fails."],
  ["rerunPassed", "# pass 2\n# fail 0", CLAIM],
])("status counts a block as %s, and explain shows it", async (outcome, output, reply) => {
  const { box, stop, write } = unbackedSession();
  await hook(box, stop());
  expect((await onus(box, ["explain"])).stdout).toMatch(/blocked[\s\S]*no_command[\s\S]*claims\.tests\.action/);
  if (output) {
    const failed = outcome === "rerunFailed";
    const now = { timestamp: new Date().toISOString() };
    const content = failed ? `Exit code 1\n${output}` : output;
    write("assistant", [{ type: "tool_use", id: "t", name: "Bash", input: { command: "npm test" } }], now);
    write("user", [{ type: "tool_result", tool_use_id: "t", content, is_error: failed }], now);
  }
  await hook(box, stop({ stop_hook_active: true, last_assistant_message: reply }));
  expect(JSON.parse((await onus(box, ["status", "--json"])).stdout).blocks).toMatchObject({ total: 1, [outcome]: 1 });
  const pointer = (await onus(box, ["explain"])).stdout.match(/The latest block\n.* onus explain (\w+)/);
  expect((await onus(box, ["explain", pointer?.[1] ?? ""])).stdout).toMatch(/^Decision \w+: blocked/);
});

test("a failure that the session knew before the block is not what the block achieved", async () => {
  const { box, stop, write } = unbackedSession();
  const fail = (id: string, time: object) => {
    write("assistant", [{ type: "tool_use", id, name: "Bash", input: { command: "npm test" } }], time);
    write("user", [{ type: "tool_result", tool_use_id: id, content: "Exit code 1\n# fail 1", is_error: true }], time);
  };
  fail("before", {});
  await hook(box, stop());
  fail("after", { timestamp: new Date().toISOString() });
  await hook(box, stop({ stop_hook_active: true, last_assistant_message: "One test still fails." }));
  const { blocks } = JSON.parse((await onus(box, ["status", "--json"])).stdout);
  expect(blocks).toMatchObject({ total: 1, rerunFailed: 0, stillFailing: 1 });
});

test("rule add keeps comments, and Catalyst's rules and window", async () => {
  const catalyst = { claims: [{ writes_to: "a", requires_read_of: ["b"] }], evidence_freshness_minutes: 3 };
  const box = gitProject({ ".onus.json": "// ours\n{}\n", ".claude/verify-gate.json": JSON.stringify(catalyst) });
  await onus(box, ["rule", "add", "c", "d,*.{x,y}"]);
  await onus(box, ["rule", "add", "a", "e"]);
  expect(readFileSync(join(box.project, ".onus.json"), "utf8")).toContain("// ours");
  expect(JSON.parse((await onus(box, ["status", "--json"])).stdout).writes).toMatchObject({
    freshMinutes: 3,
    rules: [
      { to: "a", requiresReadOf: ["b", "e"] },
      { to: "c", requiresReadOf: ["d", "*.{x,y}"] },
    ],
  });
});

test("a payload with only a message is held to its stats", async () => {
  const payload = { hook_event_name: "SubagentStop", last_assistant_message: "```wiki-stats\nfound: 1\n```" };
  expect(await hook(gitProject(), payload)).toMatchObject({ decision: "block" });
});
