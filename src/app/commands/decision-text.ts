import type { LoggedDecision } from "../../host/state/decision-log.ts";
import { clip, oneLine, printable } from "../../util/text.ts";
import { localTime } from "../../util/time.ts";

export interface Section {
  title: string;
  lines: string[];
}

/** Each line is flattened, so that stored text can neither steer the terminal nor pose as a line of ours. */
export function renderSections(sections: Section[]): string {
  const shown = sections.filter(({ lines }) => lines.length > 0);
  const flat = (text: string) => printable(text.replace(/[\r\n]+/g, " "));
  return `${shown.map(({ title, lines }) => [flat(title), ...lines.map((line) => `  ${flat(line)}`)].join("\n")).join("\n\n")}\n`;
}

/** JSON escapes the C0 controls, but not the C1 ones or those that reorder text. */
export function renderJson(value: unknown): string {
  return `${printable(JSON.stringify(value, null, 2))}\n`;
}

export function outcomeOf({ action, capReached, skipped, findings, event }: LoggedDecision): string {
  if (action === "block") return event === "before-tool" ? "denied" : "blocked";
  if (action === "ask") return "asked";
  if (event === "fault") return "fault";
  if (capReached) return "cap reached";
  if (skipped) return "skipped";
  return findings.some((finding) => finding.action !== "advise") ? "warned" : "allowed";
}

export function summaryOf({ findings, judgements, faults }: LoggedDecision): string {
  const found = findings.map(({ gate, forUser, forAgent }) => `${gate}: ${forUser || forAgent}`);
  const judged = judgements.map(({ claim, verdict }) => `"${claim.quote}" is ${verdict}.`);
  const parts = [found, judged, faults].find((list) => list.length > 0) ?? ["nothing to object to"];
  return clip(oneLine(parts.join(" ")), 160);
}

/** Local time. A record without timestamps counts from zero. */
export function timeOf(at: number): string {
  if (!(new Date(at).getFullYear() > 1980)) return "(time not recorded)";
  const { day, time } = localTime(at);
  return `${day} ${time}`;
}
