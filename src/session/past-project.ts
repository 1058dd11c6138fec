import type { Project } from "../evidence/project.ts";
import { isAbsolute } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { NO_FILES } from "../model/workspace.ts";
import type { Env } from "../store/state-folder.ts";
import { diskFiles } from "../workspace/project-files.ts";
import { findRoot } from "../workspace/root.ts";

/** The project of a past session. Its scripts are read if its folder still exists; git is never asked. */
export function pastProject(cwd: string, settings: Settings, env: Env): Project {
  const files = diskFiles();
  return isAbsolute(cwd) && files.exists(cwd)
    ? { root: findRoot(cwd, env), settings, files }
    : { root: cwd, settings, files: NO_FILES };
}
