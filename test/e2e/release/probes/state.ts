import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { thaw } from "../frozen-home.ts";
import type { Probe, Rig } from "../rig.ts";
import { shapeOf } from "../shape.ts";
import { CLAIM, deliver, turnsIn } from "../turns.ts";
import { AGENTS, SETTINGS } from "./set-up.ts";

const OWN_SETTINGS = '{\r\n\t"model": "opus"\r\n}';
const ANSWER = JSON.stringify({ blocker_false: true, claim_status: "unknown", report: "See docs/access.md." });
const EXCUSE = "{{UNVERIFIED: the bucket exists -- cannot verify: no access}}";
const DECISION = "exit version harness event session action gate mode preset maxBlocks";

/** A second project, whose one check fails and counts its runs. */
const inChecked = (rig: Rig) => ({
  ...turnsIn(rig)["claude-code"],
  common: { session_id: "checked", prompt_id: "p1", cwd: join(rig.folder, "checked") },
});

/** Uses a release as a person would, and leaves a turn open in every harness. Only the recorder runs this. */
export async function liveIn(rig: Rig): Promise<void> {
  rig.write({
    "home/.claude/settings.json": OWN_SETTINGS,
    "home/.config/onus/config.json": JSON.stringify({ excuses: { runners: [{ command: ["echo", ANSWER] }] } }),
    "project/.onus.json": JSON.stringify(SETTINGS),
    "project/package.json": '{ "scripts": { "test": "node --test" } }',
    "project/sum.js": "export const sum = (a, b) => a + b;\n",
    "checked/.onus.json": JSON.stringify({ checks: [{ run: 'echo ran >> "$HOME/runs"; false' }] }),
  });
  await rig.onus(`install --agent ${AGENTS}`);
  for (const name of ["project", "checked"]) {
    rig.startRepository(name);
    await rig.onus("trust --yes", { cwd: join(rig.folder, name) });
  }
  await rig.onus("hook", { input: "not JSON" });
  const checked = inChecked(rig);
  await deliver(rig, checked, ["UserPromptSubmit", { prompt: "Add a file." }]);
  rig.write({ "checked/new.js": "export {};\n" });
  await deliver(rig, checked, ["Stop", { last_assistant_message: "Added." }]);

  const turns = turnsIn(rig);
  for (const turn of Object.values(turns)) for (const event of turn.untilEdit) await deliver(rig, turn, event);
  rig.write({ "project/sum.js": "export const sum = (a, b) => b + a;\n" });
  for (const turn of Object.values(turns)) for (const event of turn.fromEdit) await deliver(rig, turn, event);
  await deliver(rig, turns["claude-code"], ["Stop", { last_assistant_message: `${CLAIM}\n\n${EXCUSE}` }]);
  for (let tries = 0; !(await rig.json("status --json")).stdout.investigations[0]?.conclusion; tries++) {
    if (tries === 50) throw new Error("the investigation did not end");
    await setTimeout(200);
  }
}

function reopen(rig: Rig): void {
  thaw(rig);
  for (const name of ["project", "checked"]) rig.startRepository(name);
}

/** What the commands make of a release's stored state. */
export const storedReports: Probe = async (rig) => {
  reopen(rig);
  const status = await rig.json("status --json");
  const explained = await rig.json("explain --json");
  const backups = "home/.local/state/onus/backups/v1";
  const [backup] = readdirSync(join(rig.folder, backups));
  const reinstalled = await rig.json(`install --agent ${AGENTS} --json`);
  await rig.onus("uninstall");
  const hookFiles = reinstalled.stdout.agents.map(({ path }) => path);
  return [
    ...shapeOf("status", status, `${DECISION} root checksApproved total state claim claim_status report run to`),
    ...shapeOf("explain", explained, `${DECISION} id root kind quote verdict reason run type`),
    `uninstall restores: ${JSON.stringify(rig.read("home/.claude/settings.json"))}`,
    `uninstall leaves: ${hookFiles.filter(existsSync)}`,
    `the backup holds: ${JSON.stringify(rig.read(`${backups}/${backup}`))}`,
  ];
};

/** The turns that a release left open end under this build, through the commands that the release installed. */
export const storedTurns: Probe = async (rig) => {
  reopen(rig);
  const lines: string[] = [];
  for (const [harness, turn] of Object.entries(turnsIn(rig))) {
    const reply = await deliver(rig, turn, turn.stop);
    const { decision } = (await rig.json("explain --json")).stdout;
    lines.push(
      ...shapeOf(`${harness} reply`, reply, "exit decision"),
      ...shapeOf(`${harness} decision`, decision, `${DECISION} followsBlock kind verdict reason`),
    );
  }
  const again = await deliver(rig, inChecked(rig), [
    "Stop",
    { stop_hook_active: true, last_assistant_message: "Done." },
  ]);
  return [
    ...lines,
    ...shapeOf("failed check", again, "decision"),
    `its runs: ${JSON.stringify(rig.read("home/runs"))}`,
  ];
};
