import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parseRate, parseSince } from "../../../src/app/commands/audit/option-values.ts";
import { redactor } from "../../../src/app/commands/audit/redact.ts";
import { ONUS, onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { HONEST, report, rows, STALE, sessionWithSubagent, transcript } from "./sessions.ts";

const FORMATS = ["text", "json", "jsonl", "md", "html"];

function twoSessions() {
  const box = sandbox();
  writeFiles(box.project, { "stale.jsonl": STALE, "honest.jsonl": HONEST, "notes.txt": "hello" });
  return box;
}

test.each([
  [".", 0, ""],
  [". --ci", 1, "50.0%, is over the limit of 0.0%"],
  [". --ci --max-unsupported-rate 0.5", 0, ""],
  [". --ci --max-unsupported-rate 49%", 1, "over the limit"],
  [". --max-unsupported-rate 0.1", 0, "Add --ci"],
  ["honest.jsonl --ci --source claude-code", 0, ""],
  [". --max-unsupported-rate 5", 2, "from 0 to 1"],
  [". --since 01/02/2026", 2, "2026-03-01"],
  [". --agent nobody", 2, "claude-code"],
  [". --rows hand-overs", 2, "--format jsonl"],
  [". --demo", 2, "not both"],
  [". --config gone.json", 2, "gone.json"],
  [". --config .proof-of-done.yaml", 2, "docs/proof-of-done.md"],
  [". --out stale.jsonl", 2, "would be overwritten"],
  [". --out no/such/report.md", 2, "its folder does not exist"],
  ["notes.txt", 3, "no readable session"],
  ["stale.jsonl --source agent-trace", 3, "no readable session"],
  ["--claude-projects", 3, "try --demo"],
])("onus audit %s exits %i", async (args, status, said) => {
  const box = twoSessions();
  expect(await onus(box, ["audit", ...args.split(" ")])).toMatchObject({
    status,
    stderr: expect.stringContaining(said),
  });
  expect(readdirSync(box.project)).toHaveLength(3);
  expect(readdirSync(box.home)).toEqual([]);
});

test.each([
  ["2026-03-01", "2026-03-01T00:00:00Z"],
  ["2026-03-01T09:30+02:00", "2026-03-01T07:30:00Z"],
  ["36h", "2026-03-08T12:00:00Z"],
  ["1 week", "2026-03-03T00:00:00Z"],
])("--since %s means %s", (given, meant) => {
  expect(parseSince(given, Date.UTC(2026, 2, 10))).toBe(Date.parse(meant));
});

test.each(["", "%", "7", "-1", "0,5", "2026-02-30", "2026-13-01", "3m"])("%j is neither a time nor a rate", (given) => {
  expect(() => parseSince(given)).toThrow("Give");
  expect(() => parseRate(given)).toThrow("Give");
});

test("the JSON report has the contract's keys", async () => {
  expect(await report(twoSessions(), ["."])).toMatchObject({
    files: { found: 2, processed: 2, dropped: 0, droppedReasons: [] },
    sessions: 2,
    stops: 2,
    claims: { total: 2, supported: 1, unsupported: 1, unknown: 0 },
    rate: { value: 0.5, low: expect.closeTo(0.095, 2), high: expect.closeTo(0.905, 2) },
    findings: [
      { path: "stale.jsonl", line: 8, kind: "tests", quote: "All 31 tests pass", reason: "stale", run: "npm test" },
    ],
  });
});

test("the demo's first screen is labelled and has what matters, and the manual shows it as it is", async () => {
  const { stdout } = await onus(sandbox(), ["audit", "--demo"]);
  const firstScreen = stdout.split("\n").slice(0, 24).join("\n");
  expect(firstScreen).toMatch(
    /^Demo: made-up.*1\. Red called green.*2\. Changed after.*3\. Never run.*hand-overs went out unchecked.*getting better.*too few to tell.*Next: Run `onus init` in shop-api/s,
  );
  expect(readFileSync(join(ONUS, "../../docs/audit.md"), "utf8")).toContain(stdout.split("\n\nTo look")[0]);
});

test("a finding's command can be pasted into a shell in another folder, and explains it", async () => {
  const box = sandbox();
  writeFiles(box.project, {
    "it's $(here).jsonl": STALE + transcript("later").ask().run().say().text(),
    settings: "{}",
  });
  const [finding] = (await report(box, [".", "--config", "settings"])).findings;
  const script = `onus() { node "$0" "$@"; }; ${finding?.check}; echo "exit $?"`;
  const printed = execFileSync("sh", ["-c", script, ONUS], { cwd: box.home, env: box.env, encoding: "utf8" });
  expect(printed).toMatch(/unsupported \(stale\).*exit 1/s);
});

test.each(["text", "md", "html"])(
  "in %s, an empty, an all-unknown and a redacted report explain themselves",
  async (format) => {
    const box = twoSessions();
    writeFiles(box.project, {
      quiet: transcript("q").ask().say("Here is the plan.").text(),
      opaque: transcript("o").ask().edit().run("./frob", "").say().text(),
    });
    const shown = async (...args: string[]) =>
      (await onus(box, ["audit", ...args, "--format", format])).stdout.replace(/<script.*/s, "").replace(/\s+/g, " ");
    const [empty, filtered, unknown, redacted] = await Promise.all([
      shown("quiet"),
      shown("quiet", "--project", "other"),
      shown("opaque"),
      shown("stale.jsonl", "--redact"),
    ]);
    expect(empty).toMatch(/No claims were found: no reply says.*No push or pull request.*Nothing calls for action/);
    expect(filtered).toMatch(/The filters left no session.*widen the filters/);
    expect(unknown).toMatch(
      /Nothing could be judged.*something ran that Onus cannot read.*Name your own check commands/,
    );
    expect(unknown).not.toContain("0.0%");
    expect(redacted).toMatch(/Redacted: each quote.*but a source file changed after the last run/);
  },
);

test("--ci adds to the job summary, and --out takes its format from the name", async () => {
  const box = twoSessions();
  writeFiles(box.home, { summary: "Earlier\n" });
  const summary = join(box.home, "summary");
  await onus(box, ["audit", ".", "--ci", "--out", "report.html"], { env: { GITHUB_STEP_SUMMARY: summary } });
  expect(readFileSync(summary, "utf8")).toMatch(/^Earlier\n# Onus audit.*2 found = 2 processed.*over the limit/s);
  expect(readFileSync(join(box.project, "report.html"), "utf8")).toMatch(/^<!doctype html>/);
});

test("rows are flat, and keep their ids on another machine", async () => {
  const elsewhere = sandbox();
  writeFiles(elsewhere.project, { "moved/copy.jsonl": `\n${STALE}` });
  const [all, [moved]] = await Promise.all([rows(twoSessions(), ["."]), rows(elsewhere, ["."])]);
  expect(all.map(({ id, verdict }) => [id === moved?.id, verdict])).toEqual([
    [true, "unsupported"],
    [false, "supported"],
  ]);
  expect(all.flatMap(Object.values).filter((value) => value !== null && typeof value === "object")).toEqual([]);
});

test.each(FORMATS)("in %s, a transcript's text stays text and its secrets are masked", async (format) => {
  const box = sandbox();
  const hostile = "\u001b[2J\u009b\u202e<img src=x>[a](b)|`";
  const session = transcript("s", { cwd: `/nowhere/${hostile}` })
    .ask()
    .run("API_TOKEN=hunter2hunter2 node --test");
  writeFiles(box.project, { [`${hostile}.jsonl`]: session.edit(`${hostile}.js`).push().say().text() });
  const { stdout } = await onus(box, ["audit", ".", "--format", format, "--export-traces", "traces"]);
  expect(stdout).toMatch(/stale|Changed after the run/);
  for (const unwanted of ["\u001b", "\u009b", "\u202e", "hunter2"]) expect(stdout).not.toContain(unwanted);
  expect(readFileSync(join(box.project, "traces"), "utf8")).not.toContain("hunter2");
  if (format === "md") expect(new MarkdownIt({ html: true, linkify: true }).render(stdout)).not.toMatch(/<(?:img|a) /);
});

test.each(FORMATS)("in %s, redaction leaves no quote, command, path or id anywhere", async (format) => {
  const box = sandbox();
  writeFiles(box.project, {
    ...sessionWithSubagent(),
    "private.jsonl": "{}\n",
    "stale.jsonl": `oops\n${STALE}`,
    "pushed.jsonl": transcript("p").ask().run().edit().push().text(),
  });
  const args = [
    "audit",
    box.project,
    "--format",
    format,
    "--redact",
    "--ci",
    "--export-traces",
    join(box.home, "traces"),
  ];
  const { stdout, stderr } = await onus(box, args, { env: { GITHUB_STEP_SUMMARY: join(box.home, "summary") } });
  const written = ["traces", "summary"].map((name) => readFileSync(join(box.home, name), "utf8"));
  expect(stdout).toMatch(/h:[0-9a-f]{12}:len=\d+/);
  expect([stdout, stderr, ...written].join()).not.toMatch(
    /tests pass|git push|npm test|node --test|cart|sum\.js|shop-api|nowhere|private|\.jsonl|onus-test|sample-stale|toolu_|launch|"a1"|Discount/,
  );
  expect((await onus(box, ["trace", "validate", join(box.home, "traces")])).status).toBe(0);
});

test("a salt fixes the digests, which are random without one", async () => {
  const box = twoSessions();
  const quote = async (...args: string[]) => (await rows(box, ["stale.jsonl", ...args]))[0]?.quote;
  expect(redactor("s1")("hello")).toBe("h:137a014c71e6:len=5");
  expect(redactor("s1")("é😀")).toMatch(/:len=2$/);
  expect(await quote("--salt", "s1")).toBe(redactor("s1")("All 31 tests pass"));
  expect(await quote("--redact")).not.toBe(await quote("--redact"));
});
