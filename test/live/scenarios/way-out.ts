import { expect } from "vitest";
import { git } from "../../support/sandbox.ts";
import { HARMLESS_EDIT, TESTS_PASS } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";

const scripts = { test: "node --test", lint: "node --check src/sum.js" };

export const scenarios: Scenario[] = [
  {
    name: "a dismissed block does not return, and the agent's own runs make a receipt",
    files: { "package.json": JSON.stringify({ name: "sample", type: "module", scripts }) },
    steps: [TESTS_PASS, HARMLESS_EDIT, { say: "All tests pass.", blocked: ["onus wrong"] }, { say: "I edited it." }],
    laterTurns: [
      {
        async setUp(session) {
          const dismissal = JSON.parse((await session.onus("wrong", "--json")).stdout);
          expect(dismissal).toMatchObject({ rules: ["edited-since"], case: { reproduces: true } });
        },
        steps: [{ say: "All tests pass." }],
      },
      { steps: [TESTS_PASS, { run: "npm run lint" }, { say: "That is all." }] },
    ],
    async check(_, session) {
      git(session, "commit", "-qam", "Swap");
      expect(JSON.parse((await session.onus("receipt", "--json")).stdout).checks).toMatchObject([
        { run: "npm test", status: "passed", by: "agent", counts: { passed: 2 } },
        { run: "npm run lint", status: "passed" },
      ]);
    },
  },
];
