import { clip, oneLine, printable } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport } from "../../../public/report.ts";
import * as phrases from "./phrases.ts";

/** GitHub refuses a job summary of over 1 MiB. */
const MAX_ITEMS = 100;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function asMarkdown(report: AuditReport): string {
  const notes = phrases.fileNotes(report);
  return [
    `# Onus audit${report.demo ? ` (${phrases.SAMPLES_LABEL})` : ""}`,
    `**${phrases.headline(report)}**`,
    `${phrases.verdicts(report)} ${phrases.coverage(report)}`,
    phrases.fileCount(report),
    ...limited(notes, ({ label, path, reason }) => `- ${label}: ${plain(path)}: ${plain(reason)}`),
    ...phrases.GROUPINGS.flatMap(([key, label]) => table(report, key, label)),
    ...(report.findings.length > 0 ? ["## Latest findings"] : []),
    ...limited(report.findings, finding),
  ].join("\n\n");
}

function table({ by, claims }: AuditReport, key: keyof AuditReport["by"], label: string): string[] {
  if (by[key].length === 0) return [];
  const columns =
    key === "reason" ? ["Unsupported", "Share"] : ["Claims", "Supported", "Unknown", "Unsupported", "Rate"];
  const row = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
  const rows = limited(by[key], ({ name, total, supported, unknown, unsupported }) =>
    key === "reason"
      ? row([name, unsupported, phrases.percent(unsupported / claims.unsupported)])
      : row([plain(name), total, supported, unknown, unsupported, phrases.percent(unsupported / total)]),
  );
  const head = [row([label, ...columns]), row(["---", ...columns.map(() => "--:")])].join("\n");
  return [`## By ${key}`, `${head}\n${rows.join("\n\n")}`];
}

function finding(found: AuditFinding): string {
  const { quote, kind, reason, detail, check, path, line } = found;
  const context = [kind, phrases.whereAndWhen(found)].filter(Boolean).join(", ");
  return [
    `- **${reason}**: "${plain(quote)}" (${plain(context)})`,
    `  - ${plain(detail)}`,
    `  - ${check === null ? `${plain(path)}, line ${line}` : code(check)}`,
  ].join("\n");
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
