import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COMMAND = "dist/onus.cjs";

/** The `onus` command of a built folder or of a git revision. A revision is built once, and kept. */
export function commandOf(build) {
  if (existsSync(join(build, COMMAND))) return resolve(build, COMMAND);
  const found = spawnSync("git", ["rev-parse", "--verify", "--quiet", `${build}^{commit}`], { cwd: ROOT });
  if (found.status !== 0) throw new Error(`${build} is neither a git revision nor a folder with ${COMMAND}`);
  const commit = found.stdout.toString().trim();
  const folder = join(ROOT, "node_modules/.cache/onus-builds", commit);
  if (!existsSync(join(folder, COMMAND))) {
    const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });
    rmSync(folder, { recursive: true, force: true });
    run("git", ["clone", "--quiet", "--no-checkout", ROOT, folder], ROOT);
    run("git", ["checkout", "--quiet", commit], folder);
    run("npm", ["ci", "--ignore-scripts"], folder);
    run("npm", ["run", "build"], folder);
  }
  return join(folder, COMMAND);
}
