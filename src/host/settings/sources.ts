import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Env } from "../../model/env.ts";
import { attempt, messageOf } from "../../util/errors.ts";
import { decodeText } from "../../util/text.ts";
import { type Approval, readApprovals } from "../state/approvals.ts";
import { folderFrom } from "../state/state-folder.ts";

const MAX_KILOBYTES = 256;
const VARIABLES = [
  "ONUS_MODE",
  "ONUS_TRUST_CHECKS",
  "CATALYST_VERIFY_OVERRELIANCE",
  "CATALYST_OVERRELIANCE_MIN_BYTES",
] as const;

export interface SettingsPlace {
  root: string;
  env: Env;
  configFile?: string;
}

export type SourceFile = { path: string; text: string; savedAt: number } | { path: string; fault: string };

/** Everything that the settings depend on, unparsed, so that a hook can tell cheaply that nothing has changed. */
export interface SettingsSources {
  root: string;
  user?: SourceFile;
  project?: SourceFile;
  /** From `--config` or `ONUS_CONFIG`. */
  named?: SourceFile;
  catalyst?: SourceFile;
  verifyGate?: SourceFile;
  variables: Partial<Record<(typeof VARIABLES)[number], string>>;
  approvals: Approval[];
}

export function settingsFiles({ root, env, configFile }: SettingsPlace) {
  return {
    user: userSettingsFile(env),
    project: join(root, ".onus.json"),
    named: configFile ? resolve(configFile) : env.ONUS_CONFIG && resolve(root, env.ONUS_CONFIG),
    catalyst: join(root, ".claude", "catalyst.json"),
    verifyGate: join(root, ".claude", "verify-gate.json"),
  };
}

export function readSources(place: SettingsPlace): SettingsSources {
  const { root, env } = place;
  const { user, project, named, catalyst, verifyGate } = settingsFiles(place);
  return {
    root,
    user: user ? readSource(user) : undefined,
    project: readSource(project),
    named: named ? (readSource(named) ?? { path: named, fault: "there is no such settings file" }) : undefined,
    catalyst: readSource(catalyst),
    verifyGate: readSource(verifyGate),
    variables: Object.fromEntries(VARIABLES.filter((name) => env[name]).map((name) => [name, env[name]?.trim()])),
    // With no home folder there is no state folder, and so nothing is approved.
    approvals: attempt(() => readApprovals(env, root)) ?? [],
  };
}

export function userSettingsFile(env: Env): string | undefined {
  const home = env.HOME || env.USERPROFILE;
  const folder = folderFrom("XDG_CONFIG_HOME", env) || (home && join(home, ".config"));
  return folder ? join(folder, "onus", "config.json") : undefined;
}

function readSource(path: string): SourceFile | undefined {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) return undefined;
    // Reading a pipe would hang the hook.
    if (!status.isFile()) return { path, fault: "it is not a regular file" };
    if (status.size > MAX_KILOBYTES * 1024) return { path, fault: `it is over the limit of ${MAX_KILOBYTES} KB` };
    return { path, text: decodeText(readFileSync(path)), savedAt: status.mtimeMs };
  } catch (error) {
    const absent = (error as NodeJS.ErrnoException).code === "ENOTDIR";
    return absent ? undefined : { path, fault: `it cannot be read (${messageOf(error)})` };
  }
}
