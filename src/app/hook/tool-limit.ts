import { TOTAL_SECONDS } from "../../gates/checks/attempt.ts";
import { STEP_TIMEOUT_SECONDS, STOP_TIMEOUT_SECONDS } from "../../harnesses/installer.ts";
import { readText } from "../../host/files/files.ts";
import { findRoot } from "../../host/files/root.ts";
import { attempt } from "../../util/errors.ts";
import { toolSeconds } from "../commands/install/entries.ts";
import { hookFileOf, targetOf } from "../commands/install/targets.ts";
import type { Occurrence } from "./occurrence.ts";

/** To end a check, take the tree's fingerprint and answer. */
const RESERVE_SECONDS = 7;

/**
 * No payload says how long a hook may take, so this reads the hook files. Where several of our entries apply, any of
 * them may have started this process. Where none is found, the limit of release 0.1.0 is assumed.
 */
export async function toolDeadline({ event, harness, env }: Occurrence): Promise<number> {
  const root = findRoot(event.cwd, env);
  const targets = await Promise.all([targetOf(harness, "user", env, root), targetOf(harness, "project", env, root)]);
  const limits = targets.flatMap(
    (target) => attempt(() => toolSeconds(hookFileOf(target, readText(target.path)).settings, target.installer)) ?? [],
  );
  // A plugin's entries come with this very build.
  if (targets[0].installer.plugin?.({ env, root })) limits.push(STOP_TIMEOUT_SECONDS);
  const seconds = limits.length > 0 ? Math.min(...limits) : STEP_TIMEOUT_SECONDS;
  return event.at + Math.min(seconds - RESERVE_SECONDS, TOTAL_SECONDS) * 1000;
}
