import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { type LoggedDecision, projectDecisions, readDecisions } from "../../../host/state/decision-log.ts";
import { SKIP_TOKEN } from "../../../model/skip.ts";
import { UsageError } from "../../../util/errors.ts";
import { clip, printable } from "../../../util/text.ts";
import type { Explanation } from "../../public/decision.ts";
import { publicDecision } from "../../to-public/decision.ts";
import { outcomeOf, renderJson, renderSections, type Section, timeOf } from "../decision-text.ts";

export const GATE_SETTINGS = {
  checks: '"checks" lists the commands, and "when" narrows the files that set each off',
  push: '"checks" with "at": "push" run before a push or pull request',
  writes: '"writes.rules" lists the guarded files ([] guards none); "writes.freshMinutes" is how long a read counts',
  stats: '"stats.requiredFor" lists the agents that must report; a block that is given is always checked',
  excuses: '"excuses.investigate": false starts no investigations',
};

export function register(program: Command): void {
  program
    .command("explain")
    .description("Show why a decision was made, and the setting that would change it")
    .argument("[id]", "a decision from `onus status` (default: this project's last)")
    .option("--json", "print JSON")
    .action((id: string | undefined, options: { json?: boolean }) => {
      const { env } = process;
      const recent = id === undefined ? projectDecisions(env, findRoot(process.cwd(), env), 500) : [];
      const decision = id === undefined ? recent.find(({ root }) => root !== undefined) : decisionById(id);
      if (options.json) process.stdout.write(renderJson(explanationOf(decision)));
      else if (!decision) process.stdout.write("No decision in this project yet.\n");
      else process.stdout.write(renderSections([...sectionsOf(decision), earlierBlock(decision, recent)]));
    });
}

function explanationOf(decision: LoggedDecision | undefined): Explanation {
  if (!decision) return { decision: null, timeline: [], settings: [] };
  return { decision: publicDecision(decision), timeline: timelineOf(decision), settings: settingsFor(decision) };
}

/** The last decision is usually the corrected answer, while the question is about the block before it. */
function earlierBlock(shown: LoggedDecision, recent: LoggedDecision[]): Section {
  const block = recent.find(({ action }) => action === "block");
  const lines = block && block !== shown ? [`${timeOf(block.at)}  onus explain ${block.id}`] : [];
  return { title: "The latest block", lines };
}

export function decisionById(id: string): LoggedDecision {
  const matches = [...readDecisions(process.env)].filter((decision) => id !== "" && decision.id.startsWith(id));
  if (matches[0] && matches.length === 1) return matches[0];
  const problem = matches.length === 0 ? "no decision has an id" : "several decisions have an id";
  throw new UsageError(
    `${problem} that starts with "${printable(clip(id, 40))}". \`onus status\` lists the recent ones.`,
  );
}

function sectionsOf(decision: LoggedDecision): Section[] {
  const { id, harness, session, agent, root, transcriptPath, settings, findings, judgements, faults } = decision;
  const particulars = {
    project: root,
    harness,
    session,
    subagent: agent?.type ?? agent?.id,
    transcript: transcriptPath,
  };
  const lines = Object.entries({ ...particulars, ...settings }).flatMap(([key, value]) =>
    value === undefined || value === "" ? [] : `${key}: ${value}`,
  );
  const claims = judgements.flatMap(({ claim, verdict, reason, detail, run, rule, nearest, premises = [] }) => [
    `"${claim.quote}" (${claim.kind}): ${verdict}${reason ? `, ${reason}` : ""}`,
    `  ${detail}`,
    ...(premises.length > 0 ? [rule ? `  By the rule ${rule}:` : `  The nearest rule is ${nearest}:`] : []),
    ...premises.map(({ answer, reads }) => `    ${answer.padEnd(4)}  ${reads}`),
    ...(run && verdict !== "supported" ? [`  To settle it: ${run}`] : []),
  ]);
  const others = findings.filter(({ gate, action }) => (gate !== "claims" && gate !== "request") || action !== "block");
  return [
    { title: `Decision ${id}: ${outcomeOf(decision)}`, lines },
    { title: "Timeline", lines: timelineOf(decision).map(({ at, what }) => `${timeOf(at)}  ${what}`) },
    { title: "Claims", lines: claims },
    { title: "Findings", lines: others.flatMap(({ forAgent, forUser }) => (forAgent || forUser).split("\n")) },
    { title: "Faults", lines: faults },
    { title: "What would change it (in .onus.json)", lines: settingsFor(decision) },
  ];
}

function timelineOf(decision: LoggedDecision): { at: number; what: string }[] {
  const moments = decision.judgements
    .flatMap(({ timeline }) => timeline)
    .map(({ type, what, at, line, outcome }) => ({
      at,
      what: `${type === "run" ? "ran" : "changed"} ${what}${outcome ? `: ${outcome}` : ""}${line ? ` (line ${line})` : ""}`,
    }));
  // The project's checks run after the event's own time.
  const decidedAt = Math.max(decision.at, ...moments.map(({ at }) => at));
  for (const { gate, forUser } of decision.findings) {
    if (gate !== "claims" && forUser) moments.push({ at: decidedAt, what: `${gate}: ${clip(forUser, 200)}` });
  }
  const promptAt = decision.turn?.promptAt;
  if (promptAt !== undefined) moments.push({ at: promptAt, what: "your prompt" });
  const distinct = new Map(moments.map((moment) => [`${moment.at} ${moment.what}`, moment]));
  const last = { at: decidedAt, what: `${decision.event}: ${outcomeOf(decision)}` };
  return [...[...distinct.values()].sort((a, b) => a.at - b.at), last];
}

function settingsFor({ action, capReached, skipped, settings, findings, judgements }: LoggedDecision): string[] {
  const hints = judgements.flatMap(({ claim: { kind }, verdict, reason, rule }) => {
    if (verdict === "supported") return [];
    const commands = `"claims.${kind}.commands" names further commands that count as evidence`;
    if (verdict === "unknown") return [commands];
    return [
      ...(reason === "stale" ? [`"claims.${kind}.ignore" lists files whose changes spoil no run`] : []),
      ...(reason === "no_command" || reason === "not_a_check" ? [commands] : []),
      ...(rule && action === "block"
        ? [`"rules": { "${rule}": "warn" } demotes this rule, and "off" silences it`]
        : []),
      `"claims.${kind}.action": ${action === "block" ? '"warn" or "off" lets' : '"block" stops'} such a claim${action === "block" ? " through" : ""}`,
    ];
  });
  for (const finding of findings) {
    if (finding.action === "ask") hints.push('"writes.askOnLargeWrite": false asks nothing about large writes');
    else if (finding.gate !== "claims" && finding.gate !== "request") hints.push(GATE_SETTINGS[finding.gate]);
  }
  if (capReached) hints.push('a higher "maxBlocks" sends the agent back more often');
  if (skipped) hints.push(`no setting: ${SKIP_TOKEN} in your prompt waived this turn`);
  if (action !== "allow") hints.push('"mode": "warn" tells you and holds nothing up');
  else if (settings?.mode === "warn" && findings.length > 0) hints.push('"mode": "block" holds the agent up');
  return [...new Set(hints)];
}
