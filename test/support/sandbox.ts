import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const BASE_PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

export interface Sandbox {
  home: string;
  /** Onus's state folder, which does not exist at first. */
  state: string;
  /** An empty folder, until `gitProject` fills it. */
  project: string;
  /** Holds nothing of the real environment. */
  env: Record<string, string>;
}

/** A temporary HOME and project, removed when the calling test ends. */
export function sandbox(): Sandbox {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "onus-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const home = join(folder, "home");
  const project = join(folder, "project");
  mkdirSync(home);
  mkdirSync(project);
  const env = {
    HOME: home,
    PATH: BASE_PATH,
    GIT_CONFIG_NOSYSTEM: "1",
    NO_COLOR: "1",
    TZ: "UTC",
  };
  return { home, state: join(home, ".local", "state", "onus"), project, env };
}

/** A sandbox whose project is a git repository with these files committed. */
export function gitProject(files: Record<string, string> = {}): Sandbox {
  const box = sandbox();
  startRepository(box, files);
  return box;
}

export function startRepository(box: Sandbox, files: Record<string, string>): void {
  writeFiles(box.project, files);
  git(box, "init", "-q", "-b", "main");
  git(box, "add", "-A");
  git(box, "commit", "-q", "--allow-empty", "-m", "Start");
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export function git({ project, env }: Sandbox, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd: project, env, encoding: "utf8" }).trim();
}
