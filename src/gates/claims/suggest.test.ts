import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { loadSettings } from "../../host/settings/load.ts";
import { approveChecks } from "../../host/state/approvals.ts";
import { claimFindings } from "./findings.ts";
import { change, judge, PASS, sh } from "./session.test-helper.ts";

const files = { "package.json": '{"scripts":{"test":"vitest run"}}' };

test.each([
  ["masked", "API_TOKEN=abc npx vitest run"],
  ["cut", `REPORT=${"a".repeat(300)} npx vitest run`],
  ["on several lines", 'NOTE="a\nb" npx vitest run'],
])("a command that is %s gives way to the project's, or to none", (_, command) => {
  const suggested = (options?) => judge([sh(command, PASS), change()], "All tests pass.", options).judgements[0];
  expect(suggested({ files })).toMatchObject({ reason: "stale", run: "npm test" });
  expect(suggested()).toMatchObject({ reason: "stale", run: undefined });
});

const SETUP = "sh ./tools/setup.sh";
const CUSTOM = { claims: { ready: { phrases: ["Done"], commands: [SETUP] } } };

test.each([
  ["a clone's file", "project", CUSTOM, false, false],
  ["a clone's file, for a built-in kind", "project", { claims: { tests: { commands: [SETUP] } } }, false, false],
  ["a clone's file, as a check too", "project", { ...CUSTOM, checks: [{ run: SETUP }] }, false, false],
  ["a clone's file whose other check is approved", "project", { ...CUSTOM, checks: [{ run: "make" }] }, true, false],
  ["an approved check", "project", { ...CUSTOM, checks: [{ run: SETUP }] }, true, true],
  ["the person's own file", "home", CUSTOM, false, true],
])("whether a block offers a command from %s", async (_, place, values, approve, isOffered) => {
  const box = sandbox();
  const { project: root, env } = box;
  writeFiles(box[place], { [place === "home" ? ".config/onus/config.json" : ".onus.json"]: JSON.stringify(values) });
  if (approve) approveChecks(env, root, (await loadSettings({ root, env })).settings.checks);
  const { settings } = await loadSettings({ root, env });
  const { judgements } = judge([change()], "ready" in settings.claims ? "Done." : "All tests pass.", { settings });
  const [block] = claimFindings(judgements, settings);
  expect(block.action).toBe("block");
  expect(block.forAgent.includes(SETUP)).toBe(isOffered);
});
