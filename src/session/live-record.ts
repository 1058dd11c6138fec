import { existsSync } from "node:fs";
import { emptyLedger, entriesOf, fold, type Ledger } from "../evidence/ledger/ledger.ts";
import { assembleRecord, type SubagentLedger } from "../evidence/ledger/record.ts";
import type { Harness, TranscriptFormat } from "../harnesses/harness.ts";
import { identify, type TranscriptFile } from "../harnesses/transcript-file.ts";
import { lastRecords } from "../harnesses/transcript-tail.ts";
import { readOutputFile } from "../host/files/regular-file.ts";
import { findRoot } from "../host/files/root.ts";
import { intactSteps, journalPath, journalSteps } from "../host/state/journal.ts";
import { sessionFolder } from "../host/state/state-folder.ts";
import type { Env } from "../model/env.ts";
import type { HookEvent } from "../model/event.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Step } from "../model/step.ts";
import { messageOf, UsageError } from "../util/errors.ts";
import { resumeLedger } from "./resume.ts";
import { recordUnder } from "./same-file.ts";
import { pairScriptedRuns } from "./scripted-twins.ts";
import { subagentsOf } from "./unlinked-subagents.ts";

interface Transcribed {
  main: Ledger;
  subagents: SubagentLedger[];
  /** Why its end cannot be trusted. */
  fault?: string;
  /** It holds records, but not this harness's: some other agent is running its hooks, which may miss that one's tools. */
  isForeign?: boolean;
}

const JOURNAL: TranscriptFormat = {
  id: "journal",
  recognises: () => false,
  initialState: () => null,
  read: journalSteps,
};

/** Beside a transcript, which is enough alone, a damaged record leaves no gap. */
const SPARE_JOURNAL: TranscriptFormat = { ...JOURNAL, spare: true, read: (record) => intactSteps(record) ?? [] };

/** Beside a transcript, only the newest of the journal matters: what is not written yet, and recent fingerprints. */
const SPARE_ACTS = 150;

/** The session as it stands now. `unjournalled` holds our own steps in a session with no id to store them under. */
export async function liveRecord(
  event: HookEvent,
  harness: Harness,
  env: Env,
  unjournalled: Step[] = [],
): Promise<{ record: SessionRecord; notices: string[] }> {
  const { merge } = await harness.transcripts();
  const cacheFolder = event.sessionId === undefined ? undefined : sessionFolder(env, harness.id, event.sessionId);
  const journalFormat = merge === "journal" ? JOURNAL : SPARE_JOURNAL;
  const journal = (await readJournal(event, env, cacheFolder, journalFormat)) ?? emptyLedger();
  for (const step of unjournalled) fold(journal, step);
  const { main, subagents, fault, isForeign } =
    merge === "journal"
      ? await readBeyond(event, harness, journal, env)
      : await readTranscripts(event, harness, cacheFolder);
  // A journal that saw the person's prompt has seen the whole turn, whatever became of the transcript.
  const turnStart = journal.prompt?.at;
  const isCovered = turnStart !== undefined && journal.acts.length > 0 && !isForeign;
  const notices =
    fault !== undefined && !isCovered ? [`${fault}, so what the agent ran and read could not be checked.`] : [];
  if (fault !== undefined) {
    const at = isCovered ? (journal.acts[0]?.start ?? turnStart) - 1 : Number.MAX_SAFE_INTEGER;
    main.gaps = [...main.gaps, { at, why: fault, readsSeen: true, beforeJournal: isCovered }];
  }
  pairScriptedRuns(main, journal);
  const sources = {
    main,
    subagents,
    journal: { ledger: journal, match: merge === "content" ? merge : ("id" as const) },
  };
  const record = assembleRecord(sources, readOutputFile);
  const seen = { ...record, entries: withoutImplicitReads(record, event), cwd: record.cwd || event.cwd };
  // Before a write, paths are compared with that write's own, which is as the agent spelled it.
  return { record: event.type === "before-tool" ? seen : recordUnder(findRoot(event.cwd, env), seen), notices };
}

/** A harness may read a file under a write's own id, just before it writes. The agent saw nothing of that. */
function withoutImplicitReads({ entries }: SessionRecord, event: HookEvent): SessionRecord["entries"] {
  const writes = new Set(entries.flatMap(({ type, id }) => (type === "edit" ? id : [])));
  if (event.type === "before-tool" && event.call.kind === "edit" && event.callId) writes.add(event.callId);
  return entries.filter(({ type, id }) => type !== "read" || !writes.has(id));
}

