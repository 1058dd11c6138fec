import type { Command } from "commander";
import { inBrief } from "../../../gates/excuses/advice.ts";
import { diskFiles } from "../../../host/files/project-files.ts";
import { findRoot } from "../../../host/files/root.ts";
import { type LoadedSettings, loadSettings } from "../../../host/settings/load.ts";
import { type LoggedDecision, projectDecisions } from "../../../host/state/decision-log.ts";
import { allInvestigations } from "../../../host/state/investigations.ts";
import { sessionFolder } from "../../../host/state/state-folder.ts";
import { wrongMarks } from "../../../host/state/wrong-marks.ts";
import type { Env } from "../../../model/env.ts";
import { DEFAULT_WRITE_RULES } from "../../../model/settings.ts";
import type { Status } from "../../public/status.ts";
import { publicConclusion } from "../../to-public/decision.ts";
import { publicCheck, publicSettings, publicWrites } from "../../to-public/settings.ts";
import { checkedClaim } from "../audit/check.ts";
import { outcomeOf, renderJson, renderSections, type Section, summaryOf, timeOf } from "../decision-text.ts";
import { blockOutcomes, OUTCOMES } from "./block-outcomes.ts";
import { printLine, treeStatus } from "./line.ts";

interface StatusInput extends LoadedSettings {
  root: string;
  env: Env;
  /** Newest first. */
  decisions: LoggedDecision[];
}

/** `json` holds the keys that the section adds to `--json`. */
type StatusSection = Section & { json: object };

const MAX_DECISIONS = 500;
const MAX_LISTED = 10;

const SECTIONS: ((subject: StatusInput) => StatusSection | Promise<StatusSection>)[] = [
  modeSection,
  treeSection,
  rulesSection,
  checksSection,
  decisionsSection,
  outcomesSection,
  wrongSection,
  letThroughSection,
  excusesSection,
  noticesSection,
];

export function register(program: Command): void {
  program
    .command("status")
    .description("Show the rules in force, recent decisions and what the blocks achieved")
    .option("--json", "print JSON")
    .option("--line", "print one line for a status bar: how the checks stand on this tree")
    .action(async (options: { json?: boolean; line?: boolean }) => {
      if (options.line && !options.json) return printLine();
      const { env } = process;
      const root = findRoot(process.cwd(), env);
      const decisions = projectDecisions(env, root, MAX_DECISIONS);
      const subject = { ...(await loadSettings({ root, env })), root, env, decisions };
      const sections = await Promise.all(SECTIONS.map((section) => section(subject)));
      const json = Object.assign({}, ...sections.map((section) => section.json));
      process.stdout.write(options.json ? renderJson(json) : renderSections(sections));
    });
}

function modeSection({ root, settings }: StatusInput): StatusSection {
  const { mode, preset, maxBlocks, stats } = publicSettings(settings);
  const lines = [`mode ${mode}, preset ${preset}, at most ${maxBlocks} blocks a turn`];
  if (stats.requiredFor.length > 0) lines.push(`a stats block is required of ${stats.requiredFor.join(", ")}`);
  return { title: `Onus in ${root}`, lines, json: { root, mode, preset, maxBlocks, stats } };
}

function treeSection({ root, settings, env }: StatusInput): StatusSection {
  const tree = treeStatus(root, settings, env);
  return { title: "The working tree", lines: [tree.line], json: { tree } };
}

function rulesSection({ settings: { writes }, origins }: StatusInput): StatusSection {
  const { rules = DEFAULT_WRITE_RULES, optedIn, freshMinutes, askOnLargeWrite, largeWriteBytes } = writes;
  const origin = origins["writes.rules"] ?? "default";
  const lines = rules.map(({ to, requiresReadOf }) => `${to} needs a read of ${requiresReadOf.join(" or ")}`);
  if (!writes.rules && !optedIn) lines.push("each applies only where one of its evidence files exists");
  lines.push(rules.length > 0 ? `a read counts for ${freshMinutes} min` : "none");
  if (askOnLargeWrite) lines.push(`a write of ${largeWriteBytes} bytes or more with nothing read is asked about`);
  return {
    title: `Write rules (${origin})`,
    lines,
    json: { writes: { ...publicWrites({ ...writes, rules }), origin } },
  };
}

function checksSection({ settings: { checks }, checksApproved }: StatusInput): StatusSection {
  const approval = checksApproved ? "approved" : "not approved: run `onus trust`";
  const lines = checks.map(({ run, when }) => `${run}  (after a change to ${when.join(", ") || "any file"})`);
  return { title: `Checks (${approval})`, lines, json: { checks: checks.map(publicCheck), checksApproved } };
}

