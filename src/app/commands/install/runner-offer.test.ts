import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../../test/support/sandbox.ts";
import { readText } from "../../../host/files/files.ts";
import { type Chooser, offerRunners } from "./runner-offer.ts";

const SETTINGS = ".config/onus/config.json";
const takeCodex: Chooser = async (_, programs) => programs.find((program) => program === "codex");

async function offer(agent: string, before: string | undefined, choose: Chooser | undefined) {
  const { home, project, env } = sandbox();
  writeFiles(home, { ".local/bin/codex": "", ...(before === undefined ? {} : { [SETTINGS]: before }) });
  chmodSync(join(home, ".local/bin/codex"), 0o755);
  const said = (await offerRunners([agent], project, env, choose)).join("\n");
  return { said, after: readText(join(home, SETTINGS)) };
}

test.each([
  [undefined, '{\n  "excuses": {\n    "runners": [\n      "codex"\n    ]\n  }\n}\n'],
  ['{\n  // Mine\n  "mode": "warn",\n}', '{\n  // Mine\n  "excuses": {"runners":["codex"]},\n  "mode": "warn",\n}'],
  [
    '\uFEFF{ "excuses": { "investigate": true } }',
    '\uFEFF{ "excuses": { "runners": ["codex"], "investigate": true } }',
  ],
])("the choice is added to %j", async (before, after) => {
  expect(await offer("cursor", before, takeCodex)).toEqual({ said: expect.stringContaining("Set excuses"), after });
});

test.each<[string, string, string | undefined, Chooser | undefined, RegExp]>([
  ["the agent has its own", "claude-code", undefined, takeCodex, /^$/],
  ["runners are set", "cursor", '{"excuses":{"runners":["claude"]}}', takeCodex, /^$/],
  ["it is switched off", "cursor", '{"excuses":{"investigate":false}}', takeCodex, /^$/],
  ["the user declines", "cursor", undefined, async () => undefined, /Cursor.*"runners"/],
  ["there is no terminal", "cursor", undefined, undefined, /Cursor.*"runners"/],
  ["the file is broken", "cursor", '{"mode":', takeCodex, /not set.*config\.json:1/],
])("nothing is written when %s", async (_, agent, before, choose, said) => {
  expect(await offer(agent, before, choose)).toEqual({ said: expect.stringMatching(said), after: before });
});
