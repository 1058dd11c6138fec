import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { onus } from "../../support/onus.ts";
import { type Sandbox, sandbox, writeFiles } from "../../support/sandbox.ts";
import { treeOf } from "../install/tree.ts";
import { claudeSession, HARNESSES, type Session, sampleProject } from "./sessions.ts";

vi.setConfig({ testTimeout: 180_000 });

const PRELOAD = fileURLToPath(new URL("kill-at-write.cjs", import.meta.url));
const THEIRS = '{\n\t"model": "opus"\n}\n';

test.each(HARNESSES)("$name: a kill at any write while a run is recorded accuses nobody", async ({ open }) => {
  const box = sampleProject();
  const session = open(box);
  await session.prompt();
  await session.run();
  await atEveryWrite(async (write) => {
    await session.edit();
    const killed = await killing(box, session, write, () => session.run());
    expect(await session.stop(), `killed at write ${write}`).toBeUndefined();
    return killed;
  });
  await session.prompt();
  // The record must be whole from the run before the last.
  for (const step of ["run", "edit", "run", "edit"]) await session[step]();
  expect(await session.stop()).toContain("sum.js");
});

test("after a kill at any write of a stop, the next stop is judged", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  await session.run();
  await session.edit();
  await atEveryWrite(async (write) => {
    await session.prompt();
    const killed = await killing(box, session, write, () => session.stop());
    expect(await session.stop(), `killed at write ${write}`).toContain("sum.js");
    return killed;
  });
});

test.each(["install", "uninstall"])("a kill at any write of %s leaves the settings whole", async (command) => {
  const args = ["--agent", "claude-code"];
  const box = sandbox();
  const settings = () => readFileSync(join(box.home, ".claude/settings.json"), "utf8");
  writeFiles(box.home, { ".claude/settings.json": THEIRS });
  const before = treeOf(box.home);
  await onus(box, ["install", ...args]);
  const installed = settings();
  await onus(box, ["uninstall", ...args]);
  await atEveryWrite(async (write) => {
    if (command === "uninstall") await onus(box, ["install", ...args]);
    const { status } = await onus(box, [command, ...args], { env: killAt(write) });
    expect([THEIRS, installed]).toContain(settings());
    expect(await onus(box, ["uninstall", ...args])).toMatchObject({ status: 0 });
    expect(treeOf(box.home), `killed at write ${write}`).toEqual(before);
    return status === null;
  });
});

/** Goes on until a process gets to its end alive. */
async function atEveryWrite(round: (write: number) => Promise<boolean>): Promise<void> {
  let write = 1;
  while (await round(write)) write++;
  expect(write).toBeGreaterThan(3);
}

async function killing(box: Sandbox, session: Session, write: number, act: () => Promise<unknown>): Promise<boolean> {
  const { deliver } = session;
  let killed = false;
  session.deliver = async (payload) => {
    const { status } = await onus(box, ["hook"], { input: JSON.stringify(payload), env: killAt(write) });
    killed = status === null;
    return undefined;
  };
  await act();
  session.deliver = deliver;
  return killed;
}

function killAt(write: number) {
  return { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, KILL_AT: String(write) };
}
