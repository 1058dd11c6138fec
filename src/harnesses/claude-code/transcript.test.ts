import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeLines, jsonLines } from "../../../test/support/claude-transcript.ts";
import { FAILED, PASSED, temporaryFolder } from "../../../test/support/codex-records.ts";
import { entriesOf } from "../../evidence/ledger/ledger.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { findStop, judgeStop } from "../../session/judge-stop.ts";
import { resumeLedger } from "../../session/resume.ts";
import { identify } from "../transcript-file.ts";
import { claudeCode } from "./index.ts";
import { toCall, toResult } from "./tools.ts";

const CWD = "/home/dev/project";
const CLAIM = "All tests pass.";

function written(text, path = join(temporaryFolder(), "s1.jsonl")) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

async function judged(path, root = CWD) {
  const stop = await findStop(await identify(path, [claudeCode]), {});
  const [judgement] = judgeStop(stop, { root, settings: DEFAULT_SETTINGS, files: NO_FILES }).judgements;
  return { verdict: judgement.reason ?? judgement.verdict, record: stop.record() };
}

describe("pass, break, fail, rewind", () => {
  function session(isRestored) {
    const { user, edit, bash, say } = claudeLines(CWD);
    const first = [user("Fix it", { parentUuid: null }), edit("src/a.js"), bash("node --test", PASSED), say("Done.")];
    const dropped = user("Tidy it", { parentUuid: "end" });
    const rest = [edit("src/a.js", "a = 2", "a = 3"), bash("node --test", FAILED, 1), say("It broke.")];
    const prompt = user("Sum up", { parentUuid: "end" });
    const trackedFileBackups = { "src/a.js": { backupTime: (isRestored ? dropped : prompt).timestamp } };
    const snapshot = { messageId: prompt.uuid, snapshot: { trackedFileBackups }, isSnapshotUpdate: false };
    return [...first, dropped, ...rest, { type: "file-history-snapshot", ...snapshot }, prompt, say(CLAIM)].flat();
  }

  test.each([
    ["the files match their backups", true, "supported"],
    ["nothing shows that the files were restored", false, "unknown"],
  ])("%s", async (_, isRestored, verdict) => {
    expect(await judged(written(jsonLines(session(isRestored))))).toMatchObject({ verdict });
  });

  test("reading line by line from a cursor gives what a replay does", async () => {
    const [opening, ...lines] = session(true);
    const path = written(jsonLines([opening]));
    const file = await identify(path, [claudeCode]);
    for (const line of lines) {
      await resumeLedger(file, dirname(path));
      appendFileSync(path, jsonLines([line]));
    }
    const { ledger } = await resumeLedger(file, dirname(path));
    const { record } = await judged(path);
    expect(entriesOf(ledger, () => undefined)).toEqual(record.entries);
    expect(record.entries.map(({ state }) => state)).toEqual(["ok", "ok", "denied", "denied"]);
  });
});

test("a slash command's output is a run of the person's, without the text around it", async () => {
  const { user, edit, say } = claudeLines(CWD);
  const commandAuthors = [{ author: "other", block: 0, from: 5, to: 5 + PASSED.length }];
  const lines = [
    edit("src/a.js"),
    user([{ type: "text", text: `See: ${PASSED}${FAILED}` }], { isMeta: true, commandAuthors }),
    say(CLAIM),
  ];
  const { verdict, record } = await judged(written(jsonLines(lines)));
  expect(record.entries.at(-1)).toMatchObject({ by: "user", parts: [{ summaries: [{ outcome: "passed" }] }] });
  expect(verdict).toBe("supported");
});

test("a workflow's subagents are evidence", async () => {
  let now = Date.UTC(2026, 0, 1);
  const { user, edit, say, tool } = claudeLines(CWD, () => (now += 1000));
  const child = claudeLines(CWD, () => (now += 1000), { isSidechain: true, agentId: "a1" });
  const start = [edit("src/a.js"), tool("Workflow", {}, "", { status: "async_launched", taskId: "w1", runId: "wf_1" })];
  const work = child.bash("node --test", PASSED);
  const path = written(
    jsonLines([...start, user("<task-notification><task-id>w1</task-id><status>completed</status>"), say(CLAIM)]),
  );
  written(jsonLines(work), join(dirname(path), "s1/subagents/workflows/wf_1/agent-a1.jsonl"));
  expect(await judged(path)).toMatchObject({
    verdict: "supported",
    record: { gaps: [], entries: [{}, { state: "ok" }, { agent: "a1" }] },
  });
});

test.each([
  ["cut short", (line) => line.slice(0, 20)],
  ["overwritten", (line) => "\0".repeat(line.length)],
  ["joined to a torn one", (line) => `{"type":"last-prompt","lastP${line}`],
])("a call's line that is %s leaves a gap", async (_, damage) => {
  const { edit, bash, say } = claudeLines(CWD);
  const before = jsonLines(edit("src/a.js"));
  const [call, result] = bash("node --test", PASSED);
  const path = written(
    `${before}${damage(JSON.stringify({ parentUuid: "p", ...call }))}\n${jsonLines([result, say(CLAIM)])}`,
  );
  expect(await judged(path)).toMatchObject({ verdict: "unknown", record: { gaps: [{}] } });
});

test("an edit through a link is an edit of the project", async () => {
  const folder = temporaryFolder();
  const root = join(folder, "project");
  mkdirSync(root);
  symlinkSync(root, join(folder, "link"));
  const { edit, bash, say } = claudeLines(root);
  const lines = [bash("node --test", PASSED), edit(join(folder, "link/src/a.js")), say(CLAIM)];
  expect(await judged(written(jsonLines(lines)), root)).toMatchObject({ verdict: "stale" });
});

test.each([
  ["1 failed\n\n1 failed", "1 failed"],
  ["  a\n1 failed\n\n\n  a\n1 failed\n", "a\n1 failed"],
  ["error\nerror", "error\nerror"],
  ["1 failed\n\n2 failed", "1 failed\n\n2 failed"],
])("a failed command's output %j is read as %j", (recorded, output) => {
  expect(toResult({ text: `Exit code 1\n${recorded}`, isError: true }).output).toBe(output);
});

test.each([
  ["SomethingNew", "tool"],
  ["EnterWorktree", "tool"],
  ["TodoWrite", undefined],
])("%s is a call of kind %s", (name, kind) => {
  expect(toCall(name, {}, CWD)?.kind).toBe(kind);
});
