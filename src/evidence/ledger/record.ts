import { isReadOnlyAgent } from "../../model/agents.ts";
import type { Entry, Gap, SessionRecord, SubagentEntry } from "../../model/ledger.ts";
import type { OutputFileReader } from "./digest.ts";
import { entriesOf, type Ledger } from "./ledger.ts";

export interface SubagentLedger {
  ledger: Ledger;
  /** The parent's call that started it. */
  callId?: string;
}

export interface Sources {
  main: Ledger;
  subagents: SubagentLedger[];
  /** What our hooks saw, and how its calls are matched with the transcript's. */
  journal?: { ledger: Ledger; match: "id" | "content" };
}

/** Two clocks stamp one call, the harness's and our hook's. */
const SAME_CALL_MS = 120_000;
const MAX_SUBAGENTS = 50;

/** Joins a session's sources into one record, as it stood at `until`. */
export function assembleRecord(
  sources: Sources,
  readOutputFile: OutputFileReader,
  until = Number.POSITIVE_INFINITY,
): SessionRecord {
  const { main, subagents, journal } = sources;
  const { newest, droppedUntil } = newestAmong(subagents, until);
  const ledgers = [main, ...newest];
  const written: Entry[] = [];
  for (const ledger of ledgers) written.push(...entriesOf(ledger, readOutputFile));
  const joined = journal
    ? withJournal(written, entriesOf(journal.ledger, readOutputFile), journal.match, main.evictedUntil)
    : written;
  const entries = joined
    .filter(({ start }) => start <= until)
    .map((entry): Entry => ((entry.end ?? 0) > until ? { ...entry, state: "background" } : entry))
    .sort((a, b) => a.start - b.start);
  const all = journal ? [...ledgers, journal.ledger] : ledgers;
  const recorded = new Set<string | undefined>(entries.map(({ agent }) => agent));
  for (const { ledger, callId } of subagents) recorded.add(ledger.agent).add(callId);
  // A subagent that is still at work may have reported at any step but an edit.
  const heardAt = Math.max(
    ...all.map((ledger) => ledger.heardAt ?? 0),
    entries.findLast(({ type }) => type !== "edit")?.start ?? 0,
  );
  const gaps = [
    ...(droppedUntil === undefined ? [] : [{ at: droppedUntil, why: "the session's older subagents are not read" }]),
    ...all.flatMap(ownGaps).filter(({ at }) => at <= until),
    ...entries.filter((entry) => entry.type === "subagent").flatMap((entry) => lostSubagent(entry, recorded, heardAt)),
  ];
  const prompts = all.flatMap(({ prompt }) => prompt ?? []).sort((a, b) => a.at - b.at);
  return { entries, gaps, cwd: main.session.cwd ?? journal?.ledger.session.cwd ?? "", prompt: prompts.at(-1) };
}

/** Without a cap, each stop of a session would cost more than the one before. */
function newestAmong(subagents: SubagentLedger[], until: number): { newest: Ledger[]; droppedUntil?: number } {
  const ledgers = subagents.map(({ ledger }) => ledger);
  if (ledgers.length <= MAX_SUBAGENTS) return { newest: ledgers };
  const begun = ledgers.filter(({ acts, looks, gaps }) =>
    [acts[0]?.start, looks[0]?.start, gaps[0]?.at].some((at) => at !== undefined && at <= until),
  );
  const dropped = begun.sort((a, b) => a.clock - b.clock).splice(0, begun.length - MAX_SUBAGENTS);
  return { newest: begun, droppedUntil: dropped.at(-1)?.clock };
}

function ownGaps({ gaps, evictedUntil }: Ledger): Gap[] {
  return evictedUntil === undefined
    ? gaps
    : [{ at: evictedUntil, why: "the session's older steps are no longer kept" }, ...gaps];
}

function lostSubagent(entry: SubagentEntry, recorded: Set<string | undefined>, heardAt: number): Gap[] {
  const isRecorded = recorded.has(entry.id) || (entry.task !== undefined && recorded.has(entry.task));
  if (isRecorded || entry.state === "denied" || isReadOnlyAgent(entry.agentType)) return [];
  const at = entry.state === "background" || entry.end === undefined ? Math.max(heardAt, entry.start) : entry.end;
  const cause = entry.state === "failed" ? "failed-subagent" : "lost-subagent";
  return [{ at, why: "a subagent whose own record is missing", cause }];
}

/** The transcript's entry stands where it has a result. The journal adds fingerprints, and whatever is not written yet. */
function withJournal(written: Entry[], journalled: Entry[], match: "id" | "content", evictedUntil = 0): Entry[] {
  const keyOf = match === "id" ? (entry: Entry) => entry.id : contentKey;
  const merged = [...written];
  const unmatched = new Map<string, number[]>();
  for (const [index, entry] of written.entries())
    unmatched.set(keyOf(entry), [...(unmatched.get(keyOf(entry)) ?? []), index]);
  for (const seen of journalled) {
    const candidates = unmatched.get(keyOf(seen)) ?? [];
    const distance = (index: number) =>
      Math.abs((written[index]?.end ?? written[index]?.start ?? 0) - (seen.end ?? seen.start));
    const [index] = candidates.sort((a, b) => distance(a) - distance(b));
    const twin = index !== undefined && (match === "id" || distance(index) < SAME_CALL_MS) ? merged[index] : undefined;
    if (index === undefined || twin === undefined) {
      if (seen.start > evictedUntil) merged.push(seen);
      continue;
    }
    if (match === "content") candidates.shift();
    const lacksResult = twin.state === "pending" || twin.state === "unanswered";
    const richer =
      lacksResult || (twin.type === "edit" && twin.agent !== "")
        ? { ...seen, agent: twin.agent, start: twin.start, line: twin.line }
        : twin;
    merged[index] = richer.type === "run" && seen.type === "run" && seen.tree ? { ...richer, tree: seen.tree } : richer;
  }
  return merged;
}

function contentKey(entry: Entry): string {
  switch (entry.type) {
    case "run":
      return `run ${entry.command}`;
    case "edit":
      return `edit ${entry.edits[0]?.path}`;
    case "read":
      return `read ${entry.path}`;
    default:
      return entry.type;
  }
}
