import { describe, expect, test } from "vitest";
import { captures } from "../../../test/support/runner-captures.ts";
import { parseShell } from "../shell/index.ts";
import { checksOf, endsInCrash, neverStarted, plainText, readSummaries, refusesToDeploy } from "./index.ts";

const invocation = (command) => parseShell(command, "/p").invocations[0];
const captured = (name) => plainText(captures().find((capture) => capture.name === name).output);

test.each([
  ["pytest --ignore=tests/slow", "filtered"],
  ["pytest --deselect tests/a.py::b", "filtered"],
  ["pytest --ignore .venv", ""],
  ["vitest run --exclude e2e", "filtered"],
  ["go test -skip Slow ./...", "filtered"],
  ["cargo test --no-fail-fast -- --skip slow", "filtered"],
  ["cargo test", "failsFast"],
  ["pytest -xq", "failsFast"],
  ["jest --bail", "failsFast"],
  ["eslint --ignore-pattern a .", ""],
  ["dotnet test", "needsSummary"],
  ["dotnet test --no-build", "needsSummary mayBeOutdated"],
  ["xcodebuild test -only-testing:App/One", "filtered needsSummary"],
  ["sbt 'testOnly *One'", "filtered needsSummary"],
  ["sbt testFull", ""],
  ["vercel --prod --no-wait", "returnsEarly"],
  ["gh pr checks", "failuresFirst"],
  ["gh run watch 1 --exit-status", ""],
  ["gh run watch 1", "needsSummary"],
  ["gh run list", "needsSummary mayBeOutdated"],
  ["gh run list --commit abc1234", "needsSummary"],
  ["git commit --no-verify -m x", "hooksBypassed"],
  ["git commit -nm x", "hooksBypassed"],
  ["git push --no-verify", "hooksBypassed"],
  ["git commit -am --no-verify-is-bad", ""],
  ["git commit --amend -m x", ""],
])("%s is marked %j", (command, expected) => {
  const [check] = checksOf(invocation(command));
  const marks = "filtered failsFast needsSummary failuresFirst mayBeOutdated returnsEarly hooksBypassed".split(" ");
  expect(marks.filter((mark) => check[mark]).join(" ")).toBe(expected);
});

describe("a summary", () => {
  const last = (output) => readSummaries(output).findLast(({ kind }) => kind === "tests");

  test.each([
    "vitest",
    "jest",
    "pytest",
    "go-test",
    "cargo-test",
    "nextest",
    "bun",
    "node-spec",
    "node-tap",
    "mocha",
    "rspec",
  ])("of %s names what failed, and nothing else", (runner) => {
    const { failures } = last(captured(`${runner} fail`));
    expect(failures.join()).toMatch(/breaks|demo d/i);
    expect(failures.join()).not.toMatch(/retries|later|reports/i);
    expect(last(captured(`${runner} pass`)).failures).toBeUndefined();
  });

  test("names a limited number of failures", () => {
    const lines = Array.from({ length: 50 }, (_, index) => `FAILED a.py::test_${index}`);
    expect(last(lines.join("\n")).failures).toHaveLength(20);
  });

  test.each([
    ["!!! stopping after 1 failures !!!\n1 failed, 2 passed in 0.1s", "stoppedEarly"],
    ["Test Suites: 1 failed, 1 of 9 total\nTests: 1 failed, 1 total", "stoppedEarly"],
    ["1 failed, 2 passed in 0.1s", ""],
    ["collected 9 items\na.py::test_one PASSED [ 11%]", "unfinished"],
    ["a.py::test_one PASSED [ 11%]", ""],
    [captured("pytest fail-load"), "neverStarted"],
    ["pytest: error: unrecognized arguments: --cov", "neverStarted"],
    ["FAIL\t./nope [setup failed]\nFAIL", "neverStarted"],
    ["FAIL\t./nope [setup failed]\nFAIL\tdemo/a\t0.1s", ""],
    [captured("go-test fail-load"), ""],
  ])("says how far the run got (%#)", (output, expected) => {
    const summary = last(output);
    expect(["stoppedEarly", "unfinished", "neverStarted"].filter((mark) => summary[mark]).join()).toBe(expected);
  });

  test("of a push names the commit", () => {
    expect(readSummaries("To a:b.git\n   1111aaa..2222bbb  main -> main")[0].commits).toEqual(["2222bbb"]);
    expect(readSummaries(captured("git-push pass-new"))[0].commits).toBeUndefined();
  });
});

test.each([
  ['Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3', true],
  ["TypeError: no\n    at main (a.js:1:1)\n\nNode.js v22.1.0", true],
  ["panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\t/p/a.go:4 +0x1d\nexit status 2", true],
  ["thread 'main' panicked at src/main.rs:2:5:\nno\nnote: run with `RUST_BACKTRACE=1`", true],
  ['Exception in thread "main" java.lang.Error\n\tat A.main(A.java:3)', true],
  ["a.ts(1,1): error TS2322: no\nnpm error code 2", true],
  ["Compiling a.c\na.c:1:5: error: no\n    1 | int x\n      |     ^", true],
  ["Segmentation fault (core dumped)", true],
  ['Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3\n3 passed in 0.1s', false],
  ["a.ts(1,1): error TS2322: no\nbuilt in 2s", false],
  ["Node.js v22.1.0", false],
  ["", false],
])("%j ends in a crash: %s", (output, expected) => {
  expect(endsInCrash(output)).toBe(expected);
});

test("no captured pass ends in a crash", () => {
  const passes = captures().filter(({ name }) => / (?:pass|warn)/.test(name));
  expect(passes.filter(({ output }) => endsInCrash(plainText(output))).map(({ name }) => name)).toEqual([]);
});

test.each([
  ["Refusing to deploy from a dirty tree", true],
  ["Not on main. Aborting.", true],
  ["Deployment cancelled", true],
  ["Skipping deploy of docs\nDeployed api", false],
  ["Skipping release notes", false],
  ["Uploaded 3 files", false],
])("%j refuses to deploy: %s", (output, expected) => {
  expect(refusesToDeploy(output)).toBe(expected);
});

test.each([
  ["pytest", "bash: pytest: command not found", true],
  ["pytest", "zsh: command not found: pytest", true],
  ["python -m pytest", "/usr/bin/python: No module named pytest", true],
  ["npm run lint", 'npm error Missing script: "lint"', true],
  ["npm test", "> demo@1.0.0 test\n> vitest run\n\nsh: 1: vitest: not found", true],
  ["make check", "make: *** No rule to make target 'check'.  Stop.", true],
  ["vitest --fast=1", "CACError: Unknown option `--fast`", true],
  ["tsc", "bash: rg: command not found", false],
  ["npm test", "expected: unknown option '--x'", false],
])("%s with %j never started: %s", (command, output, expected) => {
  expect(neverStarted(invocation(command), output)).toBe(expected);
});
