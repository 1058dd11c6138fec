import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readReceipt } from "../../../src/app/commands/install/receipts.ts";
import { readSnapshot } from "../../../src/host/settings/snapshot.ts";
import { readApprovals } from "../../../src/host/state/approvals.ts";
import { currentTurn } from "../../../src/host/state/block-counts.ts";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { allInvestigations } from "../../../src/host/state/investigations.ts";
import { sessionFolder } from "../../../src/host/state/state-folder.ts";
import { fixture } from "../../support/fixture.ts";
import { hook } from "../../support/onus.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";

const FIXTURES = fixture("state");
const PROJECT = "/home/dev/project";

describe.each(readdirSync(FIXTURES).filter((name) => name !== "README.md"))("the state of release %s", (release) => {
  function frozen(): Sandbox {
    const box = sandbox();
    cpSync(join(FIXTURES, release), box.state, { recursive: true });
    return box;
  }
  const session = (env: Sandbox["env"]) => sessionFolder(env, "claude-code", "frozen");

  test.each<[string, (env: Sandbox["env"]) => unknown, object]>([
    ["decision log", (env) => [...readDecisions(env)], [{ action: "block", judgements: [{ reason: "stale" }] }]],
    ["approvals", (env) => readApprovals(env, PROJECT), [{ checks: [{ run: "true", when: ["docs/**"] }] }]],
    ["snapshot", (env) => readSnapshot(session(env)), { inForce: { settings: { preset: "strict" } } }],
    ["block counts", (env) => currentTurn(session(env), ""), { prompt: { skipsProof: false }, sentBack: true }],
    [
      "investigations",
      (env) => allInvestigations(env, Date.now()),
      [{ job: { claim: "the bucket exists" }, conclusion: { answer: { report: "See docs/access.md." } } }],
    ],
    [
      "install records",
      (env) => readReceipt(env, "/home/dev/.claude/settings.json"),
      { original: '{\n  "model": "opus"\n}\n' },
    ],
  ])("opens: %s", (_, read, expected) => expect(read(frozen().env)).toMatchObject(expected));

  test("lets the session go on: its journal blocks the claim once more, and its count then lets go", async () => {
    const box = frozen();
    const ids = { session_id: "frozen", prompt_id: "p1", cwd: PROJECT };
    const stop = { ...ids, hook_event_name: "Stop", stop_hook_active: true, last_assistant_message: "All tests pass." };
    expect(await hook(box, stop)).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("sum.js changed"),
    });
    expect(await hook(box, stop)).not.toHaveProperty("decision");
  });
});
