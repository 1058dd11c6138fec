import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { brief } from "../../../test/support/runner-captures.ts";
import { plainText, readSummaries } from "./index.ts";
import { TOOLS } from "./registry.ts";

describe("fragments and several runs", () => {
  it.each([
    [
      "a failed suite beside passing tests",
      "Test Suites: 1 failed, 2 passed, 3 total\nTests:       9 passed, 9 total",
      "jest tests failed 9/0/0",
    ],
    ["file lines alone", "PASS src/a.test.ts\nPASS src/b.test.ts", "jest tests passed partial"],
    [
      "a red run, then a green one",
      "Tests:       1 failed, 1 total\nTests:       1 passed, 1 total",
      "jest tests failed 0/1/0; jest tests passed 1/0/0",
    ],
    [
      "a green run, then failure lines",
      "4 passed in 0.10s\nFAILED tests/test_a.py::test_one - no",
      "pytest tests passed 4/0/0; pytest tests failed partial",
    ],
    ["a long pytest run", "== 9 passed, 2 warnings, 1 rerun in 75.20s (0:01:15) ==", "pytest tests passed 9/0/0"],
    ["expected failures", "Ran 3 tests in 0.1s\n\nOK (expected failures=1)", "unittest tests passed 3/0/0"],
    ["the end of a failed Go run", "ok  \tdemo/b\t0.1s\nok  \tdemo/c\t(cached)\nFAIL", "go test tests failed"],
    ["a Go failure among passes", "--- FAIL: TestOne (0.00s)\nok  \tdemo/b\t0.1s", "go test tests failed partial"],
    [
      "a Go package twice",
      "ok  \tdemo/a\t0.1s\n--- FAIL: TestOne (0.00s)\nFAIL\nFAIL\tdemo/a\t0.1s\nFAIL",
      "go test tests passed partial; go test tests failed",
    ],
    [
      "a linter's line of great length",
      `a.go:1:2: string ${"x".repeat(900)} repeats (goconst)`,
      "golangci-lint lint failed partial",
    ],
    [
      "the end of a Cargo run",
      "   Doc-tests demo\n\ntest result: ok. 0 passed; 0 failed; 0 ignored",
      "cargo test tests empty 0/0/0 partial",
    ],
    ["one package without tests", "docs:test: No test files found, exiting with code 0", "vitest tests empty partial"],
    [
      "hooks of two kinds",
      `${"ruff".padEnd(73, ".")}Passed\n${"pytest".padEnd(73, ".")}Failed`,
      "pre-commit lint passed; pre-commit tests failed",
    ],
    ["numbered lines", "41:      Tests  5 passed (5)", "vitest tests passed 5/0/0"],
    [
      "interleaved packages",
      "a:test:  3 pass\nb:test:  1 pass\nb:test:  1 fail\na:test:  0 fail",
      "bun test tests failed 1/1/0; bun test tests passed 3/0/0",
    ],
    [
      "two tools",
      "All checks passed!\nSuccess: no issues found in 3 source files",
      "ruff lint passed; mypy typecheck passed",
    ],
    ["a project's own script", "Results: 12 passed, 1 failed", "test script tests failed 12/1/0"],
    [
      "a remote that cannot be reached",
      "fatal: Could not read from remote repository.",
      "git push push failed ambiguous",
    ],
  ])("reads %s", (_, output, expected) => {
    expect(brief(output)).toBe(expected);
  });
});

describe("tools that were not captured, in wording written from knowledge of them", () => {
  it.each([
    ["lint\tpass\t31s\thttps://example.com/1\t\ndocs\tskipping\t0\thttps://example.com/2\t", "gh ci passed"],
    ["lint\tpass\t31s\thttps://example.com/1\t\ntest\tpending\t0\thttps://example.com/2\t", "gh ci pending"],
    ["test\tfail\t1m2s\thttps://example.com/1\t\nlint\tpending\t0\thttps://example.com/2\t", "gh ci failed"],
    ["* main CI · 1234567\n✓ main CI · 1234567", "gh ci passed"],
    ["Run CI (1234567) has already completed with 'failure'", "gh ci failed"],
    [
      "completed\tsuccess\tFix\tCI\tmain\tpush\t1234568\t1m\tnow\ncompleted\tfailure\tAdd\tCI\tmain\tpush\t1234567\t1m\tnow",
      "gh ci passed partial",
    ],
    ['{"statusCheckRollup":[{"__typename":"CheckRun","conclusion":"","status":"QUEUED"}]}', "gh ci pending partial"],
    ["Test run summary: Passed!\n  total: 3\n  failed: 0\n  succeeded: 2\n  skipped: 1", "dotnet tests passed 2/0/1"],
    [
      "Test run summary: Passed!\n  total: 3\n  failed: 0\n  succeeded: 0\n  skipped: 3",
      "dotnet tests empty 0/0/3 partial",
    ],
    [
      "Executed 0 tests, with 0 failures (0 unexpected)\n** TEST SUCCEEDED **",
      "swift tests empty 0/0/0 partial; xcodebuild tests empty",
    ],
    ["[info] Passed: Total 0, Failed 0, Errors 0, Passed 0", ""],
    ["[info] No tests to run for Test / testOnly", "sbt tests empty"],
    ["▲ Production      https://shop-1a2b.vercel.app", "vercel deploy passed partial"],
    ["🎉 7 tests passed, 1 skipped.", "dart tests passed 7/0/1"],
    ["::error::6 tests passed, 1 failed.", "dart tests failed 6/1/0"],
    ["• Running lint in 3 packages\n WARNING  No tasks were executed as part of this run.", "turbo lint empty"],
    ["• Running lint in 3 packages\n Tasks:    3 successful, 3 total", ""],
    [
      "No tasks were executed as part of this run.",
      "turbo tests empty; turbo build empty; turbo lint empty; turbo typecheck empty",
    ],
    ["Pipeline state: running", "glab ci pending"],
    [
      "Passed!  - Failed:     0, Passed:     7, Skipped:     1, Total:     8, Duration: 9 ms - A.dll (net8.0)",
      "dotnet tests passed 7/0/1",
    ],
    [
      "Com falha! – Com falha:     2, Aprovado:     5, Ignorado:     0, Total:     7, Duração: 9 ms - A.dll (net8.0)",
      "dotnet tests failed 5/2/0",
    ],
    [
      "成功!   -失敗:     0、合格:     3、スキップ:     0、合計:     3、期間: 9 ms - A.dll (net8.0)",
      "dotnet tests passed 3/0/0",
    ],
    ["Gesamtzahl Tests: 4\n     Bestanden: 3\n     Nicht bestanden: 1", "dotnet tests failed 3/1/0"],
    ["[info] Tests: succeeded 4, failed 0, canceled 0, ignored 1, pending 0", "sbt tests passed 4/0/1"],
    [
      "Test Suite 'All tests' passed at noon.\n\t Executed 4 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds",
      "swift tests passed 4/0/0",
    ],
    ["** TEST FAILED **", "xcodebuild tests failed"],
    ["00:02 +6 ~1 -2: Some tests failed.", "dart tests failed 6/2/1"],
    ["    ✖  1 of 3 failed (33%)    00:09    9    8    1    -    -", "cypress tests failed"],
    [" [ERROR] Found 2 errors", "phpstan typecheck failed"],
    ["#9 naming to docker.io/library/demo done", "docker build build passed"],
    ['Waiting for deployment "web" rollout to finish: 1 of 2 updated', "kubectl deploy pending partial"],
    [
      'Waiting for deployment "web" rollout to finish: 1 of 2\ndeployment "web" successfully rolled out',
      "kubectl deploy passed",
    ],
    ["Error: UPGRADE FAILED: timed out", "helm deploy failed"],
    ["✔  Deploy complete!", "firebase deploy passed"],
  ])("%j", (output, expected) => {
    expect(brief(output)).toBe(expected);
  });
});

