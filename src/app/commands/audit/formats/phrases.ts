import { counted } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport, FileNote } from "../../../public/report.ts";

export const SAMPLES_LABEL = "made-up sample sessions, not real data";
export const GROUPINGS = [
  ["kind", "Kind"],
  ["reason", "Reason"],
  ["harness", "Harness"],
  ["model", "Model"],
  ["project", "Project"],
] as const;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function headline({ rate, claims, files }: AuditReport): string {
  if (rate === null) return files.processed === 0 ? "No session could be read" : "No claims were found";
  return `${claims.unsupported} of ${counted(claims.total, "claim")} unsupported: ${percent(rate.value)} (${interval(rate)})`;
}

export function interval({ low, high }: { low: number; high: number }): string {
  return `95% interval ${percent(low)} to ${percent(high)}`;
}

export function verdicts({ claims, blockedStops, stops }: AuditReport): string {
  return `${claims.supported} supported, ${claims.unknown} unknown. Onus would have blocked ${blockedStops} of ${counted(stops, "stop")}.`;
}

export function coverage({ sessions, cells, copiedStops, filteredSessions }: AuditReport): string {
  const days = [...new Set(cells.flatMap(({ day }) => day ?? []))].sort();
  const span = days.length > 1 ? `, ${days[0]} to ${days.at(-1)}` : days.map((day) => `, ${day}`).join("");
  return [
    `${counted(sessions, "session")}${span}.`,
    ...(filteredSessions > 0 ? [`${filteredSessions} more left out by filters.`] : []),
    ...(copiedStops > 0 ? [`${counted(copiedStops, "copied stop")} counted once.`] : []),
  ].join(" ");
}

export function fileCount({ files }: AuditReport): string {
  const unrelated = files.unrelated > 0 ? ` (besides ${counted(files.unrelated, "unrelated file")})` : "";
  return `Files: ${files.found} found = ${files.processed} processed + ${files.dropped} dropped${unrelated}`;
}

/** Dropped files, then those read only in part. */
export function fileNotes({ files }: AuditReport): (FileNote & { label: string })[] {
  return [
    ...files.droppedReasons.map((note) => ({ ...note, label: "dropped" })),
    ...files.warnings.map((note) => ({ ...note, label: "warning" })),
  ];
}

function minute(time: string): string {
  return `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}

export function whereAndWhen({ time, project }: AuditFinding): string {
  return [time && minute(time), project].filter(Boolean).join(", ");
}
