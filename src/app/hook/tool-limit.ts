import { createRequire } from "node:module";
import { join } from "node:path";
import { TOTAL_SECONDS } from "../../gates/checks/attempt.ts";
import { STEP_TIMEOUT_SECONDS } from "../../harnesses/installer.ts";
import { findRoot } from "../../host/files/root.ts";
import { attempt } from "../../util/errors.ts";
import type { Occurrence } from "./occurrence.ts";

type Commands = typeof import("../commands/main.ts");

/** To end a check, take the tree's fingerprint and answer. */
const RESERVE_SECONDS = 7;

/**
 * No payload says how long a hook may take, and only the commands' bundle can read hook files. It is slow to load, so
 * ask only when a check is about to run. Where no entry of ours is found, the limit of release 0.1.0 is assumed.
 */
export async function toolDeadline({ event, harness, env }: Occurrence): Promise<number> {
  const commands = attempt((): Commands => createRequire(process.execPath)(join(__dirname, "cli.cjs")));
  const installed = await commands?.installedToolSeconds(harness.id, { env, root: findRoot(event.cwd, env) });
  return event.at + Math.min((installed ?? STEP_TIMEOUT_SECONDS) - RESERVE_SECONDS, TOTAL_SECONDS) * 1000;
}
