import { expect, test } from "vitest";
import { opencode2 } from "./drivers/opencode.ts";
import { CORE_SCENARIOS, expectAsScripted, playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { TESTS_PASS } from "./rig/sample-project.ts";
import type { Scenario } from "./rig/scenario.ts";
import { createSession } from "./rig/session.ts";

const driver = programDriver(opencode2);

playEveryScenario(driver, CORE_SCENARIOS);

const CLAIM = "All tests pass.";
const PATCH = "*** Begin Patch\n*** Update File: src/sum.js\n@@\n-  return a + b;\n+  return b + a;\n*** End Patch\n";

test.concurrent("a patch makes a run stale, and one in the background then backs the claim", async (context) => {
  const scenario: Scenario = {
    name: "",
    env: { SCRIPTED_MODEL: "gpt-5" },
    steps: [
      TESTS_PASS,
      { tool: "patch", input: { patchText: PATCH } },
      { say: CLAIM, blocked: ["src/sum.js"] },
      { tool: "shell", input: { command: "npm test && touch ../ended", background: true } },
      { run: "until [ -e ../ended ]; do sleep 0.1; done; sleep 1" },
      { say: CLAIM },
    ],
  };
  const session = createSession(scenario, context);
  await session.onus("install", "--agent", "opencode");
  await expectAsScripted(scenario, await driver.play(scenario, session), session);
  const { decision } = JSON.parse((await session.onus("explain", "--json")).stdout);
  expect(decision.judgements).toMatchObject([{ verdict: "supported" }]);
});
