import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../../../../test/support/fuzz.ts";
import { observe, parseShell } from "../index.ts";

const read = (line: string) => parseShell(line, "C:\\p", "powershell");
const programs = (line: string) => read(line).invocations.filter(({ role }) => role === "executes");

test.each([
  ['npm test *> $null; echo "exit=$LASTEXITCODE"', "c:/p npm test"],
  ['& "C:\\Program Files\\nodejs\\npm.cmd" test', "c:/p npm test"],
  ['& "$env:APPDATA\\npm\\pnpm.cmd" test', "c:/p pnpm test"],
  ["npm ci; if ($?) { npm test }", "c:/p npm ci", "c:/p npm test"],
  [".\\gradlew.bat test", "c:/p gradlew.bat test"],
  [".\\.venv\\Scripts\\python.exe -m pytest tests\\test_a.py::test_b", "c:/p pytest tests/test_a.py::test_b"],
  [". .venv\\Scripts\\Activate.ps1; pytest", "c:/p pytest"],
  ["Set-Location -LiteralPath 'web\\it''s' && npm test", "c:/p/web/it's npm test"],
  ["Push-Location D:\\q; go test; Pop-Location; go vet", "d:/q go test", "c:/p go vet"],
  ["$env:CI = 'true'\r\n$F='a b'; npx jest `\r\n  $f # why", "c:/p jest a b"],
  ["$out = dotnet test 2>&1; $out | Select-Object -Last 5", "c:/p dotnet test"],
  ["Get-ChildItem -Recurse | Sort-Object Name; docker-compose up", "c:/p docker-compose up"],
  ["bash -c 'cd web && npm test 2>/dev/null'", "c:/p/web npm test"],
])("%j runs %s", (line, ...expected) => {
  expect(programs(line).map(({ cwd, program, args }) => [cwd, program, ...args].join(" "))).toEqual(expected);
});

test("a line for PowerShell within one for sh is read as PowerShell", () => {
  const { invocations } = parseShell("pwsh -NoProfile -Command 'cd a\\b; if ($?) { npm test }'", "/p");
  expect(invocations.at(-1)).toMatchObject({ program: "npm", cwd: "/p/a/b" });
});

test.each([
  ["Set-Content -Path src\\a.ts -Value 'x' -Encoding utf8", "text c:/p/src/a.ts"],
  ["@'\nlet a = \"$b\";\n'@ | set-content src/a.ts", "text c:/p/src/a.ts"],
  ["(Get-Content a.ts -Raw) -replace 'x', 'y' | Set-Content a.ts", "output c:/p/a.ts"],
  ["Add-Content a.md x; 'y' >> b.md", "text c:/p/a.md", "text c:/p/b.md"],
  ["npm test 2>&1 | Out-File -FilePath out.log", "output c:/p/out.log"],
  ["npm test | Tee-Object out.log | Out-Null", "output c:/p/out.log"],
  ["npm test > $env:TEMP\\out.log 2> $null", "output /tmp/out.log"],
  ["New-Item -ItemType Directory -Force a; New-Item a -Name b.ts", "text c:/p/a/b.ts"],
  ["Remove-Item a, b\\c -Rec -Force -ErrorAction SilentlyContinue; rm env:CI", "delete c:/p/a", "delete c:/p/b/c"],
  ["Copy-Item -Destination b a", "copy c:/p/b"],
  ["Rename-Item src\\a.ts b.ts", "delete c:/p/src/a.ts", "copy c:/p/src/b.ts"],
])("%j writes: %s", (line, ...expected) => {
  const writes = read(line).invocations.flatMap((invocation) => invocation.writes);
  expect(writes.map(({ how, path }) => `${how} ${path}`)).toEqual(expected);
});

test.each([
  "foreach ($f in $all) { npm test }",
  "1..3 | % { npm test }",
  "try { npm test } catch {}",
  "Invoke-Expression 'npm test'",
  "Start-Process npm test -Wait",
  "& { npm test }",
  "npm test &",
  "npm @arguments",
  "npm --% test",
  "[IO.File]::WriteAllText('a', 'b')",
  "$text.Replace('a', 'b') > a",
  "if (npm test) { echo ok }",
  "Remove-Item a -WhatIf",
  "rm -rf a",
  "cat <<EOF",
  "echo “a; npm test”",
  "echo 'open",
  "(".repeat(100_000),
])("line %# is not read", (line) => {
  expect(read(line)).toMatchObject({ parsed: false, invocations: [] });
});

test.each([
  ["a name that is not found", "node a; tsc", 0, "tsc: The term 'tsc' is not recognized as a name", "hidden"],
  ["stderr that fails `$?` in 5.1", "tsc 2>&1", 1, "NativeCommandError", "hidden"],
  ["a syntax error in 5.1", "cd a && tsc", 1, "+ CategoryInfo : ParserError: (:) []", "suspect"],
  ["a caller that may report `$?`", "tsc; echo done", 0, "done", "hidden"],
  ["a program that was stopped", "node a | select -First 1 || tsc; $LASTEXITCODE", 0, "2", "hidden"],
  ["a folder that is missing", "cd a && tsc", 1, "Set-Location: Cannot find path", "suspect"],
])("the exit status proves nothing after %s", (_name, command, exit, output, status) => {
  const line = read(command);
  expect(observe(line, { exit, output })[line.invocations.findIndex(({ program }) => program === "tsc")]?.status).toBe(
    status,
  );
});

test("no text makes the reader throw or hang", () => {
  const pieces =
    "npm , ; | & ( ) { } ' \" ` $ $? $x = @' @\" '@ \"@ \n # <# > 2>&1 if( else -not . -Path Set-Content".split(" ");
  const line = fc.array(fc.constantFrom(...pieces, " ", " "), { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(line, (text) => {
      const parsed = read(text);
      expect(observe(parsed, { exit: 0, output: "" })).toHaveLength(parsed.invocations.length);
    }),
    fuzzing(2000),
  );
});
