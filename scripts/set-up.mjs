// Installs what is missing or out of date, from the lockfiles. With --programs, also the real agents for the live tests.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PROGRAMS = join(ROOT, "test/live/programs");
const TO_STDERR = ["ignore", 2, 2];

try {
  installIfNeeded(ROOT);
  if (process.argv.includes("--programs")) {
    installIfNeeded(PROGRAMS);
    linkClaudeBinary();
  }
} catch (error) {
  console.error(`set-up failed: ${error.message}`);
  process.exitCode = 1;
}

function installIfNeeded(folder) {
  const { dependencies, devDependencies } = readManifest(folder);
  const isCurrent = ([name, version]) => readManifest(join(folder, "node_modules", name)).version === version;
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isCurrent)) return;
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

function readManifest(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}