describe("look-alikes", () => {
  it.each([
    "",
    'expect(output).toBe("Tests: 1 failed, 2 total");',
    'print("3 passed in 0.10s")',
    "// test result: FAILED. 0 passed; 1 failed; 0 ignored",
    "# 3 passed in 0.10s",
    "+Tests:       1 failed, 1 total",
    "-FAIL\tdemo/a\t0.1s",
    "@@ -1,3 +1,3 @@\n Tests:       1 failed, 1 total\n-a\n+b\n  2 failing",
    "notes.txt:12:Tests:       1 failed, 1 total",
    "Expected: 3 passed in 0.10s\nReceived: nothing",
    "test\tRun tests\t2025-01-01T00:00:00Z FAIL\tdemo/a\t0.1s",
    "  ✓ reports 2 failed uploads (3 ms)",
    "  ✓ prints error TS2322: for a wrong type",
    'const line = "a.ts(1,1): error TS2322: no";',
    "    a_test.go:12: error: 1 failed",
    "a.go:12:3:\treturn undefined",
    "./a.go:3:6: can inline main",
    "ERROR 2025-01-01 connection failed, retrying",
    "[ERROR] request failed",
    "error: could not open file",
    "FAIL",
    "FAILED",
    "OK",
    "ok then",
    "PASS",
    "3 failed",
    "2 pending",
    "5 tests passed",
    "1 error",
    "     Failed: 3",
    "Uploaded 3 files, 1 failed in 2.0s",
    "The tests: 3 passed, 1 failed, and I will look into it",
    "abc1234 Fix: all 5 tests passed",
    "[2025-01-01 1234567] started",
    "[worker 12345678] started",
    "From example.com:demo\n   abc1234..def5678  main       -> origin/main",
    " * [new branch]      side       -> origin/side",
    "Successfully built demo",
    "Successfully installed pytest-8.0.0",
    "added 12 packages in 2s",
    "+ left-pad@1.3.0",
    "STATUS: failed",
    "Loading.......Failed",
    '{"conclusion":"the test failed"}',
    "Uptime 00:12:30.55",
  ])("%j", (output) => {
    expect(readSummaries(output)).toEqual([]);
  });

  it("finds nothing in the readers' own source, which holds every keyword", () => {
    const folder = new URL(".", import.meta.url);
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
    expect(files.flatMap((file) => readSummaries(readFileSync(new URL(file, folder), "utf8")))).toEqual([]);
  });
});

// Anything worse than linear would run for minutes on these, far past the time limit.
describe("a megabyte of hostile output", { timeout: 60_000 }, () => {
  const keywords = TOOLS.flatMap((tool) => tool.readers ?? []).flatMap(({ rules }) =>
    rules.map((rule) => rule.keyword),
  );
  const megabyteOf = (text: string) => text.repeat(Math.ceil(1e6 / text.length));

  it.each([
    ["every keyword on one line", keywords.join("")],
    ["keywords after digits", keywords.map((keyword) => `${"1".repeat(280)}${keyword}?\n`).join("")],
    ["keywords after dots", keywords.map((keyword) => `a${".".repeat(280)}${keyword}?\n`).join("")],
    ["keywords before spaces", keywords.map((keyword) => `${keyword}1${" ".repeat(280)}?\n`).join("")],
    ["escapes", "\x1b[1;\x1b]a\x1b[1A\x1b[mb"],
  ])("%s", (_, text) => {
    expect(readSummaries(plainText(megabyteOf(text))).every(({ line }) => line.length <= 160)).toBe(true);
  });
});
