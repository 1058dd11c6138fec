// Records the public surface of a built release, for test/e2e/release to hold every later build to.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freeze } from "../test/e2e/release/frozen-home.ts";
import { exportTrace } from "../test/e2e/release/probes/reports.ts";
import { liveIn } from "../test/e2e/release/probes/state.ts";
import { Rig } from "../test/e2e/release/rig.ts";
import { ask, PROBES } from "../test/e2e/release/surface.ts";
import { fixture } from "../test/support/fixture.ts";

const [build] = process.argv.slice(2);
if (!build || !existsSync(join(build, "dist/onus.cjs")))
  refuse("usage: npx tsx scripts/pin-release.ts <folder of a built release>");
const { version } = JSON.parse(readFileSync(join(build, "package.json"), "utf8"));
const pinned = fixture(`release/${version.split(".").slice(0, 2).join(".")}`);
if (existsSync(pinned)) refuse(`${pinned} exists, and a release is pinned only once`);

mkdirSync(pinned);
try {
  const home = await new Rig(build, pinned).use((rig) => liveIn(rig).then(() => freeze(rig)));
  writeFileSync(join(pinned, "home.json"), home);
  writeFileSync(join(pinned, "trace.jsonl"), (await new Rig(build, pinned).use(exportTrace)).join(""));
  for (const file of Object.keys(PROBES))
    writeFileSync(join(pinned, file), `${(await ask(build, pinned, file)).join("\n")}\n`);
  console.log(`Pinned ${version} in ${pinned}`);
} catch (error) {
  rmSync(pinned, { recursive: true });
  throw error;
}

function refuse(why: string): never {
  console.error(why);
  process.exit(2);
}
