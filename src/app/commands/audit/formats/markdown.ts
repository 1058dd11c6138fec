import { clip, counted, oneLine, printable } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport, HandOverFinding, Ranking } from "../../../public/report.ts";
import { shareOf } from "../figures/rates.ts";
import { claimSentence, handOverSentence, STATES, wordingOf, worstFirst } from "../words/findings.ts";
import * as phrases from "../words/phrases.ts";

/** GitHub refuses a job summary of over 1 MiB. */
const MAX_ITEMS = 100;
const WORST_FINDINGS = 5;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function asMarkdown(report: AuditReport): string {
  const { overview, handOvers, redacted } = report;
  const findings = worstFirst(report.findings);
  const claims = (some: AuditFinding[]) => limited(some, (one) => finding(one, redacted));
  return [
    `# Onus audit${report.demo ? ` (${phrases.SAMPLES_LABEL})` : ""}`,
    ...(redacted ? [phrases.REDACTED] : []),
    `**${phrases.headline(report)}**`,
    ...claims(findings.slice(0, WORST_FINDINGS)),
    ...(report.claims.total > 0 ? [phrases.verdicts(report)] : []),
    ...(report.sessions > 0 ? handOversAndDirection(report) : []),
    `**Next:** ${withCode(overview.nextStep.sentence)}`,
    ...section("More findings", claims(findings.slice(WORST_FINDINGS))),
    ...section("Unchecked hand-overs", limited(handOvers.findings, handOver)),
    ...section("What could not be judged", notJudged(report)),
    ...phrases.MEASURES.flatMap(({ key, title }) =>
      phrases.RANKINGS.flatMap((by) => section(`${title} by ${by.noun}`, rankingTable(by.noun, overview[key][by.key]))),
    ),
    ...(["kind", "harness"] as const).flatMap((key) => section(`Claims by ${key}`, claimTable(report, key))),
    "## What was read",
    phrases.coverage(report),
    phrases.fileCount(report),
    ...limited(phrases.fileNotes(report), ({ label, path, reason }) => `- ${label}: ${plain(path)}: ${plain(reason)}`),
  ].join("\n\n");
}

function handOversAndDirection({ handOvers, overview }: AuditReport): string[] {
  return [
    [`**${phrases.handOverHeadline(handOvers)}.**`, ...phrases.handOverDetails(handOvers)].join(" "),
    "**Direction**, with 95% intervals:",
    phrases.MEASURES.map(({ key, title }) => {
      const { direction } = overview[key];
      return `- ${title}: ${phrases.DIRECTIONS[direction.verdict]}. ${phrases.halves(direction)}`;
    }).join("\n"),
  ];
}

function notJudged({ overview }: AuditReport): string[] {
  const items = phrases.MEASURES.flatMap(({ key, noun }) =>
    overview[key].notJudged.map(({ why, count }) => `- ${counted(count, noun)}: ${why}`),
  );
  return limited(items, String);
}

function rankingTable(noun: string, ranking: Ranking): string[] {
  return table(
    [noun, "found", "judged", "rate", "95% interval"],
    ranking.map((group) => [
      plain(group.name),
      group.bad,
      group.judged,
      ...(group.ranked ? [phrases.roughly(shareOf(group)), phrases.range(group)] : ["too few to rank", ""]),
    ]),
  );
}

function claimTable({ by }: AuditReport, key: "kind" | "harness"): string[] {
  return table(
    [key, "claims", "supported", "unknown", "unsupported"],
    by[key].map(({ name, total, supported, unknown, unsupported }) => [
      plain(name),
      total,
      supported,
      unknown,
      unsupported,
    ]),
  );
}

function table(head: string[], rows: (string | number)[][]): string[] {
  const rule = head.map((_, index) => (index === 0 ? "---" : "--:"));
  return rows.length === 0 ? [] : [[head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length === 0 ? [] : [`## ${title}`, ...blocks];
}

function finding(found: AuditFinding, redacted: boolean): string {
  return item(wordingOf(found.reason).label, claimSentence(found, redacted), found, found.check);
}

function handOver(found: HandOverFinding): string {
  return item(STATES[found.state].label, handOverSentence(found), found, null);
}

function item(label: string, sentence: string, found: AuditFinding | HandOverFinding, check: string | null): string {
  const place = phrases.whereAndWhen(found);
  return [
    `- **${label}**${place && ` (${plain(place)})`}: ${withCode(sentence)}`,
    `  - ${check === null ? `${plain(found.path)}, line ${found.line}` : code(check)}`,
  ].join("\n");
}

function withCode(sentence: string): string {
  return clip(oneLine(sentence), 800)
    .split(/(?<=^| )`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 ? code(part) : part.replace(/\S(?:.*\S)?/, plain)))
    .join("");
}

function limited<Item>(items: Item[], write: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > MAX_ITEMS ? [`And ${items.length - MAX_ITEMS} more, which \`--json\` lists.`] : [];
  return [items.slice(0, MAX_ITEMS).map(write).join("\n"), ...more];
}

/** Leaves nothing that Markdown, or GitHub's links, mentions and maths, would act on. */
function plain(text: string): string {
  return printable(clip(oneLine(text), 500)).replace(
    /[&<>\\`*_[\]|~#!$@]|:(?=\/\/)|(?<=www)\.|^[-+]|(?<=^\d{1,9})[.)]/gi,
    (mark) => ENTITIES[mark] ?? `\\${mark}`,
  );
}

function code(text: string): string {
  const content = printable(text).replaceAll("\n", "\\n");
  const fence = "`".repeat(1 + Math.max(0, ...(content.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence}${fence.length > 1 ? ` ${content} ` : content}${fence}`;
}