async function readBeyond(event: HookEvent, harness: Harness, journal: Ledger, env: Env): Promise<Transcribed> {
  const { beyondJournal } = await harness.transcripts();
  if (beyondJournal === undefined) return unread();
  const entries = entriesOf(journal, readOutputFile).sort((a, b) => a.start - b.start);
  const view = { entries, sawStart: journal.session.cwd !== undefined, promptAt: journal.prompt?.at };
  const beyond = await beyondJournal(event, view, env);
  const found = harness.unlinkedSubagents
    ? subagentsOf(event, view, beyond.isSubagent, env)
    : { steps: [], subagents: [] };
  for (const step of [...found.steps, ...beyond.steps]) {
    // These steps come in no order, and folding would move each up to the time of the one before.
    journal.clock = 0;
    fold(journal, step);
  }
  const [main, ...below] = (event.histories ?? []).map(ledgerOf);
  const unlinked = found.subagents.map((subagent) => ({ ledger: ledgerOf(subagent), callId: subagent.callId }));
  return { main: main ?? emptyLedger(), subagents: [...below.map((ledger) => ({ ledger })), ...unlinked] };
}

function ledgerOf({ agent, steps }: { agent: string; steps: Step[] }): Ledger {
  const ledger = emptyLedger(agent);
  for (const step of steps) fold(ledger, step);
  return ledger;
}

function unread(fault?: string): Transcribed {
  return { main: emptyLedger(), subagents: [], fault };
}

async function readJournal(
  event: HookEvent,
  env: Env,
  cacheFolder: string | undefined,
  format: TranscriptFormat,
): Promise<Ledger | undefined> {
  const path = event.sessionId === undefined ? undefined : journalPath(env, event.harness, event.sessionId);
  if (!path || !existsSync(path)) return undefined;
  const { ledger, cutOff } = await resumeLedger(
    { path, format, capacity: format === SPARE_JOURNAL ? SPARE_ACTS : undefined },
    cacheFolder,
  );
  if (cutOff && format === JOURNAL) fold(ledger, { type: "gap", why: "the journal ends in a half-written record" });
  return ledger;
}

async function readTranscripts(
  event: HookEvent,
  harness: Harness,
  cacheFolder: string | undefined,
): Promise<Transcribed> {
  if (event.transcriptPath === undefined) return unread("the session has no transcript");
  try {
    const file = await identify(event.transcriptPath, [harness]);
    if (file === undefined) {
      const fault = `the transcript ${event.transcriptPath} is empty or not one of ${harness.name}'s`;
      return { ...unread(fault), isForeign: Boolean(lastRecords(event.transcriptPath, 2)?.length) };
    }
    const history = file.related.filter(({ relation }) => relation === "history");
    const { ledger, cutOff } = await resumeLedger({ ...file, history }, cacheFolder);
    const fault = cutOff && !ledger.settled ? `the transcript ${file.path} ends in a half-written line` : undefined;
    return { main: ledger, subagents: await readSubagents(event, file, cacheFolder), fault };
  } catch (error) {
    if (error instanceof UsageError) return unread(`the transcript ${messageOf(error)}`);
    throw error;
  }
}

async function readSubagents(
  event: HookEvent,
  file: TranscriptFile,
  cacheFolder: string | undefined,
): Promise<SubagentLedger[]> {
  const files: { path: string; agent: string; callId?: string }[] = file.related.filter(
    (other) => other.relation === "subagent",
  );
  const ownPath = event.type === "stop" ? event.agentTranscriptPath : undefined;
  const ownId = event.agent?.id;
  if (ownPath && ownId && ownPath !== file.path && !files.some(({ agent }) => agent === ownId))
    files.push({ path: ownPath, agent: ownId });
  const subagents: SubagentLedger[] = [];
  for (const { path, agent, callId } of files) {
    const read = await resumeLedger({ path, format: file.format, agent }, cacheFolder).catch(() => undefined);
    const ledger = read?.ledger ?? emptyLedger(agent);
    if (read === undefined || (read.cutOff && !ledger.settled)) {
      fold(ledger, { type: "gap", why: "a subagent's own record is missing or half-written", at: event.at });
    }
    subagents.push({ ledger, callId });
  }
  return subagents;
}
