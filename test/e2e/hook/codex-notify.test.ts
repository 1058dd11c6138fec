import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { CWD } from "../../support/codex-records.ts";
import { fixture } from "../../support/fixture.ts";
import { onus } from "../../support/onus.ts";
import { sandbox } from "../../support/sandbox.ts";

const SUBAGENT = fixture("codex/0.177-subagent");
const PARENT_ID = readdirSync(SUBAGENT).sort()[0].slice(-42, -6);

test.each([
  ["All tests pass.", /src\/sum\.js/],
  ["I did not run the tests again.", /^$/],
])("notify with %j only advises", async (message, advice) => {
  const box = sandbox();
  cpSync(SUBAGENT, join(box.home, ".codex/sessions/2026/12/25"), { recursive: true });
  const payload = { type: "agent-turn-complete", "thread-id": PARENT_ID, cwd: CWD, "last-assistant-message": message };
  const outcome = await onus(box, ["hook", JSON.stringify(payload)], { leaveOpen: true });
  expect(outcome).toEqual({ status: 0, stdout: "", stderr: expect.stringMatching(advice) });
  expect([...readDecisions(box.env)].map(({ action }) => action)).not.toContain("block");
});
