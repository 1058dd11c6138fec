import { type Place, STOP_TIMEOUT_SECONDS } from "../../../harnesses/installer.ts";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { readText } from "../../../host/files/files.ts";
import { attempt } from "../../../util/errors.ts";
import { toolSeconds } from "./entries.ts";
import { hookFileOf, targetOf } from "./targets.ts";

/** How long a harness waits for our hook before a command. Any of several entries may have started it, so the least counts. */
export async function installedToolSeconds(harnessId: string, { env, root }: Place): Promise<number | undefined> {
  const harness = HARNESSES.find(({ id }) => id === harnessId);
  if (!harness) return undefined;
  const targets = await Promise.all([targetOf(harness, "user", env, root), targetOf(harness, "project", env, root)]);
  const limits = targets.flatMap(
    (target) => attempt(() => toolSeconds(hookFileOf(target, readText(target.path)).settings, target.installer)) ?? [],
  );
  // A plugin's entries come with this very build.
  if (targets[0].installer.plugin?.({ env, root })) limits.push(STOP_TIMEOUT_SECONDS);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}
