import { emptyLedger, fold, isSolitary, type Ledger } from "../evidence/ledger/ledger.ts";
import { assembleRecord, type SubagentLedger } from "../evidence/ledger/record.ts";
import type { TranscriptFile } from "../harnesses/transcript-file.ts";
import { readOutputFile } from "../host/files/regular-file.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Call, Step } from "../model/step.ts";
import type { RequestText } from "../tools/request-text.ts";
import { shortHash } from "../util/hash.ts";
import { idFromName, type PastSession, type StepSource, sessionOfFile } from "./past-session.ts";
import { type Reply, ReplyFinder } from "./replies.ts";
import { ReplyKeys } from "./reply-key.ts";
import { RequestFinder } from "./requests.ts";

/** A finished reply of a past session. */
export interface PastStop extends Reply {
  path: string;
  /** Its place, from 1, among the replies on its line: some formats put a whole session on one. */
  place: number;
  /** The same in every file that the reply was copied to. */
  key: string;
  agentType?: string;
  /** Set when it is no reply, but the moment before a call that describes a pull request. */
  request?: RequestText;
  session: Ledger["session"];
  /** The session as it stood then. Valid only during the call that is given this stop. */
  record(): SessionRecord;
}

export interface ReplayOptions {
  onStop(stop: PastStop): void;
  /** Given the session as it stood before each call that describes a pull request. */
  onRequest?(stop: PastStop): void;
  /** Sees every call, the subagents' first. */
  onCall?(call: Call): void;
  /** Given the session as it stands, so often that each call of its own file is seen before a ledger forgets it. */
  onCheckpoint?(now: PastStop): void;
  /** Reads no further than this line of the session's own file. */
  lastLine?: number;
  /** Reads no further than the reply with this `at`. */
  lastMoment?: number;
}

/** How the reading of one file went. */
export interface SourceEnd {
  path: string;
  lines: number;
  cutOff: boolean;
  damagedLines: number;
  lastDamagedLine?: number;
}

export interface ReplayEnd extends SourceEnd {
  /** The session as it stands at the end. */
  now: PastStop;
  /** The main agent had finished its last reply. */
  settled: boolean;
  subagents: SourceEnd[];
  unreadSubagents: { path: string; error: unknown }[];
}

type Pending = Omit<PastStop, "record">;

interface ReplayPass extends Omit<ReplayOptions, "onStop" | "onRequest" | "onCheckpoint"> {
  findsRequests: boolean;
  onReply(reply: Pending): void;
  beforeStep?(step: Step, line: number): void;
}

const CALLS_PER_CHECKPOINT = 200;
const HALF_WRITTEN: Step = { type: "gap", why: "a record of the session ends in a half-written line" };

/** A record without times has only an order, which its clock counts from zero. */
export function isRealTime(at: number): boolean {
  return at > 1e9 && at < 2.5e14;
}

/** Replays a session stop by stop, with its subagents. A subagent's own file is replayed on top of its parent's. */
export async function replaySession(given: PastSession | TranscriptFile, options: ReplayOptions): Promise<ReplayEnd> {
  const session = "format" in given ? await sessionOfFile(given) : given;
  const { parent } = session;
  const main = emptyLedger();
  const own = parent ? emptyLedger(parent.agent) : main;
  const subagents: SubagentLedger[] = parent ? [{ ledger: own }] : [];
  if (parent) await foldEarlier(main, parent.source, { isParent: true, until: options.lastMoment });
  for (const source of session.history) await foldEarlier(own, source, { isParent: false });
  const solitary = new Map<string, SubagentLedger>();
  const others = [...subagents];
  // A subagent does not answer for its siblings' calls, and to join them all at each of its stops would be quadratic.
  const bearingOn = (agent: string) => {
    const its = solitary.get(agent);
    return its && !others.some(({ ledger }) => ledger.agent === agent) ? [...others, its] : subagents;
  };
  const stopOf = (pending: Pending): PastStop => {
    // Times are comparable across files only where the record has real ones.
    const until = subagents.length === 0 || isRealTime(pending.at) ? pending.at : undefined;
    const { id = pending.session.id ?? idFromName(parent?.source ?? session.own), cwd = pending.session.cwd } =
      main.session;
    return {
      ...pending,
      session: { ...pending.session, id, cwd },
      record: () => assembleRecord({ main, subagents: bearingOn(pending.agent) }, readOutputFile, until),
    };
  };
  const findsRequests = options.onRequest !== undefined;
  const deliver = (pending: Pending) => (pending.request ? options.onRequest : options.onStop)?.(stopOf(pending));
  const waiting: Pending[] = [];
  const read: Pick<ReplayEnd, "subagents" | "unreadSubagents"> = { subagents: [], unreadSubagents: [] };
  for (const { source, agent, agentType, callId } of session.subagents) {
    const ledger = emptyLedger(agent);
    const onReply = (reply: Pending) => waiting.push({ ...reply, agentType: agentType ?? reply.agentType });
    try {
      read.subagents.push(await readReplies(source, ledger, { onReply, findsRequests, onCall: options.onCall }));
      subagents.push({ ledger, callId });
      if (isSolitary(ledger) && !solitary.has(agent)) solitary.set(agent, { ledger, callId });
      else others.push({ ledger, callId });
    } catch (error) {
      read.unreadSubagents.push({ path: source.path, error });
      fold(main, { type: "gap", why: "a subagent's own record could not be read" });
    }
  }
  waiting.sort((a, b) => b.at - a.at);
  // A subagent's stop is judged when its parent's file has been read up to that moment.
  const releaseUntil = (at: number) => {
    for (let next = waiting.at(-1); next && next.at < at; next = waiting.at(-1)) {
      waiting.pop();
      deliver(next);
    }
  };
  const stopAt = (line: number) =>
    stopOf({
      agent: own.agent,
      agentType: parent?.agentType,
      text: "",
      key: "",
      at: own.clock,
      path: session.own.path,
      line,
      place: 1,
      session: own.session,
    });
  let calls = 0;
  const end = await readReplies(session.own, own, {
    ...options,
    findsRequests,
    beforeStep(step, line) {
      releaseUntil(step.at ?? 0);
      if (step.type === "call" && ++calls % CALLS_PER_CHECKPOINT === 0) options.onCheckpoint?.(stopAt(line));
    },
    onReply: (reply) => deliver({ ...reply, agentType: parent?.agentType ?? reply.agentType }),
  });
  const isWhole = options.lastLine === undefined && options.lastMoment === undefined;
  if (isWhole) releaseUntil(Number.POSITIVE_INFINITY);
  const last = stopAt(end.lines);
  // Subagents may have gone on after the main agent's last line.
  const now =
    isWhole && !parent ? { ...last, record: () => assembleRecord({ main, subagents }, readOutputFile) } : last;
  return { ...end, ...read, now, settled: own.settled };
}

