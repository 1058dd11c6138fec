import { styleText } from "node:util";
import { counted, oneLine, printable } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport, Ranking } from "../../../public/report.ts";
import { shareOf } from "../figures/rates.ts";
import { claimSentence, handOverSentence, wordingOf, worstFirst } from "../words/findings.ts";
import * as phrases from "../words/phrases.ts";

export interface Screen {
  columns: number;
  colour: boolean;
}

/** A paragraph to wrap, or with `verbatim` a line that must stay whole. */
interface Line {
  text: string;
  indent?: number;
  style?: "bold" | "dim";
  verbatim?: boolean;
}

const WORST_FINDINGS = 3;
const LISTED_NOTES = 4;
const SCREEN_LINES = 24;

/** What matters, on the first screen, and then what it rests on. */
export function asText(report: AuditReport, screen: Screen): string {
  const next: Line[] = [{ text: `Next: ${report.overview.nextStep.sentence}`, style: "bold" }];
  const written = (sections: Line[][]) =>
    sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.flatMap((line) => laidOut(line, screen)).join("\n"))
      .join("\n\n");
  const fits = (text: string) => text.split("\n").length <= SCREEN_LINES;
  const summaryWith = (worst: AuditFinding[]) =>
    written([
      claimLines(report, worst),
      ...(report.sessions > 0 ? [handOverLines(report), directionLines(report)] : []),
      next,
    ]);
  const worst = worstFirst(report.findings).slice(0, WORST_FINDINGS);
  while (worst.length > 1 && !fits(summaryWith(worst))) worst.pop();
  const details = written([
    ...findingSections(report, worst),
    notJudgedLines(report),
    ...rankingSections(report),
    accountLines(report),
  ]);
  const text = `${summaryWith(worst)}\n\n${details}`;
  // A terminal shows the end of a long report.
  return fits(text) ? text : `${text}\n\n${written([next])}`;
}

function claimLines(report: AuditReport, worst: AuditFinding[]): Line[] {
  const { demo, redacted, claims } = report;
  return [
    ...(demo ? [{ text: `Demo: ${phrases.SAMPLES_LABEL}` }] : []),
    ...(redacted ? [{ text: phrases.REDACTED }] : []),
    { text: phrases.headline(report), style: "bold" },
    ...worst.map((finding, index) => ({
      text: `${index + 1}. ${wordingOf(finding.reason).label}${placeOf(finding)}: ${claimSentence(finding, redacted)}`,
      indent: 2,
    })),
    ...(claims.total > 0 ? [{ text: phrases.verdicts(report), indent: 2 }] : []),
  ];
}

function handOverLines({ handOvers }: AuditReport): Line[] {
  const details = phrases.handOverDetails(handOvers);
  return [
    { text: phrases.handOverHeadline(handOvers), style: "bold" },
    ...(details.length > 0 ? [{ text: details.join(" "), indent: 2 }] : []),
  ];
}

function directionLines({ overview, claims, handOvers }: AuditReport): Line[] {
  if (claims.total + handOvers.total === 0) return [];
  return [
    { text: "Direction, with 95% intervals", style: "bold" },
    ...phrases.MEASURES.map(({ key, title }) => {
      const { direction } = overview[key];
      return { text: `${title}: ${phrases.DIRECTIONS[direction.verdict]}. ${phrases.halves(direction)}`, indent: 2 };
    }),
  ];
}

function findingSections({ findings, handOvers }: AuditReport, claims: AuditFinding[]): Line[][] {
  const sent = handOvers.findings.slice(0, WORST_FINDINGS);
  const isPartial = claims.length < findings.length || sent.length < handOvers.findings.length;
  const pasted = (text: string): Line => ({ text, indent: 2, style: "dim", verbatim: true });
  return [
    titled(
      "To look into the findings above",
      claims.map(({ check, path, line }) => pasted(check ?? `${path}, line ${line}`)),
    ),
    titled(
      "The worst hand-overs",
      sent.flatMap((one) => [
        { text: `${handOverSentence(one)}${placeOf(one)}`, indent: 2 },
        pasted(`  ${one.path}, line ${one.line}`),
      ]),
    ),
    isPartial ? [{ text: "To see every finding and hand-over, add: --out report.html" }] : [],
  ];
}

function notJudgedLines({ overview }: AuditReport): Line[] {
  return titled(
    "What could not be judged",
    phrases.MEASURES.flatMap(({ key, noun }) =>
      overview[key].notJudged.map(({ why, count }) => ({ text: `${counted(count, noun)}: ${why}`, indent: 2 })),
    ),
  );
}

function rankingSections({ overview }: AuditReport): Line[][] {
  return phrases.MEASURES.flatMap(({ key, title }) =>
    overview[key].projects.some(({ bad }) => bad > 0)
      ? phrases.RANKINGS.map((by) =>
          titled(`${title} by ${by.noun}, of those judged`, rankingLines(overview[key][by.key])),
        )
      : [],
  );
}

function rankingLines(ranking: Ranking): Line[] {
  const rows = ranking
    .filter(({ ranked, bad }) => ranked && bad > 0)
    .map(
      (group) =>
        `${phrases.roughly(shareOf(group))} ${group.name}: ${group.bad}/${group.judged} (${phrases.range(group)})`,
    );
  return [...rows, ...phrases.unlisted(ranking)].map((text) => ({ text, indent: 2 }));
}

function accountLines(report: AuditReport): Line[] {
  const counts = (key: "kind" | "harness") =>
    report.by[key].map(({ name, unsupported, total }) => `${name} ${unsupported}/${total}`).join(", ");
  return [
    ...(report.claims.unsupported > 0
      ? [{ text: `Unsupported of all claims, by kind: ${counts("kind")}. By harness: ${counts("harness")}.` }]
      : []),
    { text: phrases.coverage(report) },
    { text: phrases.fileCount(report) },
    ...noteLines(report).map((text) => ({ text, verbatim: true })),
  ];
}

function noteLines(report: AuditReport): string[] {
  const alike = new Map<string, { label: string; path: string; reason: string; count: number }>();
  for (const note of phrases.fileNotes(report)) {
    const key = `${note.label} ${note.reason}`;
    const group = alike.get(key) ?? { ...note, count: 0 };
    alike.set(key, { ...group, count: group.count + 1 });
  }
  const groups = [...alike.values()];
  const rest = groups.slice(LISTED_NOTES).reduce((sum, { count }) => sum + count, 0);
  return [
    ...groups
      .slice(0, LISTED_NOTES)
      .map(
        ({ label, path, reason, count }) =>
          `  ${label}: ${safe(path)}${count > 1 ? ` and ${count - 1} more` : ""}: ${safe(reason)}`,
      ),
    ...(rest > 0 ? [`  And ${rest} more, which --json lists.`] : []),
  ];
}

function titled(title: string, lines: Line[]): Line[] {
  return lines.length === 0 ? [] : [{ text: title, style: "bold" }, ...lines];
}

function placeOf(finding: Parameters<typeof phrases.whereAndWhen>[0]): string {
  const place = phrases.whereAndWhen(finding);
  return place && ` (${place})`;
}

function laidOut({ text, indent = 0, style, verbatim }: Line, { columns, colour }: Screen): string[] {
  const hanging = indent > 0 ? indent + 3 : 0;
  const lines = verbatim ? [printable(text).replaceAll("\n", "\\n")] : wrapped(safe(text), columns - hanging);
  return lines.map(
    (line, index) => " ".repeat(index === 0 ? indent : hanging) + (colour && style ? styleText(style, line) : line),
  );
}

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function safe(text: string): string {
  return printable(oneLine(text));
}
