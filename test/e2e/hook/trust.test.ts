import { expect, test } from "vitest";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook, onus } from "../../support/onus.ts";
import { writeFiles } from "../../support/sandbox.ts";

test.each([
  ["interrupt trust", true],
  ["trust interrupt", false],
  ["interrupt edit trust", false],
])("in a turn that sends no stop, after %s the checks are approved: %s", async (script, isApproved) => {
  const { box, event, write, edit } = unbackedSession();
  writeFiles(box.project, { ".onus.json": '{ "checks": [{ "run": "true" }] }' });
  await hook(box, event("UserPromptSubmit", { prompt: "Fix the sum." }));
  for (const step of script.split(" ")) {
    if (step === "edit") edit();
    else if (step === "interrupt")
      write("user", "[Request interrupted by user]", { timestamp: new Date().toISOString() });
    else expect((await onus(box, ["trust", "--yes"])).stdout).toContain("has not finished its turn");
  }
  const reply = await hook(box, event("UserPromptSubmit", { prompt: "Go on.", prompt_id: "p2" }));
  expect(reply?.systemMessage).toEqual(isApproved ? undefined : expect.stringContaining("does not count"));
  expect(JSON.parse((await onus(box, ["config", "show", "--json"])).stdout).checksApproved).toBe(isApproved);
});
