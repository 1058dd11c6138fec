import type { Summary } from "../../model/check.ts";
import { Lines } from "./lines.ts";
import type { Mark, Reader } from "./reader.ts";
import { TOOLS } from "./registry.ts";
import { concludeRun, splitRuns } from "./runs.ts";

let keyedReaders: { reader: Reader & { runner: string }; keywords: string[] }[] | undefined;

/** Every tool's conclusion in plain-text output, in order, whatever command printed it. */
export function readSummaries(output: string): Summary[] {
  if (output === "") return [];
  const lines = new Lines(output);
  const found: { at: number; summary: Summary }[] = [];
  keyedReaders ??= TOOLS.flatMap(({ name, readers = [] }) =>
    readers.map((reader) => ({
      reader: { runner: name, ...reader },
      keywords: reader.rules.map(({ keyword }) => keyword),
    })),
  );
  for (const { reader, keywords } of keyedReaders) {
    if (!keywords.some(lines.mayHold)) continue;
    for (const marks of marksByLane(reader, lines)) {
      for (const run of splitRuns(reader.select?.(marks) ?? marks, reader)) {
        const conclusion = concludeRun(run, reader);
        if (conclusion) found.push(conclusion);
      }
    }
  }
  return found.sort((a, b) => a.at - b.at).map(({ summary }) => summary);
}

/** Parallel tasks interleave their lines, so each prefix is read as an output of its own. */
function marksByLane(reader: Reader, lines: Lines): Mark[][] {
  const lanes = new Map<string, Mark[]>();
  for (const rule of reader.rules) {
    if (!lines.mayHold(rule.keyword)) continue;
    for (const { at, forms } of lines.holding(rule.keyword)) {
      for (const { text, lane, context } of forms) {
        const match = rule.pattern.exec(text);
        const said = match && (typeof rule.read === "string" ? rule.read : rule.read(match, context));
        if (!said) continue;
        const marks = lanes.get(lane) ?? [];
        marks.push({ ...(typeof said === "string" ? { outcome: said } : said), at, text, lane, rule });
        lanes.set(lane, marks);
        break;
      }
    }
  }
  return Array.from(lanes.values(), (marks) => marks.sort((a, b) => a.at - b.at));
}
