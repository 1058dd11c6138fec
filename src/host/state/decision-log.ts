import { join } from "node:path";
import type { Decision, Finding } from "../../model/decision.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Settings } from "../../model/settings.ts";
import type { StoredJudgement } from "../../model/verdict.ts";
import { shortHash } from "../../util/hash.ts";
import { asObject, type JsonObject } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip } from "../../util/text.ts";
import { appendRecord, namesIn, readRecords, realPath } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

export interface LoggedDecision {
  /** Short enough to type. */
  id: string;
  at: number;
  /** Empty when the payload could not be read. */
  harness: string;
  /** `fault`: we failed before there was an event. */
  event: HookEvent["type"] | "fault";
  session?: string;
  agent?: HookEvent["agent"];
  root?: string;
  transcriptPath?: string;
  /** When the person's prompt came, and the harness's own id for the turn. */
  turn?: { promptAt?: number; id?: string };
  settings?: Pick<Settings, "mode" | "preset" | "maxBlocks">;
  action: Decision["action"];
  capReached?: boolean;
  /** The person waived this turn's gates. */
  skipped?: boolean;
  /** The same agent's previous stop was blocked, so this one shows what the block achieved. */
  followsBlock?: boolean;
  findings: Finding[];
  judgements: StoredJudgement[];
  faults: string[];
}

const VERSION = 1;
const MAX_TEXT = 4_000;
const MAX_ITEMS = 100;
/** These look like secrets, and are what a decision is found by. */
const IDENTIFIERS = ["session", "id", "root", "transcriptPath"];

/** One file a day, so that pruning never rewrites a log that a hook may be appending to. Gives its id. */
export function logDecision(env: Env, decision: Omit<LoggedDecision, "id">): string {
  const id = shortHash(`${decision.at} ${process.pid} ${Math.random()}`).slice(0, 8);
  const day = new Date(decision.at).toISOString().slice(0, 10);
  const stored = JSON.parse(JSON.stringify({ version: VERSION, id, ...decision }, storable));
  appendRecord(join(logFolder(env), `${day}.jsonl`), stored);
  return id;
}

/** Newest first, reading no more days than the caller consumes. */
export function* readDecisions(env: Env): Generator<LoggedDecision> {
  for (const day of days(env).reverse()) {
    for (const record of readRecords(join(logFolder(env), day)).reverse()) {
      if (record.version === VERSION && isWhole(record)) yield record as unknown as LoggedDecision;
    }
  }
}

/** A project's newest decisions, with the faults that came before any project was known. */
export function projectDecisions(env: Env, root: string, limit: number): LoggedDecision[] {
  const real = realPath(root);
  const found: LoggedDecision[] = [];
  for (const decision of readDecisions(env)) {
    const isOurs = decision.root === undefined || decision.root === root || realPath(decision.root) === real;
    if (isOurs && found.push(decision) >= limit) break;
  }
  return found;
}

function isWhole({ id, at, action, root = "", findings, judgements, faults }: JsonObject): boolean {
  const areTexts = (...values: unknown[]) => values.every((value) => typeof value === "string");
  const all = (list: unknown, test: (item: JsonObject) => boolean) =>
    Array.isArray(list) && list.map(asObject).every(test);
  return (
    areTexts(id, action, root) &&
    typeof at === "number" &&
    Array.isArray(faults) &&
    areTexts(...faults) &&
    all(findings, ({ gate, forAgent, forUser }) => areTexts(gate, forAgent, forUser)) &&
    all(
      judgements,
      ({ claim, verdict, detail, timeline }) =>
        areTexts(asObject(claim).kind, asObject(claim).quote, verdict, detail) &&
        all(timeline, ({ what }) => areTexts(what)),
    )
  );
}

function storable(key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS);
  if (typeof value !== "string") return value;
  return clip(IDENTIFIERS.includes(key) ? value : maskSecrets(value), MAX_TEXT);
}

function days(env: Env): string[] {
  return namesIn(logFolder(env)).filter((name) => name.endsWith(".jsonl"));
}

function logFolder(env: Env): string {
  return join(stateFolder(env), "decisions");
}
