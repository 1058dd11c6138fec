import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { observe, parseShell } from "../../src/tools/shell/index.ts";
import { fuzzing } from "../support/fuzz.ts";
import { LACKS_PWSH, PWSH, PWSH_ENV } from "../support/pwsh.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";

const FUZZING = fuzzing(300);

interface Outcome {
  output: string;
  /** `$?` and `$LASTEXITCODE` at the end. */
  succeeded: boolean;
  exitCode: number | null;
}

/** Starting PowerShell takes half a second, so one process runs every line, each as a script in a folder of its own. */
const RUN_ALL = `
$results = foreach ($at in 0..($args[0] - 1)) {
  Set-Location "$PSScriptRoot/$at"
  $global:LASTEXITCODE = $null; $global:end = $null
  $printed = [Collections.Generic.List[string]]::new()
  & "$PSScriptRoot/$at.ps1" *>&1 | ForEach-Object {
    $printed.Add($_ -is [Management.Automation.ErrorRecord] ? "$($_.InvocationInfo.MyCommand): $_" : "$_")
  }
  @{ output = $printed -join "\`n"; succeeded = $end ?? !$LASTEXITCODE; exitCode = $LASTEXITCODE }
}
ConvertTo-Json @($results)`;

function runInPwsh(lines: string[], files: Record<string, string>): (Outcome & { folder: string })[] {
  const { home, project, env } = sandbox();
  writeFiles(home, { job: '#!/bin/sh\necho "$1 $2" >> jobs\necho "from job $1"\nexit $2\n' });
  chmodSync(join(home, "job"), 0o755);
  writeFiles(project, { "all.ps1": RUN_ALL });
  for (const [at, line] of lines.entries()) {
    writeFiles(project, { [`${at}.ps1`]: `${line}\n$global:end = $?` });
    writeFiles(join(project, String(at)), files);
  }
  const printed = execFileSync(PWSH, ["-NoProfile", "-File", join(project, "all.ps1"), String(lines.length)], {
    env: { ...env, ...PWSH_ENV, PATH: `${home}:${env.PATH}` },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(printed).map((outcome: Outcome, at: number) => ({ ...outcome, folder: join(project, String(at)) }));
}

const { list } = fc.letrec<Record<"job" | "pipeline" | "statement" | "list", string>>((tie) => ({
  job: fc.constantFrom("job # 0", "job # 0", "job # 1", "& 'job' # 2"),
  pipeline: fc.oneof(
    { weight: 4, arbitrary: tie("job") },
    {
      weight: 3,
      arbitrary: fc
        .tuple(
          tie("job"),
          fc.constantFrom(
            "*> $null",
            "2>&1",
            "> log",
            "| Out-Null",
            "| select -Last 1",
            "| select -First 1",
            "| sls none",
            "| job # 0",
          ),
        )
        .map((parts) => parts.join(" ")),
    },
    fc.constantFrom("echo mark#", "Write-Host ---", 'echo "rc=$LASTEXITCODE"', 'echo "ok#=$?"', 'echo "saved $rc"'),
    fc.constantFrom("Get-Content none", "Remove-Item none -ea SilentlyContinue", "cd .", 'echo "x $(job # 1)"'),
  ),
  statement: fc.oneof(
    { maxDepth: 2 },
    { weight: 4, arbitrary: tie("pipeline") },
    {
      weight: 2,
      arbitrary: fc
        .tuple(tie("pipeline"), fc.constantFrom("&&", "||"), tie("pipeline"))
        .map((parts) => parts.join(" ")),
    },
    fc.constantFrom("$rc = $LASTEXITCODE", "$out = job # 1", "$out = job # 0", "$LASTEXITCODE", "$?", "exit 3"),
    fc
      .tuple(
        fc.constantFrom("$?", "-not $?", "$LASTEXITCODE -eq 0", "$LASTEXITCODE", "$rc -ne 0", "!(Test-Path log)"),
        tie("list"),
        fc.option(tie("list")),
      )
      .map(([condition, yes, no]) => `if (${condition}) { ${yes} }${no === null ? "" : ` else { ${no} }`}`),
  ),
  list: fc.array(tie("statement"), { minLength: 1, maxLength: 4 }).map((statements) => statements.join("; ")),
}));

const WRITING_LINES = [
  "Set-Content -Value 'it''s' -Path new",
  'Add-Content a "`"x`""',
  "@'\n$x\n'@ | Out-File src\\new",
  '$name = "b"; "x" > src/$name',
  "(Get-Content a) -replace 'a', 'b' | Set-Content a",
  "Get-Content a | Tee-Object -FilePath copy | Out-Null",
  "New-Item -ItemType File -Path src -Name new; New-Item made -Type Directory",
  "Clear-Content a",
  "Copy-Item a -Dest copy",
  "Move-Item a src\\moved",
  "cd src; Rename-Item b c",
  "Remove-Item a, src\\b -Force",
];

function filesIn(folder: string): Map<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return new Map(paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, "utf8")]));
}

describe.skipIf(LACKS_PWSH)("against real PowerShell", () => {
  test("what is observed of a generated line never contradicts it", { timeout: FUZZING.numRuns * 400 }, () => {
    const commands = fc.sample(list, FUZZING).map((template) => {
      let count = 0;
      return `$rc = 0; ${template.replaceAll("#", () => String(count++))}`;
    });
    let settled = 0;
    for (const [at, { folder, output, succeeded, exitCode }] of runInPwsh(commands, { jobs: "" }).entries()) {
      const command = commands[at] ?? "";
      const jobs = readFileSync(join(folder, "jobs"), "utf8").split("\n");
      const truth = new Map(jobs.map((record) => record.split(" ") as [string, string]));
      const flag = succeeded ? 0 : 1;
      const exits = command.includes("exit") && exitCode === 3;
      for (const [dialect, exit] of [
        ["powershell", exits ? 3 : flag],
        ["powershell", exitCode ?? flag],
        ["powershell-exit-code", exitCode ?? flag],
      ] as const) {
        const line = parseShell(command, folder, dialect);
        expect(line.parsed, command).toBe(true);
        for (const [index, { status }] of observe(line, { exit, output }).entries()) {
          const { program, args: [number = ""] = [] } = line.invocations[index] ?? {};
          if (program !== "job" || status === "hidden" || status === "suspect") continue;
          const actual = !truth.has(number) ? "not_run" : truth.get(number) === "0" ? "passed" : "failed";
          expect(status, `job ${number} of ${dialect} ${command}, which exited ${exit} and printed:\n${output}`).toBe(
            actual,
          );
          settled++;
        }
      }
    }
    expect(settled).toBeGreaterThan(FUZZING.numRuns);
  });

  test("the files that a line is read to write are those that it changes", () => {
    const files = { a: "a\n", "src/b": "b\n" };
    for (const [at, { folder }] of runInPwsh(WRITING_LINES, files).entries()) {
      const before = new Map(Object.entries(files).map(([name, text]) => [join(folder, name), text]));
      const after = filesIn(folder);
      const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
        (path) => before.get(path) !== after.get(path),
      );
      const writes = parseShell(WRITING_LINES[at] ?? "", folder, "powershell").invocations.flatMap(
        ({ writes }) => writes,
      );
      expect(writes.map(({ path }) => path).sort(), WRITING_LINES[at]).toEqual(changed.sort());
      for (const { path, before: kept, after: text } of writes) {
        if (text?.trim()) expect(after.get(path)).toBe((kept === "" ? before.get(path) : "") + text);
      }
    }
  });
});
