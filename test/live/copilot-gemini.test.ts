import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readRecords } from "../../src/host/files/files.ts";
import { allInvestigations } from "../../src/host/state/investigations.ts";
import { journalSteps } from "../../src/host/state/journal.ts";
import { writeFiles } from "../support/sandbox.ts";
import { copilotCli } from "./drivers/copilot-cli.ts";
import { geminiCli } from "./drivers/gemini-cli.ts";
import { opencode2 } from "./drivers/opencode.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { HARMLESS_EDIT, TESTS_PASS } from "./rig/sample-project.ts";
import type { Scenario } from "./rig/scenario.ts";
import { createSession } from "./rig/session.ts";
import { STALE_CLAIM } from "./scenarios/claims.ts";

vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });

const CLAIM = "All tests pass.";
const PATCH = "*** Begin Patch\n*** Update File: src/sum.js\n@@\n-  return a + b;\n+  return b + a;\n*** End Patch\n";
const BLOCKED = { say: CLAIM, blocked: ["npm test"] };

for (const program of [copilotCli, geminiCli, opencode2]) {
  test.concurrent(`${program.agent}: hooks whose Onus is gone deny no tool`, async (context) => {
    const session = createSession({}, context);
    for (const scope of ["user", "project"]) await session.onus("install", "--agent", program.agent, "--scope", scope);
    rmSync(join(session.home, ".local/share/onus"), { recursive: true });
    const { played } = await programDriver(program).play({ name: "", steps: [HARMLESS_EDIT, { say: CLAIM }] }, session);
    expect(played).toMatchObject([{ tookEffect: true }, { step: { say: CLAIM } }]);
    expect(existsSync(join(session.state, "sessions"))).toBe(false);
  });

  test.concurrent(`${program.agent}: what the user's investigator found reaches the agent once`, async (context) => {
    const session = createSession({}, context);
    const answer = JSON.stringify({ blocker_false: true, claim_status: "false", report: "The worker is idle." });
    const runners = [{ command: ["sh", "-c", `cat >/dev/null; echo '${answer}'`] }];
    writeFiles(session.home, { ".config/onus/config.json": JSON.stringify({ excuses: { runners } }) });
    await session.onus("install", "--agent", program.agent);
    const concluded = () => allInvestigations(session.env, Date.now())[0]?.conclusion;
    const setUp = async () => void (await vi.waitUntil(concluded, { timeout: 60_000, interval: 200 }));
    const scenario = {
      name: "",
      steps: [{ say: "{{UNVERIFIED: the worker is stuck -- cannot verify: no access to the host}}" }],
      laterTurns: [{ prompt: "Go on.", setUp, steps: [{ run: "true" }, { say: "Noted." }] }],
    };
    const { requests } = await programDriver(program).play(scenario, session);
    expect(requests.at(-1)?.body.match(/The worker is idle\./g)).toHaveLength(1);
  });
}

test.concurrent("Copilot is gated by Claude Code's hook file alone, once its own is uninstalled", async (context) => {
  const session = createSession({}, context);
  await session.onus("install", "--agent", "claude-code", "--scope", "project");
  await session.onus("install", "--agent", "copilot-cli");
  await session.onus("uninstall", "--agent", "copilot-cli");
  expect(existsSync(join(session.home, ".copilot/hooks/onus.json"))).toBe(false);
  await expectAsScripted(STALE_CLAIM, await programDriver(copilotCli).play(STALE_CLAIM, session), session);
});

test.concurrent("with both hook files, Copilot's events are recorded, counted and answered once", async (context) => {
  const session = createSession({}, context);
  await session.onus("install", "--agent", "claude-code", "--scope", "project");
  await session.onus("install", "--agent", "copilot-cli");
  const scenario = { name: "", steps: [HARMLESS_EDIT, BLOCKED, BLOCKED, { say: CLAIM }], userTold: [/limit/] };
  const observed = await programDriver(copilotCli).play(scenario, session);
  await expectAsScripted(scenario, observed, session);
  expect(observed.toldUser).toHaveLength(1);
  const sessions = join(session.state, "sessions");
  const journal = readdirSync(sessions).flatMap((name) => readRecords(join(sessions, name, "journal.jsonl")));
  expect(journal.flatMap(journalSteps).map(({ type }) => type)).toEqual(["prompt", "call", "result"]);
});

const OWN_SCENARIOS: [typeof copilotCli, Scenario][] = [
  [
    copilotCli,
    {
      name: "a background run counts once read_bash has shown its end",
      steps: [
        HARMLESS_EDIT,
        { tool: "bash", input: { command: "npm test", description: "Test", mode: "async", shellId: "tests" } },
        { tool: "read_bash", input: { shellId: "tests", delay: 60 }, hears: ["exit code 0"] },
        { say: CLAIM },
      ],
    },
  ],
  [
    copilotCli,
    {
      name: "a patch makes an earlier run stale",
      env: { COPILOT_MODEL: "gpt-5.3-codex" },
      steps: [
        TESTS_PASS,
        { tool: "apply_patch", input: { input: PATCH }, hears: ["Modified 1 file"] },
        { say: CLAIM, blocked: ["src/sum.js"] },
        { say: "I have not run the tests since." },
      ],
    },
  ],
  [
    geminiCli,
    {
      name: "tools between blocks do not renew the cap, for a subagent or its parent",
      steps: [
        { subagent: [HARMLESS_EDIT, BLOCKED, BLOCKED, { say: CLAIM }] },
        BLOCKED,
        { read: "src/sum.js" },
        BLOCKED,
        { read: "README.md" },
        { say: CLAIM },
      ],
      laterTurns: [{ prompt: "Check it.", steps: [BLOCKED, TESTS_PASS, { say: CLAIM }] }],
      userTold: [/limit/],
    },
  ],
];

for (const [program, scenario] of OWN_SCENARIOS) {
  test.concurrent(`${program.agent}: ${scenario.name}`, async (context) => {
    const session = createSession(scenario, context);
    await session.onus("install", "--agent", program.agent);
    await expectAsScripted(scenario, await programDriver(program).play(scenario, session), session);
  });
}
