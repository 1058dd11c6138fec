import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FAIL, PASS, ROOT } from "../../src/gates/claims/session.test-helper.ts";
import { claudeLines, jsonLines } from "../support/claude-transcript.ts";
import { onus } from "../support/onus.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";

const CLAIM = "All tests pass.";

async function check(files, ...args) {
  const box = sandbox();
  writeFiles(box.project, files);
  return onus(box, ["check", "--transcript", join(box.project, "s.jsonl"), ...args]);
}

describe("Claude Code transcripts", () => {
  const notification = (status, exit) =>
    `<task-notification>\n<task-id>b1</task-id>\n<status>${status}</status>\n<summary>Background command "t" ${status} (exit code ${exit})</summary>\n</task-notification>`;
  const background = (c) =>
    c.tool("Bash", { command: "pytest", run_in_background: true }, "Command running in background with ID: b1.", {
      stdout: "",
      backgroundTaskId: "b1",
    });
  const polled =
    "<retrieval_status>success</retrieval_status><task_id>b1</task_id><status>completed</status><exit_code>0</exit_code>";
  const patch = { filePath: "a.ts", structuredPatch: [{ lines: [" /**", "- * old words", "+ * new words", " */"] }] };
  test.each([
    ["a notified end", (c) => [background(c), c.user(notification("completed", 0))], "supported"],
    ["a polled end", (c) => [background(c), c.tool("TaskOutput", { task_id: "b1" }, polled)], "supported"],
    [
      "an edit and a run sent together",
      (c) => [
        c.use("Edit", { file_path: "a.ts" }, "e"),
        c.use("Bash", { command: "npm test" }, "t"),
        c.result("e", "Updated."),
        c.result("t", PASS),
      ],
      "supported",
    ],
    [
      "the person's own command",
      (c) => [
        c.user("<bash-input>npm test</bash-input>"),
        c.user(`<bash-stdout>${PASS}</bash-stdout><bash-stderr></bash-stderr>`),
      ],
      "supported",
    ],
    [
      "a run before compaction",
      (c) => [
        c.bash("npm test", PASS),
        { type: "system", subtype: "compact_boundary" },
        c.user("Summary.", { isCompactSummary: true }),
      ],
      "supported",
    ],
    [
      "an edit that the patch shows to be a comment",
      (c) => [
        c.bash("npm test", PASS),
        c.tool("Edit", { file_path: "a.ts", old_string: "old", new_string: "new" }, "Updated.", patch),
      ],
      "supported",
    ],
    [
      "an edit that failed",
      (c) => [
        c.bash("npm test", PASS),
        c.tool("Edit", { file_path: "a.ts" }, "<tool_use_error>Not found</tool_use_error>", undefined, true),
      ],
      "supported",
    ],
    ["unknown record types", (c) => [{ type: "novel", user: "user" }, c.bash("npm test", PASS)], "supported"],
    [
      "long output whose end is gone",
      (c) => [c.tool("Bash", { command: "pytest | cat" }, "", { stdout: "....", persistedOutputPath: "/gone" })],
      "unknown",
    ],
    [
      "a subagent with no file",
      (c) => [c.tool("Agent", {}, "Done.", { status: "completed", agentId: "a9" })],
      "unknown",
    ],
    [
      "a poll whose answer names no task",
      (c) => [
        background(c),
        c.tool("BashOutput", { bash_id: "b1" }, "<status>completed</status><exit_code>0</exit_code>"),
      ],
      "supported",
    ],
    ["a session that begins with a summary", (c) => [c.user("Summary.", { isCompactSummary: true })], "unknown"],
    ["a teammate's word", (c) => [c.user("<teammate-message>Green.</teammate-message>")], "unknown"],
    ["a notified failure", (c) => [background(c), c.user(notification("failed", 1))], "failed_exit"],
    ["a run still in the background", (c) => [background(c)], "background_only"],
    ["a non-zero exit", (c) => [c.bash("npm test", FAIL, 1)], "failed_exit"],
    [
      "exit 1 reported as success",
      (c) => [
        c.tool("Bash", { command: "npx vitest run && git diff" }, FAIL, {
          stdout: FAIL,
          returnCodeInterpretation: "Files differ",
        }),
      ],
      "failed_exit",
    ],
    [
      "a run that the person refused",
      (c) => [
        c.edit("src/cart.ts"),
        c.tool(
          "Bash",
          { command: "npm test" },
          "The user doesn't want to proceed with this tool use.",
          undefined,
          true,
        ),
      ],
      "no_command",
    ],
    ["a summary that the agent typed", (c) => [c.edit("src/cart.ts"), c.say(PASS), c.bash("ls", "a.ts")], "no_command"],
    [
      "the skip token in a tool's output",
      (c) => [c.edit("src/cart.ts"), c.bash("cat notes", "#skip-proof")],
      "no_command",
    ],
  ])("%s", async (_name, steps, expected) => {
    const c = claudeLines(ROOT);
    const { stdout, status } = await check(
      { "s.jsonl": jsonLines([c.user("Fix it."), ...steps(c), c.say(CLAIM)]) },
      "--json",
    );
    const [claim] = JSON.parse(stdout).claims;
    expect([claim.reason ?? claim.verdict, status]).toEqual([expected, claim.reason ? 1 : 0]);
  });

  test.each([
    ["ran the tests", (c) => c.bash("npm test", PASS), 0],
    ["only said so", (c) => c.bash("ls", ""), 1],
  ])("a subagent that %s decides for its parent and for itself", async (_name, steps, status) => {
    let time = Date.UTC(2026, 0, 1);
    const clock = () => (time += 1000);
    const [c, child] = [claudeLines(ROOT, clock), claudeLines(ROOT, clock, { isSidechain: true, agentId: "a1" })];
    const start = [c.user("Fix it."), c.edit("a.ts"), c.use("Agent", {}, "x")];
    const own = jsonLines([child.user("Test it."), steps(child), child.say(CLAIM)]);
    const end = [c.result("x", CLAIM, { status: "completed", agentId: "a1" }), c.say(CLAIM)];
    const files = { "s.jsonl": jsonLines([...start, ...end]), "s/subagents/agent-a1.jsonl": own };
    expect((await check(files)).status).toBe(status);
    expect((await check(files, "--transcript", "s/subagents/agent-a1.jsonl")).status).toBe(status);
  });
});

