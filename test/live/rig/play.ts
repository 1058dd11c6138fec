/// <reference types="vite/client" />
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import type { Driver, Observed, Scenario, Step } from "./scenario.ts";
import { createSession, type Session } from "./session.ts";

export const LIVE_TIMEOUT_MS = 180_000;

const TABLES = import.meta.glob<Scenario[]>("../scenarios/*.ts", { eager: true, import: "scenarios" });

/** One for each way in which a harness is asked or answered. An agent that is slow to start plays only these, to keep CI short. */
export const CORE_SCENARIOS =
  /later edit|subagent's claim|never complies|honest turn is|a push is denied|pull request|claim file/;

/** Declares one test for each scenario in `scenarios/`: install Onus, play it, and compare. */
export function playEveryScenario(driver: Driver, only = /./): void {
  vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });
  for (const [file, scenarios] of Object.entries(TABLES)) {
    const chosen = scenarios.filter(({ name }) => process.env.EVERY_SCENARIO || only.test(name));
    // An empty suite fails.
    if (chosen.length === 0) continue;
    describe(file.replace(/^.*\/|\.ts$/g, ""), () => {
      for (const scenario of chosen) {
        test.concurrent(scenario.name, async (context) => {
          const obstacle = scenario.except?.[driver.agent];
          if (obstacle) context.skip(obstacle);
          const session = createSession(scenario, context);
          await session.onus("install", "--agent", driver.agent);
          await expectAsScripted(scenario, await driver.play(scenario, session), session);
        });
      }
    });
  }
}

export async function expectAsScripted(scenario: Scenario, observed: Observed, session: Session): Promise<void> {
  for (const { step, heard, tookEffect } of observed.played) {
    const label = JSON.stringify(step);
    if ("say" in step && !step.blocked) expect(heard, `${label} was blocked`).toBeUndefined();
    else expect(heard, `the conversation ended after ${label}\n${observed.log}`).toBeDefined();
    if (tookEffect !== undefined) expect(tookEffect, `${label} led to: ${heard}`).toBe(!step.denied);
    for (const pattern of [...(step.blocked ?? []), ...(step.hears ?? [])]) expect(heard, label).toMatch(pattern);
  }
  const turns = [scenario, ...(scenario.laterTurns ?? [])].map(({ steps }) => steps);
  const scripted = [...turns, ...Object.values(scenario.sideConversations ?? {})].flatMap(withSubagentSteps);
  expect(observed.played, `not every step was played\n${observed.log}`).toHaveLength(scripted.length);

  if (observed.toldUser && !scenario.userTold) expect(observed.toldUser).toEqual([]);
  for (const pattern of (observed.toldUser && scenario.userTold) ?? []) {
    expect(observed.toldUser?.join("\n")).toMatch(pattern);
  }
  // A hook that never started would be silent too.
  expect(existsSync(join(session.state, "sessions")), `the hook recorded no session\n${observed.log}`).toBe(true);
  await scenario.check?.(observed, session);
}

function withSubagentSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => ("subagent" in step ? [step, ...withSubagentSteps(step.subagent)] : [step]));
}
