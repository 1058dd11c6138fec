import { styleText } from "node:util";
import { clip, oneLine, printable } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport } from "../../../public/report.ts";
import * as phrases from "./phrases.ts";

export interface Screen {
  columns: number;
  colour: boolean;
}

type Paint = (style: "bold" | "dim" | "red", text: string) => string;

const LATEST_FINDINGS = 3;
const LISTED_NOTES = 4;
const LABEL_WIDTH = 9;

/** The report on one screen. Whatever does not fit is counted. */
export function asText(report: AuditReport, { columns, colour }: Screen): string {
  const paint: Paint = (style, text) => (colour ? styleText(style, text) : text);
  const { findings, claims } = report;
  const breakdown = phrases.GROUPINGS.flatMap(([key, label]) => {
    const items = report.by[key].map(
      ({ name, unsupported, total }) => `${clip(safe(name), 32)} ${unsupported}${key === "reason" ? "" : `/${total}`}`,
    );
    return wrapped(items, columns - LABEL_WIDTH).map(
      (line, index) => paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH)) + line,
    );
  });
  const latest = findings.slice(0, LATEST_FINDINGS);
  const more = findings.length - latest.length;
  const sections = [
    [
      ...(report.demo ? [`Demo: ${phrases.SAMPLES_LABEL}`] : []),
      paint("bold", phrases.headline(report)),
      ...(claims.total > 0 ? [phrases.verdicts(report)] : []),
      phrases.coverage(report),
      phrases.fileCount(report),
      ...noteLines(report),
    ],
    claims.total > 0 ? [paint("bold", "Unsupported / all claims"), ...breakdown] : [],
    latest.length === 0
      ? []
      : [
          paint("bold", "Latest findings"),
          ...latest.flatMap((finding) => findingLines(finding, columns, paint)),
          ...(more > 0 ? [`And ${more} more. To see them all, add: --format html --out report.html`] : []),
        ],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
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

function findingLines(finding: AuditFinding, columns: number, paint: Paint): string[] {
  const { quote, reason, detail, check, path, line } = finding;
  const context = clip(safe(phrases.whereAndWhen(finding)), 60);
  return [
    `${paint("red", String(reason))}: "${clip(safe(quote), 60)}"${context && paint("dim", ` (${context})`)}`,
    `  ${clip(safe(detail), columns - 2)}`,
    // Never clipped, so that it can be pasted.
    paint("dim", `  ${printable(check ?? `${path}, line ${line}`).replaceAll("\n", "\\n")}`),
  ];
}

/** On two lines at most. */
function wrapped(items: string[], width: number): string[] {
  const lines: string[][] = [[]];
  for (const [index, item] of items.entries()) {
    const line = lines.at(-1) ?? [];
    const more = `${items.length - index} more`;
    const reserved = lines.length === 2 && index < items.length - 1 ? [more] : [];
    if (line.length === 0 || [...line, item, ...reserved].join(", ").length < width) line.push(item);
    else if (lines.length === 1) lines.push([item]);
    else {
      line.push(more);
      break;
    }
  }
  return items.length === 0 ? [] : lines.map((line, index) => line.join(", ") + (index < lines.length - 1 ? "," : ""));
}

function safe(text: string): string {
  return printable(oneLine(text));
}
