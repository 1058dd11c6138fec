import { hookCommands, launcherPath, type Runtime } from "../../../harnesses/hook-command.ts";
import { readText } from "../../../host/files/files.ts";
import type { Env } from "../../../model/env.ts";
import { UsageError } from "../../../util/errors.ts";
import type { JsonObject } from "../../../util/json.ts";
import { ourEntries, withOurEntries, withoutOurEntries } from "./entries.ts";
import { type FileChange, missingFolders, readUserFile } from "./file-changes.ts";
import { type HookFile, parseHookFile } from "./hook-file.ts";
import { launchers, launcherWorks } from "./launcher.ts";
import { allReceipts, backupChange, type Receipt, readReceipt, receiptChange, surplusBackups } from "./receipts.ts";
import { hookFileOf, type InstallTarget } from "./targets.ts";

export interface InstallContext {
  env: Env;
  runtime: Runtime;
  now: Date;
}

export interface TargetResult {
  agent: string;
  name: string;
  path: string;
  action: "installed" | "updated" | "unchanged" | "removed" | "absent";
  command?: string;
  events: string[];
  backup?: string;
  notes: string[];
}

/** Making a plan only reads, so a refusal or a dry run leaves everything as it was. */
export interface InstallPlan {
  outcomes: TargetResult[];
  /** In an order that is safe to be killed in: nothing names a file that is not there yet. */
  changes: FileChange[];
}

export function planInstall(targets: InstallTarget[], context: InstallContext): InstallPlan {
  const plan = joined(targets.map((target) => installInto(target, context)));
  return { ...plan, changes: [...writeLaunchers(targets, context), ...plan.changes] };
}

/** `others` are the hook files that are being left alone; the launcher stays while any file needs it. */
export function planUninstall(targets: InstallTarget[], others: InstallTarget[], context: InstallContext): InstallPlan {
  const plan = joined(targets.map((target) => removeFrom(target, context)));
  const paths = Object.keys(launchers(context.env, context.runtime));
  const leaving = new Set([...paths, ...targets.map(({ path }) => path)]);
  const stillNeeded = [...others, ...allReceipts(context.env)].some(
    ({ path }) => !leaving.has(path) && /onus-gate\.(?:sh|cjs)/.test(readText(path) ?? ""),
  );
  if (stillNeeded) return plan;
  const removals = paths.flatMap((path) => [
    { path, before: readUserFile(path), after: undefined, folders: readReceipt(context.env, path)?.createdFolders },
    receiptChange(context.env, path),
  ]);
  return { ...plan, changes: [...plan.changes, ...removals] };
}

function installInto(target: InstallTarget, { env, runtime, now }: InstallContext): InstallPlan {
  const { agent, name, scope, path, installer } = target;
  const before = readUserFile(path);
  const refusal = installer.refusal?.(scope, path);
  if (refusal) throw new UsageError(`${refusal.fault} Nothing was changed. ${refusal.fix}`);
  const file = hookFileOf(target, before);
  const commands = hookCommands(scope, env, runtime);
  const { text, settings } = withOurEntries(file, installer, commands);
  const notes = installer.notes?.({ scope, path, settings }) ?? [];
  const { command } = ourEntries(settings).at(-1) ?? {};
  const outcome = { agent, name, path, command, events: Object.keys(installer.entries(commands)), notes };
  if (text === before) return { outcomes: [{ ...outcome, action: "unchanged" }], changes: [] };

  const isUpdate = ourEntries(file.settings).length > 0;
  const receipt = isUpdate ? readReceipt(env, path) : undefined;
  const original = isUpdate ? textWithoutUs(file, target, receipt) : before;
  const createdFolders = receipt?.createdFolders ?? missingFolders(path);
  const backups = before === undefined ? [] : [backupChange(env, path, before, now)];
  return {
    outcomes: [{ ...outcome, action: isUpdate ? "updated" : "installed", backup: backups[0]?.path }],
    changes: [
      ...backups,
      receiptChange(env, path, { original, written: text, createdFolders }),
      { path, before, after: text },
      ...surplusBackups(env, path),
    ],
  };
}

function removeFrom(target: InstallTarget, { env, now }: InstallContext): InstallPlan {
  const { agent, name, path } = target;
  const before = readUserFile(path);
  const file = hookFileOf(target, before);
  const events = [...new Set(ourEntries(file.settings).map(({ event }) => event))];
  const outcome = { agent, name, path, events, notes: [] };
  const receipt = readReceipt(env, path);
  if (events.length === 0) {
    // An install that was killed may have left a receipt, and the start of a file.
    const untouched = { path, before, after: before, folders: receipt?.createdFolders };
    return { outcomes: [{ ...outcome, action: "absent" }], changes: [untouched, receiptChange(env, path)] };
  }

  const backups = receipt?.written === before ? [] : [backupChange(env, path, file.text, now)];
  const after = textWithoutUs(file, target, receipt);
  return {
    outcomes: [{ ...outcome, action: "removed", backup: backups[0]?.path }],
    changes: [...backups, { path, before, after, folders: receipt?.createdFolders }, receiptChange(env, path)],
  };
}

/** `undefined` when the file is of our making and holds nothing else. */
function textWithoutUs(file: HookFile, { installer }: InstallTarget, receipt: Receipt | undefined): string | undefined {
  if (receipt?.written === file.text) return receipt.original;
  if (installer.module) return undefined;
  const original: JsonObject | undefined = receipt && parseHookFile(file.path, receipt.original, true).settings;
  const { text } = withoutOurEntries(file, installer, original);
  return receipt && receipt.original === undefined && text.trim() === "{}" ? undefined : text;
}

/** A project's own copy of Onus must not take over the launcher that the user's other projects rely on. */
function writeLaunchers(targets: InstallTarget[], { env, runtime }: InstallContext): FileChange[] {
  const isProjectOnly = targets.every(({ scope }) => scope === "project");
  if (isProjectOnly && launcherWorks(readUserFile(launcherPath(env)) ?? "")) return [];
  return Object.entries(launchers(env, runtime)).flatMap(([path, after]) => {
    const before = readUserFile(path);
    const receipts =
      before === undefined ? [receiptChange(env, path, { written: after, createdFolders: missingFolders(path) })] : [];
    return [...receipts, { path, before, after }];
  });
}

function joined(plans: InstallPlan[]): InstallPlan {
  return { outcomes: plans.flatMap(({ outcomes }) => outcomes), changes: plans.flatMap(({ changes }) => changes) };
}
