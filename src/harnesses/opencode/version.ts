import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, searchPath } from "../../host/process/programs.ts";
import type { Place, Problem } from "../installer.ts";

const UPGRADE = "Upgrade to OpenCode 2: npm install --global @opencode/cli";
const OLDEST_TESTED = "1.14.34";
const LATE_BLOCK =
  "cannot hold an answer back. Onus blocks it by a further prompt once it is shown, and `opencode run` prints the corrected answer only on stderr.";

export function versionCaveats(place: Place): Problem[] {
  const version = installedVersion(place);
  if (version === undefined) {
    return [{ fault: `OpenCode's version could not be read. Version 1 ${LATE_BLOCK}`, fix: UPGRADE }];
  }
  const isBefore = (other: string) => version.localeCompare(other, "en", { numeric: true }) < 0;
  if (isBefore(OLDEST_TESTED)) {
    return [{ fault: `OpenCode ${version} may not load the plugin, and then nothing is checked.`, fix: UPGRADE }];
  }
  return isBefore("2") ? [{ fault: `OpenCode ${version} ${LATE_BLOCK}`, fix: UPGRADE }] : [];
}

/** In a home of its own, since even this makes its folders. */
function installedVersion({ env, root }: Place): string | undefined {
  const program = findProgram("opencode", [], root, env);
  if (program === undefined) return undefined;
  const home = mkdtempSync(join(tmpdir(), "onus-doctor-"));
  try {
    const apart = { HOME: home, USERPROFILE: home, TMPDIR: home, PATH: searchPath(root, env) };
    const { stdout } = spawnSync(program, ["--version"], { cwd: home, env: apart, encoding: "utf8", timeout: 20_000 });
    return /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0];
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
