import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { firstHookCommands, hookCommands, launcherPath } from "../../../harnesses/hook-command.ts";
import { type HookCommands, STEP_TIMEOUT_SECONDS, STOP_TIMEOUT_SECONDS } from "../../../harnesses/installer.ts";
import { readText } from "../../../host/files/files.ts";
import { windowsProgram } from "../../../host/process/programs.ts";
import { messageOf } from "../../../util/errors.ts";
import type { JsonObject } from "../../../util/json.ts";
import { isSamePath } from "../../../util/paths.ts";
import { type OurEntry, ourEntries, toolSeconds, withOurEntries } from "../install/entries.ts";
import { readUserFile } from "../install/file-changes.ts";
import type { HookFile } from "../install/hook-file.ts";
import { launcherWorks } from "../install/launcher.ts";
import { hookFileOf, type InstallTarget } from "../install/targets.ts";
import { type Diagnosis, error, type Setup, type Wiring, warning } from "./report.ts";
import { sendSample } from "./sample.ts";

type Trial = Pick<Wiring, "runnable" | "problems">;

const SCRIPT = join("dist", "onus.cjs");
const FIRST_ENTRIES =
  "These entries are from Onus 0.1.0. On Windows they can fail, and some agents then deny the call.";

/** `undefined` when the file holds nothing of ours. */
export function fileWiring(target: InstallTarget, setup: Setup): Wiring | undefined {
  const { scope, path, installer } = target;
  let file: HookFile;
  try {
    file = hookFileOf(target, readUserFile(path));
  } catch (cause) {
    if (!readText(path)?.includes("onus-gate")) return undefined;
    const problems = [error(faultOf(cause), `Mend the file: ${target.name} cannot read it either.`)];
    return { scope, path, installed: false, trusted: false, runnable: null, problems };
  }
  const { settings } = file;
  if (ourEntries(settings).length === 0) return undefined;

  const first = firstHookCommands(scope, setup.runtime);
  const isFirst = first !== undefined && holdsOnly(settings, wantedEntries(target, first));
  const commands = isFirst ? first : hookCommands(scope, setup.env, setup.runtime);
  const entries = entryProblems(target, settings, commands);
  if (isFirst) entries.push(warning(FIRST_ENTRIES, reinstall(target)));
  if (installer.module && file.text.replaceAll("\r\n", "\n") !== withOurEntries(file, installer, commands).text) {
    entries.push(warning("The file was edited, or written by another version of Onus.", reinstall(target)));
  }
  const obstacles = obstaclesOf(target, settings, setup);
  const { runnable, problems } = tryCommand(target, settings, commands, setup);
  return {
    scope,
    path,
    installed: entries.every(({ level }) => level !== "error"),
    trusted: obstacles.length === 0,
    runnable,
    problems: [...entries, ...obstacles, ...problems],
  };
}

export function pluginWiring(user: InstallTarget, setup: Setup): Wiring | undefined {
  const plugin = user.installer.plugin?.(setup);
  if (plugin === undefined) return undefined;
  const { folder, fix } = plugin;
  const obstacles = obstaclesOf(user, {}, setup);
  const wiring = { scope: "plugin" as const, path: folder ?? user.path, trusted: obstacles.length === 0 };
  if (folder === undefined || !existsSync(join(folder, "hooks", "hooks.json"))) {
    const problems = [error("The plugin is switched on, but its files are missing.", fix), ...obstacles];
    return { ...wiring, installed: false, runnable: null, problems };
  }
  const fault = sendSample(user, { program: "node", args: [join(folder, SCRIPT), "hook"], cwd: folder }, setup.env);
  const problems = fault === undefined ? obstacles : [...obstacles, error(fault, fix)];
  return { ...wiring, installed: true, runnable: fault === undefined, problems };
}

