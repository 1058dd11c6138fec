import { expect, test } from "vitest";
import { memoryFiles } from "../../tools/tasks/memory-files.test-helper.ts";
import { whyUnrunnable } from "./unrunnable.ts";

const why = (output) => whyUnrunnable(output, { run: "check" }, { root: "/p", files: memoryFiles({}) });

test.each([
  "/bin/sh: 1: ./gradlew: Permission denied",
  "/usr/bin/env: 'node': No such file or directory",
  "pyenv: ruff: command not found",
  'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "vitest" not found',
  "ERR_PNPM_UNSUPPORTED_ENGINE  Unsupported environment",
  "WARN   Local package.json exists, but node_modules missing, did you mean to install?",
  "ERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.",
  "> SDK location not found. Define a valid SDK location",
  "error: No interpreter found for Python 3.9 in managed installations or search path",
  "go: go.mod requires go >= 1.25 (running go 1.21; GOTOOLCHAIN=local)",
  'a.go:3:2: x@v1.0.0: Get "https://example.com/x.zip": dial tcp: lookup example.com: no such host',
  "│ Error: Missing required provider",
])("%j says that the check cannot run here", (line) => {
  expect(why(`Starting\n${line}\n`)).toBe(line);
});

test.each([
  "PermissionError: [Errno 13] Permission denied: 'out.txt'",
  "cat: data.json: No such file or directory",
  "src/a.ts(1,1): error TS2304: Cannot find name 'a'.",
  "pyenv: ruff: command not found\nTests:       1 failed, 2 passed, 3 total",
])("%j is a failure", (output) => {
  expect(why(output)).toBeUndefined();
});
