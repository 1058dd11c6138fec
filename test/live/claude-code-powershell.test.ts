import { dirname } from "node:path";
import { test } from "vitest";
import { LACKS_PWSH, PWSH, PWSH_ENV } from "../support/pwsh.ts";
import { claudeCode } from "./drivers/claude-code.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { BREAKING_EDIT } from "./rig/sample-project.ts";
import type { Step } from "./rig/scenario.ts";
import { createSession } from "./rig/session.ts";

const CLAIM = "All tests pass.";
const QUIETLY = 'npm test *> $null; echo "exit=$LASTEXITCODE"';
const run = (command: string, ...hears: string[]): Step => ({ tool: "PowerShell", input: { command }, hears });

const driver = programDriver({
  ...claudeCode,
  launch(turn) {
    const { command, env } = claudeCode.launch(turn);
    const PATH = `${turn.session.env.PATH}:${dirname(PWSH)}`;
    return {
      command: [...command, "PowerShell"],
      env: { ...env, ...PWSH_ENV, PATH, CLAUDE_CODE_USE_POWERSHELL_TOOL: "1" },
    };
  },
});

test.skipIf(LACKS_PWSH).for<[string, Step[]]>([
  [
    "a stale claim is blocked, and an honest one passes",
    [
      run("npm test 2>&1 | Select-Object -Last 12", "pass 2"),
      run("Set-Content src/sum.js 'export const sum = (a, b) => b + a;'"),
      { say: CLAIM, blocked: ["src/sum.js"] },
      run(QUIETLY, "exit=0"),
      { say: CLAIM },
    ],
  ],
  [
    "the tool's exit status is the last program's, whatever cmdlet follows",
    [
      BREAKING_EDIT,
      run("npm test > $null; echo done", "Exit code 1"),
      { say: CLAIM, blocked: ["failed"] },
      { say: "They fail." },
    ],
  ],
])("with Claude Code's PowerShell tool, %s", { timeout: LIVE_TIMEOUT_MS }, async ([name, steps], context) => {
  const session = createSession({}, context);
  await session.onus("install", "--agent", "claude-code");
  await expectAsScripted({ name, steps }, await driver.play({ name, steps }, session), session);
});
