import { join } from "node:path";
import type { Settings } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import { parseJson } from "../../util/json.ts";
import { readText, replaceFile } from "../files/files.ts";
import type { SettingsSources } from "./sources.ts";

const VERSION = 1;

export interface InForce {
  settings: Settings;
  checksApproved: boolean;
}

export type Stamps = Partial<Record<keyof SettingsSources, string>>;

export interface Snapshot {
  /** Each source as the person last left it. */
  accepted: SettingsSources;
  /** What those sources amount to: the settings never get looser than this. */
  baseline: InForce;
  /** Approvals from before this time are the person's, in whichever project the agent comes upon them. */
  acceptedAt: number;
  /** The sources at the latest event, and the answer given then. */
  seen: Stamps;
  inForce: InForce;
  /** The main agent has stopped, and no agent has acted since. */
  betweenTurns: boolean;
}

/** A snapshot that is damaged, or of another version, reads as absent. */
export function readSnapshot(folder: string): Snapshot | undefined {
  const [header, body = ""] = (readText(join(folder, "settings.jsonl")) ?? "").split("\n");
  return header === headerOf(body) ? (parseJson(body) as Snapshot | undefined) : undefined;
}

/** Hooks that run at once derive the same snapshot from the same sources, so it does not matter whose write lands. */
export function writeSnapshot(folder: string, snapshot: Snapshot): void {
  const body = JSON.stringify(snapshot);
  replaceFile(join(folder, "settings.jsonl"), `${headerOf(body)}\n${body}\n`);
}

export function stampsOf(sources: SettingsSources): Stamps {
  return Object.fromEntries(
    Object.entries(sources).map(([name, source]) => [name, shortHash(JSON.stringify(source ?? null))]),
  );
}

function headerOf(body: string): string {
  return JSON.stringify({ version: VERSION, checksum: shortHash(body) });
}
