import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lastFired } from "../../../host/state/last-fired.ts";
import type { Env } from "../../../model/env.ts";
import { messageOf } from "../../../util/errors.ts";
import { asObject, asString, parseJson } from "../../../util/json.ts";
import { clip, oneLine } from "../../../util/text.ts";
import type { InstallTarget } from "../install/targets.ts";

/** Without `args`, `program` is a line for the shell. */
interface Start {
  program: string;
  args?: string[];
  cwd: string;
}

const TIME_LIMIT_SECONDS = 20;

/**
 * Sends the harness's sample event, and says what went wrong, if anything. The command exits 0 even with Onus gone, so
 * the proof is the mark that Onus leaves for this harness, in a state folder made for the occasion.
 */
export function sendSample(
  { agent, installer }: InstallTarget,
  { program, args, cwd }: Start,
  env: Env,
): string | undefined {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "onus-doctor-"));
    const apart = { ...env, ONUS_HOME: folder, XDG_CONFIG_HOME: folder, ONUS_CONFIG: "", ONUS_MODE: "off" };
    const { status, signal, error, stdout, stderr } = spawnSync(program, args ?? [], {
      shell: args === undefined,
      cwd,
      env: apart,
      input: JSON.stringify(installer.sample(folder).payload),
      encoding: "utf8",
      timeout: TIME_LIMIT_SECONDS * 1000,
      killSignal: "SIGKILL",
    });
    if (status === 0 && lastFired(apart, agent) !== undefined) return undefined;
    const said = asString(asObject(parseJson(stdout ?? "")).systemMessage) || stderr || stdout;
    const ending = status === null ? (error?.message ?? `ended by ${signal}`) : `exit status ${status}`;
    return `Onus did not answer a sample event (${ending}).${said ? ` The command said: ${clip(oneLine(said), 300)}` : ""}`;
  } catch (cause) {
    return `No sample event could be sent (${messageOf(cause)}).`;
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}
