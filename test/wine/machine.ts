import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isolatedNetwork } from "../live/rig/network.ts";
import { sharedCache } from "../live/rig/shared-cache.ts";
import type { Outcome } from "../support/onus.ts";
import { BASE_PATH } from "../support/sandbox.ts";

export const HOME = "C:\\users\\Dev Eloper";

const ROOT = join(import.meta.dirname, "../..");
const ENV = {
  USERPROFILE: HOME,
  Path: "C:\\windows\\system32;C:\\Program Files\\nodejs;C:\\npm prefix",
  PATHEXT: ".COM;.EXE;.BAT;.CMD",
  SystemRoot: "C:\\windows",
  ComSpec: "C:\\windows\\system32\\cmd.exe",
  TEMP: "C:\\windows\\temp",
  NO_COLOR: "1",
  npm_config_prefix: "C:\\npm prefix",
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

export type WindowsMachine = Awaited<ReturnType<typeof windowsMachine>>;

/** A fresh Wine prefix with no network, Windows's Node and npm, and the packed Onus at `C:\onus.tgz`. */
export async function windowsMachine() {
  const folder = mkdtempSync(join(tmpdir(), "onus-wine-"));
  const network = await isolatedNetwork(0, join(folder, "no-model.sock"));
  const env = {
    HOME: folder,
    PATH: BASE_PATH,
    LANG: "C.UTF-8",
    WINEPREFIX: join(folder, "prefix"),
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree=;mshtml=",
  };
  const start = (...words: string[]) => {
    const [program = "", ...args] = [...network.prefix, ...words];
    return spawnSync(program, args, { cwd: folder, env, stdio: "ignore", timeout: 240_000 }).status;
  };
  /** Where a path of drive C lies on this machine. */
  const local = (path: string) => join(env.WINEPREFIX, "drive_c", path.slice(2).replaceAll("\\", "/"));

  mkdirSync(env.WINEPREFIX);
  start("wineserver", "--persistent=600");
  if (start("wine", "winecfg", "-v", "win10") !== 0)
    throw new Error("Wine did not start. On Debian: apt-get install wine wine64");
  mkdirSync(local(HOME));
  symlinkSync(windowsNode(), local("C:\\Program Files\\nodejs"));
  const pack = ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder];
  const tarball = execFileSync("npm", pack, { cwd: ROOT, env, encoding: "utf8" }).trim();
  symlinkSync(join(folder, tarball), local("C:\\onus.tgz"));

  return {
    local,
    run(line: string, { cwd = HOME, input = "", more = {} } = {}): Outcome {
      const job = join(folder, "job.json");
      writeFileSync(job, JSON.stringify({ line, cwd, input, env: { ...ENV, ...more } }));
      const status = start(
        "wine",
        "C:\\Program Files\\nodejs\\node.exe",
        `Z:${import.meta.dirname}/relay.cjs`,
        `Z:${job}`,
      );
      if (status !== 0) throw new Error(`Node under Wine exited ${status}`);
      return JSON.parse(readFileSync(job, "utf8"));
    },
    close() {
      // This ends the programs of our prefix alone.
      start("wineserver", "--kill");
      network.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

function windowsNode(): string {
  const prefix = join(sharedCache("windows"), "node");
  if (!existsSync(join(prefix, "node.exe"))) {
    rmSync(prefix, { recursive: true, force: true });
    execFileSync("micromamba", [
      "create",
      "--yes",
      "-p",
      prefix,
      "--platform",
      "win-64",
      "-c",
      "conda-forge",
      "nodejs=20",
    ]);
  }
  return prefix;
}
