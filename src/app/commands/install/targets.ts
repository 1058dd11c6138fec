import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Installer, InstallScope } from "../../../harnesses/installer.ts";
import type { Env } from "../../../model/env.ts";
import { ourEntries } from "./entries.ts";
import { readUserFile } from "./file-changes.ts";
import { type HookFile, parseHookFile } from "./hook-file.ts";
import { parseModule } from "./module-file.ts";

export interface Installable {
  id: string;
  name: string;
  installer(): Promise<Installer>;
}

/** One harness's hook file in one scope. */
export interface InstallTarget {
  agent: string;
  name: string;
  scope: InstallScope;
  path: string;
  installer: Installer;
}

export async function targetOf(
  harness: Installable,
  scope: InstallScope,
  env: Env,
  projectRoot: string,
): Promise<InstallTarget> {
  const installer = await harness.installer();
  const path = resolve(scope === "user" ? installer.userFolder(env) : projectRoot, installer.files[scope]);
  return { agent: harness.id, name: harness.name, scope, path, installer };
}

export function isPresent(installer: Installer, env: Env): boolean {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const names = installer.programs.flatMap((program) => [program, `${program}.exe`, `${program}.cmd`]);
  const onPath = folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
  return onPath || existsSync(installer.userFolder(env));
}

export function hookFileOf({ path, installer }: InstallTarget, text: string | undefined): HookFile {
  return installer.module ? parseModule(path, text) : parseHookFile(path, text, installer.allowsComments);
}

/** The exact commands of ours in the file, by event. Throws a `UsageError` if the file is broken. */
export function installedHooks(target: InstallTarget): { event: string; command: string }[] {
  const { settings } = hookFileOf(target, readUserFile(target.path));
  return ourEntries(settings).map(({ event, command }) => ({ event, command }));
}
