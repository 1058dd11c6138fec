import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Every claim that a build's audit finds, with no settings of this machine in play. */
export async function claimRows(command, paths) {
  const home = mkdtempSync(join(tmpdir(), "onus-compare-"));
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [command, "audit", "--format", "jsonl", ...paths], {
      cwd: home,
      env: { HOME: home, PATH: "/usr/bin:/bin" },
      maxBuffer: 2 ** 29,
    });
    return stdout.split("\n").flatMap((line) => (line === "" ? [] : JSON.parse(line)));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
