import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test, vi } from "vitest";
import { writeFiles } from "../support/sandbox.ts";
import { claudeCode } from "./drivers/claude-code.ts";
import { codex, writeConfig } from "./drivers/codex.ts";
import { copilotCli } from "./drivers/copilot-cli.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { HARMLESS_EDIT, TESTS_PASS } from "./rig/sample-project.ts";
import type { Scenario } from "./rig/scenario.ts";
import { createSession, type Session } from "./rig/session.ts";

vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });

const github = { command: process.execPath, args: [join(import.meta.dirname, "rig/forge-server.mjs")] };

const HARNESSES = [
  {
    program: claudeCode,
    tool: "mcp__github__create_pull_request",
    addServer: ({ home }: Session) =>
      writeFiles(home, {
        ".claude.json": JSON.stringify({ mcpServers: { github } }),
        ".claude/settings.json": JSON.stringify({ permissions: { allow: ["mcp__github"] } }),
      }),
  },
  {
    program: codex({ mode: "code" }),
    tool: "mcp__github__create_pull_request",
    addServer: (session: Session) =>
      appendFileSync(
        writeConfig(session),
        `[mcp_servers.github]\nrequired = true\ncommand = ${JSON.stringify(github.command)}\nargs = ${JSON.stringify(github.args)}\n`,
      ),
  },
  {
    program: copilotCli,
    tool: "github-create_pull_request",
    addServer: ({ home }: Session) =>
      writeFiles(home, {
        ".copilot/mcp-config.json": JSON.stringify({ mcpServers: { github: { ...github, tools: ["*"] } } }),
      }),
  },
];

for (const { program, tool, addServer } of HARNESSES) {
  test.concurrent(`${program.agent} has the description that an MCP tool is given judged`, async (context) => {
    const session = createSession({}, context);
    addServer(session);
    await session.onus("install", "--agent", program.agent);
    const steps = [
      TESTS_PASS,
      HARMLESS_EDIT,
      { tool, input: { body: "All tests pass." }, hears: [/description.*src\/sum\.js changed/s] },
      { tool, input: { body: "I did not run the tests again." }, hears: ["Opened with: I did not run"] },
      { say: "The pull request is open." },
    ];
    const scenario: Scenario = { name: "", steps };
    await expectAsScripted(scenario, await programDriver(program).play(scenario, session), session);
  });
}
