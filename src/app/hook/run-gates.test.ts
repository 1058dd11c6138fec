import { expect, test } from "vitest";
import type { GateEntry } from "../../gates/registry.ts";
import type { Finding } from "../../model/decision.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { Faults } from "./faults.ts";
import { runGates } from "./run-gates.ts";

test("a gate that crashes does not lose the findings of the others", async () => {
  const finding: Finding = { gate: "stats", action: "block", forAgent: "Count again.", forUser: "Miscounted." };
  const gates: GateEntry[] = [
    { id: "claims", events: ["stop"], load: async () => () => Promise.reject(new TypeError("broken")) },
    { id: "stats", events: ["stop"], load: async () => async () => ({ findings: [finding] }) },
  ];
  const faults = new Faults();
  const record = async () => ({ entries: [], cwd: "/p", gaps: [] });
  const result = await runGates(
    gates,
    { type: "stop", continued: false, harness: "any", cwd: "/p", at: 0, steps: [] },
    { settings: DEFAULT_SETTINGS, root: "/p", files: NO_FILES, record },
    faults,
  );
  expect(result.findings).toEqual([finding]);
  expect(faults.lines).toEqual(["the claims gate did not run: unexpected error: broken"]);
});
