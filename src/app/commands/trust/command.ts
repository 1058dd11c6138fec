import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { loadSettings } from "../../../host/settings/load.ts";
import { hasOpenTurn } from "../../../host/settings/open-turns.ts";
import { userSettingsFile } from "../../../host/settings/sources.ts";
import { approveChecks } from "../../../host/state/approvals.ts";
import type { ProjectCheck } from "../../../model/settings.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { say } from "../say.ts";

const OPEN_TURN =
  "A session in this project has not finished its turn. An approval does not count while an agent is working: unless you interrupted or closed it, run this again once it has finished.";

export function register(program: Command): void {
  program
    .command("trust")
    .description("Approve this project's checks, so that Onus may run them")
    .option("-y, --yes", "approve without asking")
    .action((options: { yes?: boolean }) => trust(options.yes ?? false));
}

async function trust(yes: boolean): Promise<void> {
  const { env } = process;
  const root = findRoot(process.cwd(), env);
  const { settings, origins } = await loadSettings({ root, env });
  if (settings.checks.length === 0) return say(`${root} has no checks, so there is nothing to approve.`);
  say(`${origins.checks} asks Onus to run these in ${root}, as you and outside the agent's sandbox:\n`);
  say(`${settings.checks.map(describe).join("\n")}\n`);
  if (origins.checks === userSettingsFile(env)) return say("They come from your own settings and need no approval.");
  if (!yes && !(await confirmed())) throw new UsageError("nothing was approved");
  try {
    approveChecks(env, root, settings.checks);
  } catch (error) {
    throw new UsageError(`the approval could not be saved: ${messageOf(error)}`);
  }
  say("Approved. Any change to this list needs a new approval.");
  if (hasOpenTurn(env, root)) say(OPEN_TURN);
}

/** Line breaks are spelled out, so that a command cannot push its start off the screen or pose as our own text. */
function describe({ run, when, timeoutSeconds, at, cwd, env = {} }: ProjectCheck): string {
  const flat = (text: string) => text.replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  const occasion = `${at === "push" ? "before a push, " : ""}when ${when.join(", ") || "any file"} changed`;
  const details = [
    `${occasion}, for up to ${timeoutSeconds} s`,
    ...(cwd === undefined ? [] : [`in ${cwd}`]),
    ...Object.entries(env).map(([name, value]) => `with ${name}=${value}`),
  ];
  return `  ${[run, ...details].map(flat).join("\n      ")}`;
}

async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UsageError("there is no terminal to ask in. Run `onus trust --yes` to approve these commands.");
  }
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: "Approve these commands?", initialValue: false })) === true;
}
