import { resolve } from "node:path";
import type { Env } from "../../../model/env.ts";
import type { Project } from "../../../model/project.ts";
import type { Settings } from "../../../model/settings.ts";
import { pastProject, pastSettings } from "../../../session/past-project.ts";
import { messageOf } from "../../../util/errors.ts";
import { basename, isInside, normalisePath } from "../../../util/paths.ts";

export interface Projects {
  /** For a session that began in `cwd`. `fault` says why its project's own settings were passed over. */
  open(cwd: string): Promise<{ projectAt(cwd: string): Project; fault?: string }>;
}

/** A project remembers the files and commands that it has looked at, so only the latest few are kept. */
const KEPT_PROJECTS = 8;

/** Throws if the user's own settings are at fault. One project's are no reason to end the run. */
export async function openProjects(env: Env, config: string | undefined): Promise<Projects> {
  const { settings: general } = await pastSettings("", env, config);
  const recent = new Map<string, Project>();
  const projectAt = (settings: Settings, settingsFrom: string) => (cwd: string) => {
    const key = `${settingsFrom}\0${cwd}`;
    const project = recent.get(key) ?? pastProject(cwd, settings, env);
    recent.set(key, project);
    if (recent.size > KEPT_PROJECTS) recent.delete(recent.keys().next().value ?? "");
    return project;
  };
  return {
    open: (cwd) =>
      pastSettings(cwd, env, config).then(
        ({ settings }) => ({ projectAt: projectAt(settings, cwd) }),
        (error) => ({ projectAt: projectAt(general, cwd), fault: messageOf(error) }),
      ),
  };
}

/** `wanted` is the name of the project's folder, or a folder that the session began in or below. */
export function isProject(wanted: string, cwd: string, { root }: Project): boolean {
  if (cwd === "") return false;
  const folders = [normalisePath(wanted), normalisePath(resolve(wanted))];
  return wanted === basename(root) || folders.some((folder) => isInside(folder, cwd));
}
