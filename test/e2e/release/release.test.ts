import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { fixture } from "../../support/fixture.ts";
import { AGENTS } from "./probes/set-up.ts";
import { Rig } from "./rig.ts";
import { ask } from "./surface.ts";

const BUILD = join(import.meta.dirname, "../../..");
const RELEASES = readdirSync(fixture("release")).filter((name) => /^\d/.test(name));
/** These must keep working, but a fresh install may write others. */
const PROJECT_COMMAND = /^@rig@\/(project\/.*\.json)\.hooks\.(\w+)\S*\.command = (".*")$/;

describe.each(RELEASES)("what release %s promised still holds", (release) => {
  const pinned = fixture(`release/${release}`);
  const files = readdirSync(pinned).filter((name) => name.endsWith(".txt"));

  test.concurrent.for(files)("%s", async (file, { expect }) => {
    const promised = readFileSync(join(pinned, file), "utf8")
      .trimEnd()
      .split("\n")
      .filter((line) => !PROJECT_COMMAND.test(line));
    const found = await ask(BUILD, pinned, file);
    const placeOf = (line: string) => line.split(/: | = | exits /)[0];
    const broken = promised
      .filter((line) => !found.includes(line))
      .map((line) => ({
        promised: line,
        found: found.filter((other) => placeOf(other) === placeOf(line)).slice(0, 5),
      }));
    expect(broken).toEqual([]);
  });

  test("the commands that it wrote into projects start Onus, pass doctor and are uninstalled", ({ expect }) =>
    new Rig(BUILD, pinned).use(async (rig) => {
      await rig.onus(`install --agent ${AGENTS} --scope project`);
      const pins = [...readFileSync(join(pinned, "install.txt"), "utf8").matchAll(new RegExp(PROJECT_COMMAND, "gm"))];
      for (const [, name, event, command] of pins) {
        const settings = JSON.parse(rig.read(name));
        const [entry] = settings.hooks[event];
        (entry.hooks?.[0] ?? entry).command = JSON.parse(command);
        rig.write({ [name]: JSON.stringify(settings) });
      }
      const { agents } = (await rig.json("doctor --json")).stdout;
      const wirings = agents.flatMap((agent: { wirings: unknown[] }) => agent.wirings);
      expect(wirings).toMatchObject(AGENTS.split(",").map(() => ({ installed: true, runnable: true })));
      await rig.onus("uninstall --scope project");
      expect(readdirSync(rig.project)).toEqual([]);
    }));
});
