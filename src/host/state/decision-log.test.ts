import { expect, test } from "vitest";
import { sandbox } from "../../../test/support/sandbox.ts";
import { logDecision, readDecisions } from "./decision-log.ts";

test("decisions come back newest first across days, with secrets masked and identifiers intact", () => {
  const { env } = sandbox();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const session = "28e2c436-c990-4812-b376-a0a1fd2c49ec";
  const times = [1, 2, 86_400_001];
  for (const at of times) {
    const finding = { gate: "claims", action: "block", forAgent: `Run deploy ${token}`, forUser: "" } as const;
    const outcome = { findings: [finding], judgements: [], faults: [] };
    logDecision(env, { at, harness: "claude-code", event: "stop", session, action: "block", ...outcome });
  }
  const decisions = [...readDecisions(env)];
  expect(decisions).toMatchObject(times.toReversed().map((at) => ({ at, session })));
  expect(new Set(decisions.map(({ id }) => id)).size).toBe(3);
  expect(JSON.stringify(decisions)).not.toContain(token);
});
