// Installs what is missing or out of date, from the lockfiles. With --programs, also the real agents for the live tests.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, statSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PROGRAMS = join(ROOT, "test/live/programs");
const TO_STDERR = ["ignore", 2, 2];

try {
  installIfNeeded(ROOT);
  undoLinkToTemporaryClone();
  if (process.argv.includes("--programs")) {
    installIfNeeded(PROGRAMS);
    linkClaudeBinary();
  }
} catch (error) {
  console.error(`set-up failed: ${error.message}`);
  process.exitCode = 1;
}

function installIfNeeded(folder) {
  const { dependencies, devDependencies, optionalDependencies = {} } = readManifest(folder);
  const native = Object.entries(optionalDependencies).filter(([name]) =>
    name.endsWith(`-${process.platform}-${process.arch}`),
  );
  const isCurrent = ([name, version]) => readManifest(join(folder, "node_modules", name)).version === version;
  if ([...Object.entries({ ...dependencies, ...devDependencies }), ...native].every(isCurrent)) return;
  // No install scripts, so that nothing compiles an addon. The other flags undo what an outer npm command passes down.
  const flags = "--ignore-scripts --include=dev --include=optional --global=false --location=project --dry-run=false";
  execSync(`npm ci ${flags} --prefix .`, { cwd: folder, stdio: TO_STDERR });
}

/** The one install script that is needed: it replaces a small placeholder with this platform's binary. */
function linkClaudeBinary() {
  const folder = join(PROGRAMS, "node_modules/@anthropic-ai/claude-code");
  if (statSync(join(folder, "bin/claude.exe")).size > 1_000_000) return;
  execFileSync(process.execPath, ["install.cjs"], { cwd: folder, stdio: TO_STDERR });
}

/**
 * In `npm install --global <git URL>`, npm 10 and 11 prepare their temporary clone with a nested install that is global
 * too. It leaves a link to the clone where the package is about to be unpacked, and the clone is then deleted.
 */
function undoLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isNestedInstall } = process.env;
  if (!prefix || isNestedInstall || !basename(ROOT).startsWith("git-clone")) return;
  const destination = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", readManifest(ROOT).name);
  if (!existsSync(destination) || !lstatSync(destination).isSymbolicLink()) return;
  if (realpathSync(destination) !== realpathSync(ROOT)) return;
  unlinkSync(destination);
  mkdirSync(destination);
}

function readManifest(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}
