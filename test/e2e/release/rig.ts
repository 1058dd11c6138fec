import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { outcomeOf } from "../../support/onus.ts";

interface RunOptions {
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
}

/** Asks a build about one part of its public surface. Each line that it gives is a promise to keep. */
export type Probe = (rig: Rig) => Promise<string[]>;

/** A temporary HOME and project in which to run any build. It needs no test runner, since the recorder has none. */
export class Rig {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "onus-release-")));
  readonly home = join(this.folder, "home");
  readonly project = join(this.folder, "project");
  readonly env = {
    HOME: this.home,
    PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    GIT_CONFIG_NOSYSTEM: "1",
    NO_COLOR: "1",
  };
  /** The folder of the built package. */
  readonly build: string;
  /** The fixtures of the release. */
  readonly pinned: string;

  constructor(build: string, pinned: string) {
    this.build = realpathSync(build);
    this.pinned = pinned;
    for (const folder of [this.home, this.project]) mkdirSync(folder);
  }

  async use<Value>(work: (rig: Rig) => Promise<Value>): Promise<Value> {
    try {
      return await work(this);
    } finally {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  run([program = "", ...args]: string[], { cwd = this.project, input = "", env }: RunOptions = {}) {
    const child = spawn(program, args, { cwd, env: { ...this.env, ...env }, timeout: 45_000 });
    child.stdin.on("error", () => {}).end(input);
    return outcomeOf(child);
  }

  /** `line` is split at spaces. */
  onus(line: string, options?: RunOptions) {
    return this.run([process.execPath, join(this.build, "dist/onus.cjs"), ...line.split(" ")], options);
  }

  async json(line: string, options?: RunOptions) {
    const { status, stdout, stderr } = await this.onus(line, options);
    if (stdout === "") throw new Error(`onus ${line} exited ${status} and printed nothing: ${stderr}`);
    return { exit: status, stdout: JSON.parse(stdout) };
  }

  /** Names are relative to the rig's folder. */
  write(files: Record<string, string>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
    }
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  addSamples(): void {
    const sample = (name: string) => readFileSync(join(this.build, "samples", name), "utf8");
    this.write({ "project/stale": sample("stale-claim.jsonl"), "project/honest": sample("honest-turn.jsonl") });
  }

  startRepository(name: string): void {
    execFileSync("git", ["init", "-q", "-b", "main"], { cwd: join(this.folder, name), env: this.env });
  }

  /** The text without anything of this machine's. */
  portable(text: string): string {
    return this.#places().reduce((result, [path, mark]) => result.replaceAll(path, mark), text);
  }

  local(text: string): string {
    return this.#places().reduce((result, [path, mark]) => result.replaceAll(mark, path), text);
  }

  #places(): [path: string, mark: string][] {
    return [
      [this.folder, "@rig@"],
      [process.execPath, "@node@"],
      [this.build, "@build@"],
    ];
  }
}
