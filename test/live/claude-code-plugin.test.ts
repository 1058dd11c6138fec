import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { version } from "../../package.json";
import { installer } from "../../src/harnesses/claude-code/install.ts";
import { claudeCode, OFFLINE } from "./drivers/claude-code.ts";
import { isolatedNetwork } from "./rig/network.ts";
import { packedOnus } from "./rig/packed.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { runProcess } from "./rig/processes.ts";
import { programDriver } from "./rig/program-driver.ts";
import { createSession, type Session } from "./rig/session.ts";
import { STALE_CLAIM } from "./scenarios/claims.ts";

vi.setConfig({ testTimeout: LIVE_TIMEOUT_MS });

test("the plugin has the package's version and the installer's hooks", () => {
  const read = (path: string) => JSON.parse(readFileSync(join(packedOnus().folder, path), "utf8"));
  const command = 'node "${CLAUDE_PLUGIN_ROOT}/dist/onus.cjs" hook';
  const entries = Object.entries(installer.entries({ single: () => command, perShell: () => ({ command }) }));
  expect(read("hooks/hooks.json").hooks).toEqual(Object.fromEntries(entries.map(([event, entry]) => [event, [entry]])));
  expect(read(".claude-plugin/plugin.json").version).toBe(version);
});

test.for(["marketplace.json", "plugin.json"])("%s passes strict validation", async (manifest, context) => {
  await plugin(
    createSession({}, context),
    "validate",
    "--strict",
    join(packedOnus().folder, ".claude-plugin", manifest),
  );
});

test("installed as a plugin from the packed package, it blocks a stale claim", async (context) => {
  const session = createSession(STALE_CLAIM, context);
  await plugin(session, "marketplace", "add", packedOnus().folder);
  await plugin(session, "install", "onus@onus-gate");
  await expectAsScripted(STALE_CLAIM, await programDriver(claudeCode).play(STALE_CLAIM, session), session);
  expect((await session.onus("doctor")).stdout).toMatch(/plugin: .*\n.*runnable: yes\n.*last fired: \d/);
});

test.for([
  ["/onus:status", "status", /test-results\.json/],
  ["/onus:rule-add notes.md CHANGELOG.md", "rule add -- 'notes.md' 'CHANGELOG.md'", /notes\.md/],
] as const)("%s gives the model a command that works", async ([prompt, args, output], context) => {
  const scenario = { name: prompt, prompt, steps: [{ say: "Here it is." }] };
  const session = createSession(scenario, context);
  await plugin(session, "marketplace", "add", packedOnus().folder);
  await plugin(session, "install", "onus@onus-gate");
  const { requests } = await programDriver(claudeCode).play(scenario, session);
  const sent = requests.map(({ body }) => body).join();
  const [, script] = /node \\"([^"]+\/dist\/onus\.cjs)\\" (?:status|rule add)/.exec(sent) ?? [];
  expect(script).toMatch(/^\//);
  const { status, stdout } = await runProcess(["sh", "-c", `node "${script}" ${args}`], {
    cwd: session.project,
    env: session.env,
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(output)]);
});

async function plugin({ project, env, folder }: Session, ...args: string[]): Promise<void> {
  const network = await isolatedNetwork(0, join(folder, "no-model.sock"));
  const command = [...network.prefix, "claude", "plugin", ...args];
  const outcome = await runProcess(command, { cwd: project, env: { ...env, ...OFFLINE } }).finally(network.close);
  expect(outcome.status, outcome.stdout + outcome.stderr).toBe(0);
}
