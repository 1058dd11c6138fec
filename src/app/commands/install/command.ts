import { realpathSync } from "node:fs";
import { type Command, Option } from "commander";
import type { InstallScope } from "../../../harnesses/installer.ts";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { findRoot } from "../../../host/files/root.ts";
import { UsageError } from "../../../util/errors.ts";
import { isSamePath } from "../../../util/paths.ts";
import { applyChanges, refuseLinksOut } from "./file-changes.ts";
import { type InstallContext, type InstallPlan, planInstall, planUninstall, type TargetResult } from "./plan.ts";
import { chooseInTerminal, offerRunners } from "./runner-offer.ts";
import { type InstallTarget, installedHooks, isPresent, targetOf } from "./targets.ts";

interface InstallFlags {
  agent?: string[];
  scope: InstallScope;
  dryRun?: boolean;
  json?: boolean;
}

const WORDING: Record<TargetResult["action"], [done: string, planned: string]> = {
  installed: ["installed in", "would install in"],
  updated: ["updated in", "would update in"],
  unchanged: ["already installed in", "already installed in"],
  removed: ["removed from", "would remove from"],
  absent: ["not installed in", "not installed in"],
};

export function register(program: Command): void {
  withOptions(program.command("install"), "those found").description("Add Onus to your agents' hooks").action(install);
  withOptions(program.command("uninstall"), "all").description("Take Onus out of your agents' hooks").action(uninstall);
}

function withOptions(command: Command, defaultAgents: string): Command {
  const addNames = (names: string, earlier: string[] = []) => [
    ...earlier,
    ...names.split(",").map((name) => name.trim()),
  ];
  return command
    .option("--agent <names>", `one or more of ${knownAgents()} (default: ${defaultAgents})`, addNames)
    .addOption(
      new Option("--scope <scope>", "for you in every project, or for everyone in this one")
        .choices(["user", "project"])
        .default("user"),
    )
    .option("--dry-run", "say what would change, and change nothing")
    .option("--json", "print JSON");
}

async function install(options: InstallFlags): Promise<void> {
  const targets = (await chosenTargets(options)).filter(
    ({ installer }) => options.agent || isPresent(installer, process.env),
  );
  if (targets.length === 0)
    throw new UsageError(`Found no coding agent here. Name one with --agent: ${knownAgents()}.`);
  const context = installContext();
  const notes = [];
  if (context.runtime.script.includes("_npx")) {
    notes.push("This copy of Onus is in npm's temporary cache. Install the package for good, then run this again.");
  }
  if (options.scope === "project") {
    notes.push(
      "Commit the hook files. They do nothing for a teammate who lacks Onus; to cover everyone, add the package as a dev dependency.",
    );
  }
  const agents = targets.map(({ agent }) => agent);
  const root = findRoot(process.cwd(), process.env);
  const mayAsk = process.stdin.isTTY && process.stdout.isTTY && !options.dryRun && !options.json;
  if (!mayAsk) notes.push(...(await offerRunners(agents, root, process.env)));
  carryOut(planInstall(targets, context), options, notes);
  if (mayAsk) for (const line of await offerRunners(agents, root, process.env, chooseInTerminal)) console.log(line);
}

async function uninstall(options: InstallFlags): Promise<void> {
  const targets = await chosenTargets(options);
  const otherScope = options.scope === "user" ? "project" : "user";
  const everywhere = [...(await allTargets("user")), ...(await allTargets("project"))];
  const others = everywhere.filter(({ path }) => !targets.some((target) => isSamePath(target.path, path)));
  const notes = others
    .filter((other) => other.scope === otherScope && isInstalled(other))
    .map(({ path }) => `Onus is still in ${path}. To remove it: onus uninstall --scope ${otherScope}`);
  carryOut(planUninstall(targets, others, installContext()), options, notes);
}

async function chosenTargets({ agent, scope }: InstallFlags): Promise<InstallTarget[]> {
  const unknown = agent?.find((name) => !HARNESSES.some(({ id }) => id === name));
  if (unknown !== undefined) throw new UsageError(`Unknown agent "${unknown}". Choose from: ${knownAgents()}.`);
  const targets = (await allTargets(scope)).filter((target) => !agent || agent.includes(target.agent));
  const userFiles = scope === "project" ? (await allTargets("user")).map(({ path }) => path) : [];
  const clash = targets.find(({ path }) => userFiles.includes(path));
  if (clash) throw new UsageError(`${clash.path} is your own settings file. Use --scope project inside a project.`);
  return targets;
}

function allTargets(scope: InstallScope): Promise<InstallTarget[]> {
  const root = findRoot(process.cwd(), process.env);
  return Promise.all(HARNESSES.map((harness) => targetOf(harness, scope, process.env, root)));
}

/** A broken file that we were not asked to touch is no reason to fail. */
function isInstalled(target: InstallTarget): boolean {
  try {
    return installedHooks(target).length > 0;
  } catch {
    return false;
  }
}

function installContext(): InstallContext {
  const runtime = { node: process.execPath, script: realpathSync(process.argv[1] ?? ""), platform: process.platform };
  return { env: process.env, runtime, now: new Date() };
}

function carryOut(
  { changes, outcomes }: InstallPlan,
  { scope, dryRun = false, json }: InstallFlags,
  notes: string[],
): void {
  if (scope === "project") refuseLinksOut(changes, findRoot(process.cwd(), process.env));
  if (!dryRun) applyChanges(changes);
  const agents = dryRun ? outcomes.map(({ backup: _notMade, ...outcome }) => outcome) : outcomes;
  const lines = json
    ? [JSON.stringify({ scope, dryRun, agents: agents.map(publicOutcome), notes }, null, 2)]
    : [...agents.flatMap((outcome) => describe(outcome, dryRun)), ...notes];
  process.stdout.write(`${lines.join("\n")}\n`);
}

function publicOutcome({ agent, name, path, action, command, events, backup, notes }: TargetResult): object {
  return { agent, name, path, action, command, events, backup, notes };
}

function describe({ name, action, path, events, command, backup, notes }: TargetResult, dryRun: boolean): string[] {
  const details = dryRun
    ? [events.length > 0 && `Events: ${events.join(", ")}`, command && `Command: ${command}`]
    : [backup && `Backup: ${backup}`, ...notes];
  const heading = `${name}: ${WORDING[action][dryRun ? 1 : 0]} ${path}`;
  return [heading, ...details.filter(Boolean).map((line) => `  ${line}`)];
}

function knownAgents(): string {
  return HARNESSES.map(({ id }) => id)
    .sort()
    .join(", ");
}
