import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { identify, type StepScan, scanSteps, type TranscriptFile } from "../harnesses/transcript-file.ts";
import type { ScanEnd } from "../host/files/scan.ts";

/** One agent's steps, which can be read any number of times. */
export interface StepSource {
  path: string;
  /** Set where one line of the file holds all the steps. `scan` then numbers them only to tell messages apart. */
  line?: number;
  scan(scan: Pick<StepScan, "onStep" | "onDamage">): Promise<Pick<ScanEnd, "lines" | "cutOff">>;
}

export interface AgentSource {
  source: StepSource;
  agent: string;
  agentType?: string;
  /** The parent's call that started it. */
  callId?: string;
}

/** All that is on record of a past session, wherever it was read from. */
export interface PastSession {
  harness: string;
  /** Equal for a session and for each of its subagents that is read on its own. */
  family: string;
  own: StepSource;
  /** What a fork continues, oldest first. */
  history: StepSource[];
  subagents: AgentSource[];
  /** Set when `own` is a subagent's: the main agent's steps, with the subagent's id and type. */
  parent?: AgentSource;
}

export async function sessionOfFile(file: TranscriptFile): Promise<PastSession> {
  const sourceOf = (path: string, endByte?: number): StepSource => ({
    path,
    scan: (scan) => scanSteps(path, file.format, { ...scan, endByte }),
  });
  const parent = file.related.find((other) => other.relation === "parent");
  return {
    harness: file.harness.id,
    family: resolve(parent?.path ?? file.path),
    own: sourceOf(file.path),
    history: file.related.flatMap((other) => (other.relation === "history" ? sourceOf(other.path, other.endByte) : [])),
    subagents: file.related.flatMap((other) =>
      other.relation === "subagent" ? { ...other, source: sourceOf(other.path) } : [],
    ),
    parent: parent && {
      source: sourceOf(parent.path),
      agent: parent.agent,
      agentType: await typeInParent(file, parent.path),
    },
  };
}

/** Stands in for the id of a session whose record gives none: harnesses name the file after it. */
export function idFromName({ path }: StepSource): string {
  return basename(path).replace(/\.jsonl?(?:\.gz|\.zst)?$/, "");
}

async function typeInParent(file: TranscriptFile, parentPath: string): Promise<string | undefined> {
  const parent = existsSync(parentPath) ? await identify(parentPath, [file.harness]).catch(() => undefined) : undefined;
  const listed = parent?.related.find(
    (other) => other.relation === "subagent" && resolve(other.path) === resolve(file.path),
  );
  return listed?.relation === "subagent" ? listed.agentType : undefined;
}
