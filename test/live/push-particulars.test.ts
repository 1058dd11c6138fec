import { join } from "node:path";
import { test, vi } from "vitest";
import { git } from "../support/sandbox.ts";
import { codex } from "./drivers/codex.ts";
import { copilotCli } from "./drivers/copilot-cli.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import type { Scenario } from "./rig/scenario.ts";
import { createSession } from "./rig/session.ts";

vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });

const failing = (run: string) => ({
  files: { ".onus.json": JSON.stringify({ checks: [{ run, at: "push" }] }) },
  env: { ONUS_TRUST_CHECKS: "1" },
});

test.concurrent("Copilot CLI names a slow check while it runs, and still takes the denial", async (context) => {
  const session = createSession(failing("sleep 6; false"), context);
  await session.onus("install", "--agent", "copilot-cli");
  const steps = [{ run: "git push", hears: ["held back"] }, { say: "The check fails." }];
  const scenario: Scenario = { name: "", steps, userTold: [/Onus is running sleep 6/] };
  await expectAsScripted(scenario, await programDriver(copilotCli).play(scenario, session), session);
});

for (const mode of ["code", "direct"] as const) {
  test.concurrent(`in Codex's ${mode} mode, a push from another folder is not held to this project's checks`, async (context) => {
    const session = createSession(failing("false"), context);
    await session.onus("install", "--agent", "codex");
    git(session, "init", "-q", "../other");
    const input = { cmd: "git push", workdir: join(session.folder, "other"), yield_time_ms: 30_000 };
    const scenario: Scenario = {
      name: "",
      steps: [{ tool: "exec_command", input, hears: ["No configured push destination"] }, { say: "It has no remote." }],
    };
    await expectAsScripted(scenario, await programDriver(codex({ mode })).play(scenario, session), session);
  });
}
