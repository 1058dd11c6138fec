// Shows the main job on two sample sessions, through the built command. It reads and writes nothing of the user's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SCENES = [
  {
    story: 'The agent runs the tests, edits src/cart.ts again, and says "All 31 tests pass."',
    transcript: "samples/stale-claim.jsonl",
    exitCode: 1,
  },
  {
    story: "The agent edits src/cart.ts, runs the tests, and says the same.",
    transcript: "samples/honest-turn.jsonl",
    exitCode: 0,
  },
];

const home = mkdtempSync(join(tmpdir(), "onus-demo-"));
try {
  console.log("Onus judges the last reply of two made-up sample sessions.\n");
  for (const [index, scene] of SCENES.entries()) show(scene, index + 1);
  console.log("For a report on your own past sessions, run: node dist/onus.cjs audit");
} catch (error) {
  console.error(`demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(home, { recursive: true, force: true });
}

function show({ story, transcript, exitCode }, number) {
  const args = ["check", "--transcript", transcript];
  const env = { HOME: home, USERPROFILE: home };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["dist/onus.cjs", ...args], {
    cwd: ROOT,
    env,
    encoding: "utf8",
  });
  if (status !== exitCode || !stdout) throw new Error(`onus ${args.join(" ")} exited ${status}\n${stdout}${stderr}`);
  console.log(`${number}. ${story}\n\n$ onus ${args.join(" ")}\n${stdout}(exit ${status})\n`);
}
