import { diskFiles } from "../host/files/project-files.ts";
import { findRoot } from "../host/files/root.ts";
import { type LoadedSettings, loadSettings } from "../host/settings/load.ts";
import type { Env } from "../model/env.ts";
import type { Project } from "../model/project.ts";
import { DEFAULT_SETTINGS, type Settings } from "../model/settings.ts";
import { NO_FILES } from "../model/workspace.ts";
import { UsageError } from "../util/errors.ts";
import { isAbsolute } from "../util/paths.ts";

/** The project of a past session. Its scripts are read if its folder still exists; git is never asked. */
export function pastProject(cwd: string, settings: Settings, env: Env): Project {
  const files = diskFiles();
  return isAbsolute(cwd) && files.exists(cwd)
    ? { root: findRoot(cwd, env), settings, files }
    : { root: cwd, settings, files: NO_FILES };
}

/** The settings that a hook would find today for a session that began in `cwd`. */
export function pastSettings(cwd: string, env: Env, configFile?: string): Promise<LoadedSettings> {
  if (configFile !== undefined && /\.ya?ml$/i.test(configFile)) {
    throw new UsageError(
      `${configFile}: Onus's settings are JSON, not YAML. docs/proof-of-done.md maps proof-of-done's keys to ours.`,
    );
  }
  return loadSettings({ root: pastProject(cwd, DEFAULT_SETTINGS, env).root || process.cwd(), env, configFile });
}
