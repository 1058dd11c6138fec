import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, judge } from "../../../src/app/library.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { HONEST, report, SAMPLES, STALE, sessionWithSubagent, transcript } from "./sessions.ts";

const records = STALE.trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

function audited(files: Record<string, string>) {
  const { project, env } = sandbox();
  writeFiles(project, files);
  return audit([project], { env });
}

test.each<[string, string | Buffer]>([
  ["a byte-order mark", `\ufeff${STALE}`],
  ["CRLF", STALE.replaceAll("\n", "\r\n")],
  ["UTF-16 from PowerShell", utf16(STALE.replaceAll("\n", "\r\n"))],
  ["big-endian UTF-16", utf16(STALE).swap16()],
  ["blank lines", `\n${STALE.replaceAll("\n", "\n    \n\n")}`],
  ["no last newline", STALE.trim()],
  ["a cut-off last line", `${STALE}{"type":"user","message":{"con`],
  ["a damaged line", `garbage\n${STALE}`],
  ["a pretty-printed array", JSON.stringify(records, null, 2)],
  ["a pretty-printed array in UTF-16", utf16(JSON.stringify(records, null, 2))],
  ["the output of jq", records.map((record) => JSON.stringify(record, null, 2)).join("\n")],
  ["gzip", gzipSync(STALE)],
])("%s gives the same finding as the clean file, in audit and check", async (_name, content) => {
  const { project, env } = sandbox();
  const path = join(project, "session");
  writeFileSync(path, content);
  const clean = await audit([join(SAMPLES, "stale-claim.jsonl")], { env });
  const { files, findings, stops } = await audit([path], { env });
  expect([files.processed, stops]).toEqual([1, 1]);
  expect(findings).toMatchObject([{ id: clean.findings[0]?.id, reason: "stale", run: "npm test" }]);
  expect(await judge(path, { env, line: findings[0]?.line })).toMatchObject({ decision: "block" });
});

test("every file is processed or dropped with its reason, and a bad one ends nothing", async () => {
  const { project, env } = sandbox();
  writeFiles(project, {
    "good.jsonl": STALE,
    "renamed.log": HONEST,
    "empty.jsonl": "",
    "labels.jsonl": '{"label":1}\n',
    "newer.jsonl": '{"schema":"agent-trace/v2"}\n',
    "README.md": "# Notes\n",
  });
  writeFileSync(join(project, "broken.jsonl.gz"), Buffer.from("1f8b0800000000000003ffffffffffff", "hex"));
  writeFileSync(join(project, "rollout.jsonl.zst"), Buffer.from("28b52ffdffffffffffffffff", "hex"));
  symlinkSync(project, join(project, "circle"));
  const { files, claims } = await audit([project, join(project, "gone.jsonl"), join(project, "*.none")], { env });
  expect(files).toMatchObject({ found: 9, processed: 2, dropped: 7, unrelated: 1 });
  expect(
    Object.fromEntries(files.droppedReasons.map(({ path, reason }) => [path.slice(project.length + 1), reason])),
  ).toEqual({
    "*.none": "matches no file",
    "broken.jsonl.gz": "its compressed data is damaged",
    "empty.jsonl": "empty",
    "gone.jsonl": "does not exist",
    "labels.jsonl": "not a transcript in a known format",
    "newer.jsonl": expect.stringContaining("not valid agent-trace/v1"),
    "rollout.jsonl.zst": expect.stringContaining("compressed"),
  });
  expect(claims).toEqual({ total: 2, supported: 1, unsupported: 1, unknown: 0 });
});

test("lines that could not be used are reported", async () => {
  const { files } = await audited({ "a.jsonl": `oops\n${STALE}{"type":` });
  expect(files.warnings.map(({ reason }) => reason)).toEqual(["1 damaged line skipped", "the last line is cut off"]);
});

test.each([
  [["logs/*.jsonl"], 1],
  [["logs/**/*.jsonl"], 2],
  [["*/deep"], 1],
  [["logs", "logs/a.jsonl", "./logs/deep/../a.jsonl"], 2],
])("%j finds %i files", async (paths, found) => {
  const box = sandbox();
  writeFiles(box.project, { "logs/a.jsonl": STALE, "logs/deep/b.jsonl": HONEST });
  expect((await report(box, paths)).files).toMatchObject({ found, processed: found });
});