async function readReplies(source: StepSource, ledger: Ledger, reading: ReplayPass): Promise<SourceEnd> {
  const { lastLine = Number.POSITIVE_INFINITY, lastMoment = Number.POSITIVE_INFINITY } = reading;
  const { path } = source;
  const finder = new ReplyFinder();
  const keys = new ReplyKeys();
  const agentTypes = new Map<string, string>();
  let previous = { line: 0, place: 0 };
  const emit = (reply: Reply) => {
    const { session } = ledger;
    const line = source.line ?? reply.line;
    previous = { line, place: previous.line === line ? previous.place + 1 : 1 };
    const key = keys.keyOf(reply.agent, reply.text, session.id ?? idFromName(source));
    reading.onReply({ ...reply, ...previous, key, path, session, agentType: agentTypes.get(reply.agent) });
  };
  const requests = reading.findsRequests ? new RequestFinder() : undefined;
  let previousRequest = { line: 0, place: 0 };
  const emitRequests = (step: Step, agent: string, line: number) => {
    for (const [index, request] of (requests?.take(step) ?? []).entries()) {
      if (step.type !== "call") return;
      const { session, clock } = ledger;
      const at = Math.max(step.startedAt ?? step.at ?? 0, clock);
      // Without a time, a call cannot be known for a fork's copy.
      const scope = isRealTime(at) ? Math.floor(at) : [session.id ?? idFromName(source), at];
      const key = shortHash(JSON.stringify([scope, step.id, index]));
      previousRequest = { line, place: previousRequest.line === line ? previousRequest.place + 1 : 1 };
      reading.onReply({ ...previousRequest, agent, text: request.text ?? "", at, key, path, session, request });
    }
  };
  const damage: Pick<SourceEnd, "damagedLines" | "lastDamagedLine"> = { damagedLines: 0 };
  const end = await source.scan({
    onDamage(line) {
      if (line <= lastLine) Object.assign(damage, { damagedLines: damage.damagedLines + 1, lastDamagedLine: line });
    },
    onStep(step, line) {
      if ((source.line ?? line) > lastLine || ledger.clock >= lastMoment) return true;
      const agent = step.agent ?? ledger.agent;
      finder.endedBy(step, agent).forEach(emit);
      reading.beforeStep?.(step, line);
      emitRequests(step, agent, source.line ?? line);
      if (step.type === "call") reading.onCall?.(step.call);
      fold(ledger, step, source.line ?? line);
      keys.note(step, agent);
      if (step.type === "session" && step.agentType) agentTypes.set(agent, step.agentType);
      if (step.type === "call" && step.call.kind === "subagent" && step.call.agentType)
        agentTypes.set(step.id, step.call.agentType);
      if (step.type === "message") finder.note({ agent, text: step.text, id: step.id, at: ledger.clock, line });
      return false;
    },
  });
  if (end.cutOff && !ledger.settled) fold(ledger, HALF_WRITTEN);
  finder.remaining().forEach(emit);
  return { path, lines: end.lines, cutOff: end.cutOff, ...damage };
}

/** A fork has particulars of its own, whereas a subagent goes by its parent's. */
async function foldEarlier(
  ledger: Ledger,
  source: StepSource,
  { isParent, until = 0 }: { isParent: boolean; until?: number },
): Promise<void> {
  try {
    const { cutOff } = await source.scan({
      onStep(step) {
        if (isRealTime(until) && (step.at ?? 0) > until) return true;
        if (isParent || step.type !== "session") fold(ledger, step);
        return false;
      },
    });
    if (cutOff) fold(ledger, HALF_WRITTEN);
  } catch {
    fold(ledger, { type: "gap", why: "the history that this session continues is missing" });
  }
}
