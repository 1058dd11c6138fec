import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { files } from "../../../package.json";
import { BASE_PATH } from "../../support/sandbox.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export interface Packed {
  /** The installed command. */
  onus: string;
  /** The installed package. */
  folder: string;
}

/** The tarball, installed under a prefix with a space in it. Test files share it until the build changes. */
export function packedOnus(): Packed {
  const cache = join(realpathSync(tmpdir()), `onus-packed-${digest([ROOT])}`);
  const build = digest(shippedFiles().map((path) => readFileSync(path)));
  const prefix = join(cache, `${build} prefix`);
  if (!existsSync(prefix)) packInto(prefix, cache, build);
  return { onus: join(prefix, "bin/onus"), folder: join(prefix, "lib/node_modules/onus-gate") };
}

function packInto(prefix: string, cache: string, build: string): void {
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(cache)) {
    if (!name.startsWith(build)) rmSync(join(cache, name), { recursive: true, force: true });
  }
  const work = mkdtempSync(join(cache, build));
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync("npm", [...args, "--offline", "--silent"], {
      cwd,
      env: { HOME: work, PATH: BASE_PATH },
      encoding: "utf8",
    });
  try {
    const tarball = npm(ROOT, "pack", "--ignore-scripts", "--pack-destination", work).trim();
    npm(work, "install", "--global", "--prefix", join(work, "prefix"), join(work, tarball));
    renameSync(join(work, "prefix"), prefix);
  } catch (error) {
    // Another worker may have got there first.
    if (!existsSync(prefix)) throw error;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function shippedFiles(): string[] {
  const folders = files.map((name) => join(ROOT, name)).filter(existsSync);
  const inFolders = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith(".tmp"))
      .map((entry) => join(entry.parentPath, entry.name)),
  );
  return [join(ROOT, "package.json"), ...inFolders.sort()];
}

function digest(parts: (string | Buffer)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);
}
