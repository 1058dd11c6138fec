import { join, resolve } from "node:path";
import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { loadSettings } from "../../../host/settings/load.ts";
import { readSnapshot } from "../../../host/settings/snapshot.ts";
import { type LoggedDecision, projectDecisions } from "../../../host/state/decision-log.ts";
import { sessionFolder, stateFolder } from "../../../host/state/state-folder.ts";
import { markWrong } from "../../../host/state/wrong-marks.ts";
import type { Env } from "../../../model/env.ts";
import { DEFAULT_SETTINGS } from "../../../model/settings.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import type { Dismissal } from "../../public/wrong.ts";
import { outcomeOf, renderJson, renderSections, type Section, summaryOf } from "../decision-text.ts";
import { decisionById } from "../explain/command.ts";
import { groundsOf } from "./grounds.ts";
import { writeCase } from "./write-case.ts";

const MAX_SEARCHED = 5_000;
const OPEN_TURN =
  "Its turn has not finished. A mark does not count while the agent is working: unless you interrupted it, run this again once it has stopped.";

export function register(program: Command): void {
  program
    .command("wrong")
    .description("Dismiss a wrong block, and write a redacted case for a bug report")
    .argument("[id]", "the id that the block gave (default: this project's last block)")
    .option("--out <file>", "where to write the case (default: in Onus's state folder)")
    .option("--json", "print JSON")
    .action(wrong);
}

async function wrong(id: string | undefined, options: { out?: string; json?: boolean }): Promise<void> {
  const { env } = process;
  const block = blockNamed(id, env);
  const root = block.root ?? process.cwd();
  const { settings } = await loadSettings({ root, env }).catch(() => ({ settings: DEFAULT_SETTINGS }));
  const { accusations, keys, rules, settings: demotions } = groundsOf(block, settings);
  const folder = sessionFolder(env, block.harness, block.session ?? "");
  try {
    markWrong(folder, { block: block.id, blockedAt: block.at, at: Date.now(), keys, rules });
  } catch (error) {
    throw new UsageError(`the mark could not be saved: ${messageOf(error)}`);
  }
  const path = options.out === undefined ? join(stateFolder(env), "cases", `${block.id}.jsonl`) : resolve(options.out);
  const written = await writeCase(path, block, accusations, { root, settings }, env).catch((error) => {
    throw new UsageError(`block ${block.id} is marked wrong, but its case could not be written: ${messageOf(error)}`);
  });
  const dismissal: Dismissal = { id: block.id, rules, settings: demotions, case: written ?? null };
  const effect =
    block.session === undefined
      ? ["The agent named no session, so only a setting can keep it from blocking again."]
      : [
          "It will not block again in that session.",
          ...(readSnapshot(folder)?.betweenTurns === false ? [OPEN_TURN] : []),
        ];
  const sections = [
    { title: `Block ${block.id} is marked wrong`, lines: [summaryOf(block), ...effect] },
    { title: "To demote it in every session (in .onus.json)", lines: demotions },
    caseSection(dismissal, accusations.length > 0),
  ];
  process.stdout.write(options.json ? renderJson(dismissal) : renderSections(sections));
}

function blockNamed(id: string | undefined, env: Env): LoggedDecision {
  const decision =
    id === undefined
      ? projectDecisions(env, findRoot(process.cwd(), env), MAX_SEARCHED).find(({ action }) => action === "block")
      : decisionById(id);
  if (decision === undefined) throw new UsageError("nothing has been blocked in this project.");
  if (decision.action !== "block")
    throw new UsageError(
      `decision ${decision.id} is no block (${outcomeOf(decision)}). \`onus status\` lists the blocks.`,
    );
  return decision;
}

function caseSection({ id, case: written }: Dismissal, isAboutClaims: boolean): Section {
  if (written === null) {
    const why = isAboutClaims ? "The session is no longer on record." : "`onus check` replays only blocks on claims.";
    return { title: "No case was written", lines: [`${why} For a bug report, see \`onus explain ${id}\`.`] };
  }
  return {
    title: "A redacted case for a bug report. Nothing was sent: read it before you share it",
    lines: [
      written.path,
      written.reproduces
        ? `It reproduces the block: ${written.command}`
        : "It does NOT reproduce the block, which may rest on git, the project's files or its settings. It holds what the rule found.",
    ],
  };
}
