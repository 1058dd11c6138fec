import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { HARNESSES } from "../../src/harnesses/registry.ts";
import { identify, scanSteps } from "../../src/harnesses/transcript-file.ts";
import type { Step } from "../../src/model/step.ts";

export interface Label {
  id: string;
  line: number;
  claims: { kind: string; verdict: "supported" | "unsupported" | "unclear"; why: string }[];
  should_block: boolean | null;
  sample: "random" | "enriched";
}

export interface Turn {
  label: Label;
  harness: string;
  /** The session up to and including the turn's final message. */
  steps: Step[];
}

/** The labelled turns of a corpus: `labels.jsonl` beside folders of transcripts. */
export async function readCorpus(folder: string): Promise<{ turns: Turn[]; unread: Label[] }> {
  const labelsPath = join(folder, "labels.jsonl");
  if (!existsSync(labelsPath)) throw new Error(`${labelsPath} does not exist`);
  const labels: Label[] = readFileSync(labelsPath, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const turns: Turn[] = [];
  const unread: Label[] = [];
  for (const id of new Set(labels.map((label) => label.id))) {
    const own = labels.filter((label) => label.id === id);
    const path = paths.find((candidate) => basename(candidate).startsWith(`${id}.json`));
    const file = path === undefined ? undefined : await identify(join(folder, path), HARNESSES);
    if (file === undefined) {
      unread.push(...own);
      continue;
    }
    const placed: { step: Step; line: number }[] = [];
    await scanSteps(file.path, file.format, { onStep: (step, line) => void placed.push({ step, line }) });
    for (const label of own) {
      turns.push({
        label,
        harness: file.harness.id,
        steps: placed.filter(({ line }) => line <= label.line).map(({ step }) => step),
      });
    }
  }
  return { turns, unread };
}
