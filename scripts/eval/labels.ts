import { readFileSync } from "node:fs";
import * as v from "valibot";
import type { JudgedStop } from "./stops.ts";

export const LABELS = ["right", "arguable", "wrong"] as const;
export type LabelOf = (stop: JudgedStop) => (typeof LABELS)[number] | "unlabelled";

const Row = v.object({ file: v.string(), line: v.number(), label: v.picklist(LABELS) });

/** Whether blocking a stop is right, by its file and line. */
export function readLabels(path: string): LabelOf {
  const labels = new Map<string, (typeof LABELS)[number]>();
  for (const [index, text] of readFileSync(path, "utf8").split("\n").entries()) {
    if (text.trim() === "") continue;
    try {
      const { file, line, label } = v.parse(Row, JSON.parse(text));
      labels.set(`${file}:${line}`, label);
    } catch (cause) {
      throw new Error(`${path}:${index + 1} must hold a file, a line and a label (${LABELS.join(", ")})`, { cause });
    }
  }
  return ({ file, stop }) => labels.get(`${file}:${stop.line}`) ?? "unlabelled";
}
