// Runs every property test for longer, with a fresh seed. FUZZ_RUNS and FUZZ_SEED repeat a run; arguments choose files.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const { FUZZ_RUNS = "3000", FUZZ_SEED = String(randomInt(2 ** 31)) } = process.env;
const chosen = process.argv.slice(2);
const files = chosen.length > 0 ? chosen : ["src", "test"].flatMap(propertyTestsIn);

console.log(`To repeat this run: FUZZ_RUNS=${FUZZ_RUNS} FUZZ_SEED=${FUZZ_SEED} npm run fuzz`);
const { status } = spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--testTimeout=0", ...files], {
  cwd: ROOT,
  env: { ...process.env, FUZZ_RUNS, FUZZ_SEED },
  stdio: "inherit",
});
process.exitCode = status ?? 1;

function propertyTestsIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : propertyTestsIn(path);
    return path.endsWith(".test.ts") && readFileSync(join(ROOT, path), "utf8").includes('"fast-check"') ? [path] : [];
  });
}
