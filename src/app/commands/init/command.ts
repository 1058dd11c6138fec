import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { approveChecks } from "../../../host/state/approvals.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { printable } from "../../../util/text.ts";
import type { InitReport } from "../../public/init.ts";
import { publicCheck } from "../../to-public/settings.ts";
import { applyChanges } from "../install/file-changes.ts";
import { offerBaseline } from "./baseline.ts";
import { type Choices, instructionFiles, planInit, SETTINGS_FILE } from "./plan.ts";
import { type Survey, spelled, survey } from "./proposals.ts";
import { checkLines, ciJson, ciLines } from "./report.ts";

interface InitFlags {
  yes?: boolean;
  force?: boolean;
  baseline: boolean;
  stats?: string[];
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("init")
    .description("Set this project up: its checks, and a short block for its agent instructions")
    .option("-y, --yes", "ask nothing: take the proposed checks, run them once as a baseline, and add the block")
    .option("--no-baseline", "run no check")
    .option("--force", `replace an existing ${SETTINGS_FILE}`)
    .option("--stats <name...>", "have these subagents or slash commands end their reports with a stats block")
    .option("--json", "print JSON")
    .action(init);
}

async function init(options: InitFlags): Promise<void> {
  const root = findRoot(process.cwd(), process.env);
  const { yes, force } = options;
  const stats = (options.stats ?? []).flatMap((names) => names.split(",").filter(Boolean));
  const isTaken = existsSync(join(root, SETTINGS_FILE)) && !force;
  if (isTaken && stats.length === 0)
    throw new UsageError(
      `${join(root, SETTINGS_FILE)} already exists. \`onus trust\` approves its checks; --force replaces the whole file.`,
    );
  const statsOnly = stats.length > 0 && (isTaken || !(yes || force));
  const found = statsOnly ? undefined : survey(root);
  const choices: Choices = { ...(found && (await choose(root, found, options))), stats };
  const changes = planInit(root, choices);
  applyChanges(changes, root);
  const { checks = [] } = choices;
  try {
    if (checks.length > 0) approveChecks(process.env, root, checks);
  } catch (error) {
    throw new UsageError(`the files were written, but the checks could not be approved: ${messageOf(error)}`);
  }
  const baseline = await offerBaseline(root, checks, options.baseline && (asks(options) ? "ask" : yes === true));
  const written = changes.map(({ path }) => relative(root, path));
  const json: InitReport = { root, written, checks: checks.map(publicCheck), ...ciJson(found?.ci) };
  const report = options.json
    ? JSON.stringify(json, null, 2)
    : [...describe(root, written, choices, options), ...(found ? ciLines(found.ci) : []), ...baseline].join("\n");
  process.stdout.write(`${printable(report)}\n`);
}

function asks({ yes, json }: InitFlags): boolean {
  return !yes && !json && process.stdin.isTTY && process.stdout.isTTY;
}

async function choose(root: string, found: Survey, options: InitFlags): Promise<Omit<Choices, "stats">> {
  const { commands, proposals } = found;
  const usual = proposals.filter(({ isDefault }) => isDefault).map(({ check }) => check);
  if (!asks(options)) return { checks: usual, commands: options.yes ? commands : undefined };

  const { confirm, multiselect } = await import("@clack/prompts");
  const message = "Which should Onus run? They run as you, outside the agent's sandbox.";
  const offered = proposals.map(({ check, origin }) => ({
    value: check,
    label: printable(`${check.at === "push" ? "Before a push" : "After each turn"}: ${spelled(check)}`),
    hint: printable(origin),
  }));
  const chosen =
    offered.length > 0
      ? answered(await multiselect({ message, options: offered, initialValues: usual, required: false }))
      : [];
  const files = instructionFiles(root).map((path) => relative(root, path));
  const addBlock = answered(await confirm({ message: `Add a short block on verifying to ${files.join(" and ")}?` }));
  return {
    checks: proposals.map(({ check }) => check).filter((check) => chosen.includes(check)),
    declined: usual.filter((check) => check.at === "push" && !chosen.includes(check)).map(({ run }) => run),
    commands: addBlock ? commands : undefined,
  };
}

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (typeof answer === "symbol") throw new UsageError("cancelled. Nothing was changed.");
  return answer as Exclude<Answer, symbol>;
}

function describe(root: string, written: string[], { checks, commands }: Choices, options: InitFlags): string[] {
  const lines =
    written.length > 0 ? written.map((path) => `Wrote ${join(root, path)}`) : ["The files are already up to date."];
  if (checks) lines.push(...checkLines(checks));
  // After a dialogue, --yes --force would undo what the person chose.
  if (checks && !commands && !asks(options))
    lines.push("To add the block for agent instructions, run `onus init --yes --force`.");
  return lines;
}
