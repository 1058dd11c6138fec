import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { claudeSession, lastVerdicts, sampleProject } from "../e2e/faults/sessions.ts";
import { throughInstalledHook } from "../e2e/install/installed-hook.ts";
import { git, type Sandbox, sandbox } from "../support/sandbox.ts";
import { packedOnus } from "./rig/packed.ts";
import { runProcess } from "./rig/processes.ts";
import { sharedCache } from "./rig/shared-cache.ts";

vi.setConfig({ testTimeout: 420_000 });

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OLDEST = "20.20.2";
const CURRENT_LTS = "26.10.0";

test.each([
  ["the tarball", () => packedOnus().onus],
  ["a git URL", installFromGit],
])(
  "installed from %s, Onus does its job on Node 20, and in the same session on the current LTS",
  async (_, install) => {
    const command = install();
    const box = sampleProject();
    const session = claudeSession(box);
    session.deliver = throughInstalledHook(box);
    for (const node of [nodeOf(OLDEST), nodeOf(CURRENT_LTS)]) {
      const onus = (...args: string[]) => runProcess([node, command, ...args], { cwd: box.project, env: box.env });
      const runTests = () => session.run("npm test", testOutput(node, box));
      expect(await onus("install", "--agent", "claude-code")).toMatchObject({ status: 0, stderr: "" });
      await session.prompt();
      await runTests();
      await session.edit();
      expect(await session.stop()).toMatch(/sum\.js changed.*npm test/s);
      await runTests();
      expect(await session.stop()).toBeUndefined();
      expect(lastVerdicts(box)).toEqual(["supported"]);
      expect(await onus("doctor")).toMatchObject({ status: 0, stderr: "" });
    }
    const compiled = readdirSync(join(box.state, "compiled")).join();
    expect([OLDEST, CURRENT_LTS].filter((version) => compiled.includes(version))).toHaveLength(2);
  },
);

test("a rollout compressed with zstd opens on the current LTS, and Node 20 says why it cannot", async () => {
  const box = sandbox();
  const [oldest, lts] = [nodeOf(OLDEST), nodeOf(CURRENT_LTS)];
  const folder = join(ROOT, "test/fixtures/codex/0.177-direct");
  const plain = join(folder, readdirSync(folder)[0]);
  const packed = join(box.project, `${basename(plain)}.zst`);
  const compress = "fs.writeFileSync(process.argv[1], zlib.zstdCompressSync(fs.readFileSync(0)))";
  execFileSync(lts, ["-e", compress, packed], { input: readFileSync(plain), env: box.env });
  const check = (node: string, path: string) =>
    runProcess([node, packedOnus().onus, "check", "--json", "--message", "All tests pass.", "--transcript", path], {
      cwd: box.project,
      env: box.env,
    });
  const expected = await check(lts, plain);
  expect(JSON.parse(expected.stdout).claims).toMatchObject([{ kind: "tests" }]);
  expect(await check(lts, packed)).toEqual(expected);
  expect(await check(oldest, packed)).toMatchObject({ status: 2, stderr: expect.stringContaining("zstd") });
});

function testOutput(node: string, { project, env }: Sandbox): string {
  return execFileSync(node, ["--test"], { cwd: project, env, encoding: "utf8" });
}

/** From a repository of the checkout as it stands, so that work which is not committed is tested too. */
function installFromGit(): string {
  const box = sandbox();
  const isSource = (path: string) => !["node_modules", "dist", ".git"].includes(basename(path));
  cpSync(ROOT, box.project, { recursive: true, filter: isSource });
  git(box, "init", "-q");
  git(box, "add", "-A");
  git(box, "commit", "-q", "-m", "Start");
  npmInstall(box.home, "--global", `git+${pathToFileURL(box.project)}`);
  rmSync(box.project, { recursive: true });
  return join(box.home, "bin/onus");
}

/** This process's Node if it is that version, and else the npm package `node`, kept for later runs. */
function nodeOf(version: string): string {
  if (process.versions.node === version) return process.execPath;
  const node = join(sharedCache("node"), version);
  if (existsSync(node)) return node;
  const work = mkdtempSync(`${node}-`);
  try {
    npmInstall(work, `node@${version}`);
    renameSync(join(work, "node_modules/node/bin/node"), node);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return node;
}

/** npm keeps the real home, for its registry and its cache, but nothing that an outer npm command has passed down. */
function npmInstall(prefix: string, ...args: string[]): void {
  const isOwn = ([name]: [string, unknown]) => !name.startsWith("npm_") || /registry|cache|proxy|cafile/.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(isOwn));
  const flags = ["--prefix", prefix, "--prefer-offline", "--ignore-scripts=false", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, ...args], { cwd: prefix, env, stdio: "pipe" });
}