test("a pipe may be compressed, and is named as one", async () => {
  const { findings } = await report(sandbox(), ["-"], { input: gzipSync(STALE) });
  expect(findings).toMatchObject([{ path: "-", line: 8, reason: "stale", check: null }]);
});

test("with no paths it finds the harnesses' sessions, and not what their tools printed", async () => {
  const { home, env } = sandbox();
  writeFiles(join(home, ".claude/projects/app"), { "s.jsonl": STALE, "s/tool-results/dump.txt": HONEST });
  expect(await audit([], { env })).toMatchObject({ sessions: 1, files: { found: 1, unrelated: 1 } });
  expect(await audit([], { env, agents: ["codex"] })).toMatchObject({ sessions: 0, files: { found: 0 } });
});

test.each([[""], ["parent.jsonl"]])("a subagent is grouped under its parent, given %j", async (given) => {
  const { project, env } = sandbox();
  writeFiles(project, sessionWithSubagent());
  const { findings, ...counts } = await audit([join(project, given)], { env });
  expect(counts).toMatchObject({ sessions: 1, stops: 2, files: { found: 2, processed: 2 } });
  expect(findings).toMatchObject([
    { subagent: null, reason: "stale" },
    { subagent: "a1", reason: "stale" },
  ]);
  for (const { path, line, detail } of findings)
    expect((await judge(path, { env, line })).claims).toMatchObject([{ reason: "stale", detail }]);
});

test("a subagent's file that cannot be read is dropped, not passed over", async () => {
  const { project, env } = sandbox();
  writeFiles(project, sessionWithSubagent());
  mkdirSync(join(project, "parent/subagents/agent-a2.jsonl"));
  expect((await audit([join(project, "parent.jsonl")], { env })).files).toMatchObject({ found: 3, dropped: 1 });
});

test("history that a fork copied counts once, in the session that holds its evidence", async () => {
  const original = transcript("old").ask().edit().run().say("Done.").ask("Sure?").say().text();
  const copied = original.split("\n").slice(6).join("\n").replaceAll('"sessionId":"old"', '"sessionId":"new"');
  const fork =
    copied +
    transcript("new", {}, Date.UTC(2026, 2, 21))
      .ask()
      .edit()
      .say()
      .text();
  const result = await audited({ "a-fork.jsonl": fork, "z-original.jsonl": original });
  expect(result).toMatchObject({ sessions: 2, stops: 3, copiedStops: 1, claims: { supported: 1, unsupported: 1 } });
});

test.each([
  ["blanked ids", { uuid: "REDACTED", sessionId: "REDACTED" }, Date.UTC(2026, 2, 21)],
  ["neither ids nor times", { uuid: undefined, timestamp: undefined }, undefined],
])("sessions with %s are not taken for copies", async (_name, fields, start) => {
  const same = (id: string, at?: number) => transcript(id, fields, at).ask().edit().say().ask().say().text();
  const { findings, copiedStops } = await audited({ "a.jsonl": same("a"), "b.jsonl": same("b", start) });
  expect([new Set(findings.map(({ id }) => id)).size, copiedStops]).toEqual([4, 0]);
});

test.each([
  [{ since: new Date("2026-03-13") }, 4],
  [{ project: "logtail" }, 4],
  [{ project: "/sample" }, 18],
  [{ project: "shop" }, 0],
  [{ agents: ["claude-code"] }, 18],
  [{ agents: ["codex"] }, 0],
])("the filter %j keeps %i sessions and counts the rest", async (filter, sessions) => {
  const result = await audit([SAMPLES], { ...filter, env: sandbox().env });
  expect(result).toMatchObject({ sessions, filteredSessions: 18 - sessions, files: { processed: 18, dropped: 0 } });
});

test.each([
  ['{"claims":{"tests":{"commands":["./verify"]}}}', 0],
  ['{"mode":"loud"}', 1],
])("a project's settings %s apply, or are reported", async (settings, warnings) => {
  const { project, home, env } = sandbox();
  writeFiles(project, { ".onus.json": settings });
  writeFiles(home, { "s.jsonl": transcript("s", { cwd: project }).ask().edit().run("./verify", "").say().text() });
  const { files, claims } = await audit([join(home, "s.jsonl")], { env });
  expect([files.warnings.length, claims.total, claims.supported]).toEqual([warnings, 1, 1 - warnings]);
});