function entryProblems(target: InstallTarget, settings: JsonObject, commands: HookCommands): Diagnosis[] {
  const present = ourEntries(settings);
  const seconds = toolSeconds(settings, target.installer) ?? STOP_TIMEOUT_SECONDS;
  const isShort = (event: string) => event === target.installer.beforeTool.event && seconds < STOP_TIMEOUT_SECONDS;
  const faults = { missing: [] as string[], foreign: [] as string[], adjusted: [] as string[] };
  for (const wanted of wantedEntries(target, commands)) {
    const found = present.find(({ event }) => event === wanted.event);
    if (!found) faults.missing.push(wanted.event);
    else if (found.command !== wanted.command) faults.foreign.push(wanted.event);
    else if (!found.sharesGroup && !isDeepStrictEqual(found.value, wanted.value)) faults.adjusted.push(wanted.event);
  }
  const shortLimit = `Checks before a push get under ${seconds} s in all, and any that needs more is left out. Onus 0.1.0 set ${STEP_TIMEOUT_SECONDS} s.`;
  const keys = Object.keys(target.installer.requiredKeys ?? {}).filter((key) => !(key in settings));
  const about = (names: string[], diagnose: typeof error, words: string) =>
    names.length > 0 ? [diagnose(`${words} ${names.join(", ")}.`, reinstall(target))] : [];
  return [
    ...about(faults.missing, error, "There is no hook for"),
    ...about(faults.foreign, error, "The command was edited, or written for another home folder, for"),
    ...about(keys, error, "The file is ignored without the key"),
    ...(seconds < STOP_TIMEOUT_SECONDS ? [warning(shortLimit, reinstall(target))] : []),
    ...about(
      faults.adjusted.filter((event) => !isShort(event)),
      warning,
      "The matcher, time limit or status line is not what this version installs, for",
    ),
  ];
}

function obstaclesOf({ scope, path, installer }: InstallTarget, settings: JsonObject, setup: Setup): Diagnosis[] {
  try {
    const found = [
      installer.refusal?.(scope, path),
      ...(installer.obstacles?.({ scope, path, settings }, setup) ?? []),
    ];
    return found.flatMap((problem) => (problem ? error(problem.fault, problem.fix) : []));
  } catch (cause) {
    return [error(faultOf(cause), "Mend the file.")];
  }
}

/** The command that is run is always one that we made just now, and only if the file has the very same. */
function tryCommand(
  target: InstallTarget,
  settings: JsonObject,
  commands: HookCommands,
  { env, root, runtime }: Setup,
): Trial {
  const { event } = target.installer.sample(root);
  const wanted = wantedEntries(target, commands).find((entry) => entry.event === event)?.command;
  if (wanted === undefined || !ourEntries(settings).some((entry) => entry.command === wanted)) {
    return { runnable: null, problems: [] };
  }
  const copy = target.scope === "project" ? projectCopy(root) : undefined;
  // A clone can put anything under node_modules, and the project's command would start it.
  if (copy !== undefined && !isSamePath(copy, runtime.script)) {
    const fault = `These hooks start the project's own copy, ${copy}, which was not tried.`;
    return { runnable: null, problems: [warning(fault, "If you trust it, run: node_modules/.bin/onus doctor")] };
  }
  const { powershell } = commands.perShell(wanted.endsWith(` ${event}`) ? { event } : {});
  const start =
    runtime.platform === "win32" && target.scope === "project"
      ? {
          program: windowsProgram("WindowsPowerShell/v1.0/powershell.exe"),
          args: ["-NoProfile", "-Command", powershell ?? wanted],
        }
      : { program: wanted };
  const fault = sendSample(target, { ...start, cwd: copy === undefined ? "/" : root }, env);
  if (fault !== undefined) return { runnable: false, problems: [error(fault, reinstall(target))] };
  const launcher = readText(launcherPath(env));
  const hasMoved = copy === undefined && launcher !== undefined && !launcherWorks(launcher);
  const moved =
    "Node or Onus has moved since the install. The hooks found another copy here, but an agent's PATH may not.";
  return { runnable: true, problems: hasMoved ? [warning(moved, reinstall(target))] : [] };
}

function holdsOnly(settings: JsonObject, entries: OurEntry[]): boolean {
  return ourEntries(settings).every(({ command }) => entries.some((entry) => entry.command === command));
}

function wantedEntries({ installer }: InstallTarget, commands: HookCommands): OurEntry[] {
  const lists = Object.entries(installer.entries(commands)).map(([event, entry]) => [event, [entry]]);
  return ourEntries({ hooks: Object.fromEntries(lists) });
}

function projectCopy(folder: string): string | undefined {
  const script = join(folder, "node_modules", "onus-gate", SCRIPT);
  if (existsSync(script)) return realpathSync(script);
  return dirname(folder) === folder ? undefined : projectCopy(dirname(folder));
}

function reinstall({ agent, scope }: InstallTarget): string {
  return `Run: onus install --agent ${agent}${scope === "project" ? " --scope project" : ""}`;
}

/** The installer's refusals go on to speak of changing the file. */
function faultOf(cause: unknown): string {
  return messageOf(cause).replace(/ Nothing was changed\..*/, "");
}
