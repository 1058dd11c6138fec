import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runProcess } from "../../live/rig/processes.ts";
import { ONUS, onus } from "../../support/onus.ts";
import { throughInstalledHook } from "../install/installed-hook.ts";
import { claudeSession, sampleProject } from "./sessions.ts";

test("Onus is upgraded, half removed and removed under a session", async () => {
  const box = sampleProject();
  const dist = join(box.home, "node_modules/onus-gate/dist");
  cpSync(dirname(ONUS), dist, { recursive: true });
  const install = [process.execPath, join(dist, "onus.cjs"), "install", "--agent", "claude-code"];
  await runProcess(install, { cwd: box.project, env: box.env });
  const session = claudeSession(box);
  session.deliver = throughInstalledHook(box);
  for (const step of ["prompt", "run", "edit"] as const) await session[step]();
  expect(await session.stop()).toContain("does not back");

  // Of the same length, which is all that V8 compares before it runs the code that it compiled earlier.
  const bundles = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".cjs"));
  for (const path of bundles.map((name) => join(dist, name))) {
    const code = readFileSync(path, "latin1").replace(/^\/\/ [0-9a-f]{16}/, "// 0123456789abcdef");
    writeFileSync(path, code.replaceAll("does not back", "DOES NOT BACK"), "latin1");
  }
  expect(await session.stop()).toContain("DOES NOT BACK");
  expect(await session.stop(), "the count of blocks outlives the upgrade").toBeUndefined();

  for (const removed of [join(dist, "hook.cjs"), dist]) {
    rmSync(removed, { recursive: true });
    await session.prompt();
    expect(await session.stop()).toBeUndefined();
    expect(await onus(box, ["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("did not answer") });
  }
});
