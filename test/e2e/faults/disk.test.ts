import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { runProcess } from "../../live/rig/processes.ts";
import { ONUS } from "../../support/onus.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { HARNESSES, sampleProject } from "./sessions.ts";

const MOUNT = 'mount -t tmpfs -o size=8m tmpfs "$0"';
/** As root, and else through a user namespace. */
const WAY = [
  { create: ["--mount"], enter: ["--mount"] },
  { create: ["--mount", "--map-root-user"], enter: ["--mount", "--user", "--preserve-credentials"] },
].find(({ create }) => spawnSync("unshare", [...create, "sh", "-c", MOUNT, tmpdir()]).status === 0);

const FAULTS = [
  { fault: "full", begin: 'cat /dev/zero > "$0/filler" || true', end: 'rm "$0/filler"' },
  { fault: "read-only", begin: 'mount -o remount,ro "$0"', end: 'mount -o remount,rw "$0"' },
];

describe.skipIf(!WAY).each(FAULTS)("a $fault disk", ({ begin, end }) => {
  test.each(HARNESSES)("blocks nothing in $name, then or later, for a run that was not stored", async ({ open }) => {
    const box = sampleProject();
    const disk = await smallDisk(box);
    const session = open(box);
    session.deliver = async (payload) => {
      const { status, stdout } = await disk.onus(["hook"], { ONUS_HOME: disk.path }, JSON.stringify(payload));
      expect(status).toBe(0);
      return JSON.parse(stdout || "{}");
    };
    await session.prompt();
    await session.run();
    await session.edit();
    await disk.shell(begin);
    // Longer than what is left of any page that a file already has.
    await session.run(`npm test # ${"a ".repeat(5000)}`);
    expect(await session.stop()).toBeUndefined();
    // A stop removes the launcher's sieve, which frees a page.
    await disk.shell(begin);
    expect(await disk.onus(["doctor"], { ONUS_HOME: disk.path })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("cannot be written"),
    });
    await disk.shell(end);
    expect(await session.stop()).toBeUndefined();
    await session.prompt();
    // The record must be whole from the run before the last.
    for (const step of ["run", "edit", "run", "edit"]) await session[step]();
    expect(await session.stop()).toContain("sum.js");
  });

  test("makes install refuse, and leaves the settings as they were", async () => {
    const disk = await smallDisk(sampleProject());
    await disk.shell(`echo '{"model":"opus"}' > "$0/settings.json"; ${begin}`);
    const outcome = await disk.onus(["install", "--agent", "claude-code"], { CLAUDE_CONFIG_DIR: disk.path });
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/^onus: Cannot write .*settings.json/) });
    expect(await disk.shell('cat "$0"/settings*')).toBe('{"model":"opus"}\n');
  });
});

/** A file system of its own, which only commands that are run through it can see. Permissions would not stop root. */
async function smallDisk({ home, project, env }: Sandbox) {
  const path = join(home, "disk");
  mkdirSync(path);
  const holder = spawn("unshare", [...WAY.create, "sh", "-c", `${MOUNT} && echo mounted && cat`, path], { env });
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, "data");
  const inside = ["nsenter", `--target=${holder.pid}`, ...WAY.enter, `--wd=${project}`, "--"];
  return {
    path,
    onus: (args: string[], more: object, input?: string) =>
      runProcess([...inside, process.execPath, ONUS, ...args], { cwd: project, env: { ...env, ...more }, input }),
    async shell(script: string) {
      const { status, stdout, stderr } = await runProcess([...inside, "sh", "-c", script, path], { cwd: project, env });
      expect(status, stderr).toBe(0);
      return stdout;
    },
  };
}
