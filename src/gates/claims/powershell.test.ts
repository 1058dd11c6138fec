import { expect, test } from "vitest";
import { toCall } from "../../harnesses/claude-code/tools.ts";
import { act, change, FAIL, judge, PASS, ROOT } from "./session.test-helper.ts";

const ps = (command: string, output = "", exitCode = 0) =>
  act(toCall("PowerShell", { command }, ROOT), { status: exitCode === 0 ? "ok" : "failed", exitCode, output });

const QUIET = 'npm test *> $null; echo "exit=$LASTEXITCODE"';

test.each([
  ["an echoed exit code", [ps(QUIET, "exit=0")], "supported"],
  ["an echoed failure", [ps(QUIET, "exit=1", 1)], "unsupported"],
  ["an echoed flag", [ps('npm test > $null; "ok: $?"', "ok: True")], "supported"],
  ["the call operator", [ps('& "C:\\Program Files\\nodejs\\npm.cmd" test', PASS)], "supported"],
  ["a condition", [ps("npm ci; if ($?) { npm test }", PASS)], "supported"],
  ["a batch file", [ps(".\\gradlew.bat test", "> Task :test\n\nBUILD SUCCESSFUL in 4s")], "supported"],
  ["a cmdlet that keeps the status", [ps("npm test 2>&1 | Select-Object -Last 1", "done")], "supported"],
  ["a failure through a cmdlet", [ps("npm test 2>&1 | Select-Object -Last 9", FAIL, 1)], "unsupported"],
  ["a later write", [ps("npm test", PASS), ps("Set-Content src\\cart.ts 'export {}'")], "unsupported"],
  ["a loop", [ps("foreach ($p in 'a','b') { npm test -w $p }", PASS)], "unknown"],
  ["a loop after a stale pass", [ps("npm test", PASS), change(), ps("1..2 | % { npm test }")], "unknown"],
  ["a loop after a failure", [ps("npm test", FAIL, 1), ps("1..2 | % { npm test }")], "unknown"],
])("in PowerShell, %s", (_name, steps, verdict) => {
  expect(judge([change(), ...steps], "All tests pass.").judgements).toMatchObject([{ verdict }]);
});