function decisionsSection({ decisions }: StatusInput): StatusSection {
  // A run of quiet turns must not push the last blocks out of sight.
  const ruled = decisions.filter(({ event }) => event !== "fault");
  const blocks = ruled.filter(({ action }) => action !== "allow").slice(0, MAX_LISTED / 2);
  const recent = ruled
    .filter((decision, index) => index < MAX_LISTED || blocks.includes(decision))
    .map((decision) => {
      const { id, at, harness, event, action } = decision;
      return { id, at, harness, event, action, outcome: outcomeOf(decision), summary: summaryOf(decision) };
    });
  const width = Math.max(...recent.map(({ outcome }) => outcome.length));
  const lines = recent.map(
    ({ id, at, outcome, summary }) => `${id}  ${timeOf(at)}  ${outcome.padEnd(width)}  ${summary}`,
  );
  lines.push(recent.length > 0 ? "`onus explain <id>` shows one in full" : "none yet");
  return { title: "Recent decisions", lines, json: { decisions: recent } };
}

async function outcomesSection({ decisions, root, settings, env }: StatusInput): Promise<StatusSection> {
  const outcomes = [...(await blockOutcomes(decisions, { root, settings, files: diskFiles() }, env)).values()];
  const rows = Object.entries(OUTCOMES).map(([key, words]) => {
    return { key, words, count: outcomes.filter((outcome) => outcome === key).length };
  });
  return {
    title: "What the blocks achieved",
    lines: rows.filter(({ count }) => count > 0).map(({ count, words }) => `${count}  ${words}`),
    json: { blocks: { total: outcomes.length, ...Object.fromEntries(rows.map(({ key, count }) => [key, count])) } },
  };
}

function wrongSection({ decisions, env }: StatusInput): StatusSection {
  const marks = decisions.flatMap(({ id, action, harness, session = "" }) => {
    const made = action === "block" ? wrongMarks(sessionFolder(env, harness, session)) : [];
    return made.findLast(({ block, state }) => block === id && state !== "refused") ?? [];
  });
  const byRule = new Map<string, number>();
  for (const rule of marks.flatMap(({ rules }) => rules)) byRule.set(rule, (byRule.get(rule) ?? 0) + 1);
  const wrong: Status["wrong"] = { total: marks.length, byRule: Object.fromEntries(byRule) };
  return {
    title: "Blocks marked wrong",
    lines: [...byRule].map(([rule, count]) => `${count}  ${rule}`),
    json: { wrong },
  };
}

/** A headless run shows no notice, so a script has to ask. */
function letThroughSection({ decisions }: StatusInput): StatusSection {
  const letThrough: Status["letThrough"] = decisions
    .filter(({ capReached }) => capReached)
    .map((decision) => ({
      id: decision.id,
      at: decision.at,
      harness: decision.harness,
      session: decision.session ?? null,
      summary: summaryOf(decision),
      claims: decision.judgements.filter(({ verdict }) => verdict === "unsupported").map(checkedClaim),
    }));
  const lines = letThrough.slice(0, MAX_LISTED).map(({ id, at, summary }) => `${id}  ${timeOf(at)}  ${summary}`);
  return { title: "Let through by the cap on blocks", lines, json: { letThrough } };
}

function excusesSection({ root, env }: StatusInput): StatusSection {
  const investigations = allInvestigations(env, Date.now())
    .filter(({ job }) => job.root === root)
    .filter(({ conclusion }, index) => index < MAX_LISTED || !conclusion)
    .map(({ job, state, conclusion }) => ({
      id: job.id,
      at: job.queuedAt,
      claim: job.claim,
      state,
      conclusion: conclusion && publicConclusion(conclusion),
    }));
  const lines = investigations.flatMap(({ at, claim, state, conclusion }) => [
    `${timeOf(at)}  ${state.padEnd(9)}  "${claim}"${conclusion ? `: ${inBrief(conclusion)}` : ""}`,
    ...(conclusion?.outcome === "answered" ? [`  ${conclusion.runner}: ${conclusion.answer.report}`] : []),
  ]);
  return { title: "Excuses looked into", lines, json: { investigations } };
}

/** Some harnesses have no channel to the user, so this is the only place where these are seen. */
function noticesSection({ decisions, notices }: StatusInput): StatusSection {
  const latest = new Map<string, number>();
  for (const { at, action, skipped, findings, faults } of decisions) {
    const told = findings.filter((finding) => finding.action === "warn" || (action === "allow" && !skipped));
    for (const text of [...faults, ...told.map(({ forUser }) => forUser)]) {
      if (text && !latest.has(text) && latest.size < MAX_LISTED) latest.set(text, at);
    }
  }
  const logged = [...latest].map(([text, at]) => ({ at, text }));
  return {
    title: "Notices and faults",
    lines: [...notices, ...logged.map(({ at, text }) => `${timeOf(at)}  ${text}`)],
    json: { notices: [...notices.map((text) => ({ text })), ...logged] },
  };
}