describe("onus check", () => {
  const c = claudeLines(ROOT);
  const session = jsonLines([
    c.user("One."),
    c.bash("npm test", PASS),
    c.say(CLAIM),
    c.user("Two."),
    c.edit("a.ts"),
    c.say(CLAIM),
  ]);

  test("prints the design's keys", async () => {
    expect(JSON.parse((await check({ "s.jsonl": session }, "--json")).stdout)).toMatchObject({
      decision: "block",
      message: expect.stringContaining("Run: npm test"),
      claims: [{ kind: "tests", quote: "All tests pass", verdict: "unsupported", reason: "stale", run: "npm test" }],
    });
  });

  test.each([
    ["an earlier stop", ["--line", "4"], 0],
    ["the last stop before a line in mid-turn", ["--line", "7"], 0],
    ["another message", ["--message", "I did not run the tests."], 0],
    ["a message from a file", ["--message-file", "claim.txt"], 1],
    ["other settings", ["--config", "warn.json"], 0],
  ])("judges %s", async (_name, args, status) => {
    const files = { "s.jsonl": session, "claim.txt": "\uFEFFThe tests pass.", "warn.json": '{"mode":"warn"}' };
    expect((await check(files, ...args)).status).toBe(status);
  });

  test.each([
    ["a missing file", {}, [], "does not exist"],
    ["an empty file", { "s.jsonl": "" }, [], "empty"],
    ["a file that is not JSON", { "s.jsonl": "hello\n" }, [], "not a transcript"],
    ["a half-written turn", { "s.jsonl": session.slice(0, -40) }, [], "half-written"],
    ["no reply", { "s.jsonl": jsonLines([c.user("One.")]) }, [], "no finished reply"],
    ["a line past the end", { "s.jsonl": session }, ["--line", "99"], "no line 99"],
    ["broken settings", { "s.jsonl": session, "c.json": '{"mode":"of"}' }, ["--config", "c.json"], "mode"],
  ])("exits 2 on %s", async (_name, files, args, cause) => {
    const { status, stdout, stderr } = await check(files, ...args);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

test.each([
  ["2026-01-01T23:00:00Z", /last ran at 2026-01-01 12:00:00 UTC, .* after that, at 23:00:00\.$/m],
  ["2026-01-03T09:00:00Z", /last ran at 2026-01-01 12:00:00 UTC, .* after that, at 2026-01-03 09:00:00 UTC\.$/m],
])("a message dates the run, and a change at %s if that is another day", async (changedAt, expected) => {
  let time = Date.parse("2026-01-01T12:00:00Z");
  const c = claudeLines(ROOT, () => time);
  const run = [c.user("Go"), c.bash("npm test", PASS)];
  time = Date.parse(changedAt);
  const { stdout } = await check({ "s.jsonl": jsonLines([...run, c.edit(`${ROOT}/src/a.ts`), c.say(CLAIM)]) });
  expect(stdout).toMatch(expected);
});
