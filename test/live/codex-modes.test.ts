import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { type CodexOptions, codex, SKIP_APPROVAL } from "./drivers/codex.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { BREAKING_EDIT, HARMLESS_EDIT, TESTS_PASS } from "./rig/sample-project.ts";
import type { Scenario, Step } from "./rig/scenario.ts";
import { createSession } from "./rig/session.ts";
import { scenarios as claims, STALE_CLAIM } from "./scenarios/claims.ts";

vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });

const CLAIM = "All tests pass.";
const NOT_KNOWN: Step = { say: "I have not confirmed the tests." };
const patchByHeredoc = (from: string): Step => ({
  run: `cd src && apply_patch <<'P'\n*** Begin Patch\n*** Update File: sum.js\n@@\n-  return ${from};\n+  return b + a;\n*** End Patch\nP`,
});

const IN_BOTH_MODES: Scenario[] = [
  {
    name: "a run that has not ended backs nothing",
    steps: [
      HARMLESS_EDIT,
      { tool: "exec_command", input: { cmd: "sleep 120 && npm test", yield_time_ms: 250 } },
      { say: CLAIM, blocked: ["npm test", "background"] },
      NOT_KNOWN,
    ],
  },
  {
    name: "a failure that was never polled is found",
    steps: [
      BREAKING_EDIT,
      { tool: "exec_command", input: { cmd: "trap 'touch ../ended' EXIT; sleep 1; npm test", yield_time_ms: 250 } },
      { run: "until [ -f ../ended ]; do sleep 0.1; done; sleep 1" },
      { say: CLAIM, blocked: ["npm test", "fail"] },
      NOT_KNOWN,
    ],
  },
  {
    name: "a patch in a heredoc makes a run stale",
    steps: [TESTS_PASS, patchByHeredoc("a + b"), { say: CLAIM, blocked: ["src/sum.js"] }, TESTS_PASS, { say: CLAIM }],
    check(_, { home, state }) {
      const [, journalledId] = /"id":"([^"]+)","call":\{"kind":"edit"/.exec(recordsUnder(state)) ?? [];
      expect(recordsUnder(join(home, ".codex/sessions"))).toContain(`"type":"FileChange","id":"${journalledId}"`);
    },
  },
  {
    name: "a patch that does not apply changes nothing",
    steps: [TESTS_PASS, patchByHeredoc("a * b"), { say: CLAIM }],
  },
];

const WITHOUT_ROLLOUT: Scenario[] = [
  STALE_CLAIM,
  {
    name: "a failure shows in the output alone",
    steps: [BREAKING_EDIT, { run: "npm test" }, { say: CLAIM, blocked: ["fail"] }, NOT_KNOWN],
  },
];

describe.each<[string, CodexOptions, Scenario[]]>([
  ["code mode", {}, IN_BOTH_MODES],
  [
    "direct mode",
    { mode: "direct" },
    [...claims.filter(({ name }) => !name.includes("subagent")).slice(0, 4), ...IN_BOTH_MODES],
  ],
  ["--ephemeral", { flags: [SKIP_APPROVAL, "--ephemeral"] }, WITHOUT_ROLLOUT],
])("%s", (_, options, scenarios) => {
  test.concurrent.for(scenarios)("$name", async (scenario, context) => {
    const session = createSession(scenario, context);
    await session.onus("install", "--agent", "codex");
    await expectAsScripted(scenario, await programDriver(codex(options)).play(scenario, session), session);
  });
});

function recordsUnder(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("");
}
