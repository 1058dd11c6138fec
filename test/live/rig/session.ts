import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";
import type { Outcome } from "../../support/onus.ts";
import { BASE_PATH, type Sandbox, startRepository } from "../../support/sandbox.ts";
import { packedOnus } from "./packed.ts";
import { PROGRAMS, runProcess } from "./processes.ts";
import { SAMPLE_PROJECT } from "./sample-project.ts";
import type { Scenario } from "./scenario.ts";

export interface Session extends Sandbox {
  /** Holds the home and the project, and is removed with them. */
  folder: string;
  /** Runs the installed command in the project, and throws unless it exits 0. */
  onus(...args: string[]): Promise<Outcome>;
}

/** A temporary home and a committed sample project. `onus` is not on PATH, so the hook has to start without it. */
export function createSession({ files, env }: Pick<Scenario, "files" | "env">, test: TestContext): Session {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "onus-live-")));
  test.onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const home = join(folder, "my home");
  const temporary = join(folder, "tmp");
  for (const path of [home, temporary]) mkdirSync(path);

  const session: Session = {
    folder,
    home,
    state: join(home, ".local/state/onus"),
    project: join(folder, "project"),
    env: {
      HOME: home,
      TMPDIR: temporary,
      PATH: PROGRAMS + delimiter + BASE_PATH,
      SHELL: "/bin/bash",
      GIT_CONFIG_NOSYSTEM: "1",
      NO_COLOR: "1",
      npm_config_update_notifier: "false",
      ...env,
    },
    async onus(...args) {
      const outcome = await runProcess([packedOnus().onus, ...args], { cwd: session.project, env: session.env });
      if (outcome.status !== 0) throw new Error(`onus ${args.join(" ")} exited ${outcome.status}: ${outcome.stderr}`);
      return outcome;
    },
  };
  startRepository(session, { ...SAMPLE_PROJECT, ...files });
  return session;
}
