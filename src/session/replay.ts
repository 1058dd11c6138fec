import { existsSync } from "node:fs";
import { emptyLedger, fold, type Ledger } from "../evidence/ledger.ts";
import { assembleRecord, type SubagentLedger } from "../evidence/record.ts";
import { type Reply, ReplyFinder } from "../evidence/replies.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Step } from "../model/step.ts";
import { foldHistory } from "./resume.ts";
import { identify, readOutputFile, scanSteps, type TranscriptFile } from "./transcript-file.ts";

/** A finished reply of a past session. */
export interface PastStop extends Reply {
  path: string;
  agentType?: string;
  session: Ledger["session"];
  /** The session as it stood then. Valid only during the call that is given this stop. */
  record(): SessionRecord;
}

export interface ReplayOptions {
  onStop(stop: PastStop): void;
  /** Sees every step, with the file and the agent that it belongs to. */
  onStep?(step: Step, origin: { path: string; agent: string; line: number }): void;
  /** Reads no further than this line of the file given. */
  lastLine?: number;
}

export interface ReplayEnd {
  /** The session as it stands at the end. */
  now: PastStop;
  /** The main agent had finished its last reply. */
  settled: boolean;
  lines: number;
  cutOff: boolean;
  damagedLines: number;
  /** Subagent files that were read with it. */
  subagentPaths: string[];
}

type Pending = Omit<PastStop, "record">;

/** Replays a session stop by stop, with its subagents. A subagent's own file is replayed on top of its parent's. */
export async function replaySession(file: TranscriptFile, options: ReplayOptions): Promise<ReplayEnd> {
  const parent = file.related.find((other) => other.relation === "parent");
  const main = emptyLedger();
  const subagents: SubagentLedger[] = [];
  const own = parent ? emptyLedger(parent.agent) : main;
  if (parent) {
    await foldHistory(main, parent, file.format);
    subagents.push({ ledger: own });
  }
  for (const other of file.related) if (other.relation === "history") await foldHistory(own, other, file.format);
  const ownType = parent && (await typeInParent(file, parent.path));
  const stopOf = (pending: Pending, until?: number): PastStop => ({
    ...pending,
    record: () => assembleRecord({ main, subagents }, readOutputFile, until),
  });
  const waiting: Pending[] = [];
  const subagentPaths: string[] = [];
  for (const other of file.related) {
    if (other.relation !== "subagent") continue;
    const ledger = emptyLedger(other.agent);
    const onReply = (reply: Pending) => waiting.push({ ...reply, agentType: other.agentType ?? reply.agentType });
    const end = await readReplies({ ...file, path: other.path }, ledger, { onStep: options.onStep }, onReply).catch(
      () => undefined,
    );
    if (end === undefined) continue;
    subagents.push({ ledger, callId: other.callId });
    subagentPaths.push(other.path);
  }
  waiting.sort((a, b) => b.at - a.at);
  // A subagent's stop is judged when its parent's file has been read up to that moment.
  const releaseUntil = (at: number) => {
    for (let next = waiting.at(-1); next && next.at < at; next = waiting.at(-1)) {
      waiting.pop();
      options.onStop(
        stopOf({ ...next, session: { ...next.session, ...main.session, model: next.session.model } }, next.at),
      );
    }
  };
  const onStep: ReplayOptions["onStep"] = (step, origin) => {
    releaseUntil(step.at ?? 0);
    options.onStep?.(step, origin);
  };
  // Times are comparable across files only where the record has real ones.
  const until = (at: number) => (subagents.length > 0 && at > 1e9 ? at : undefined);
  const end = await readReplies(file, own, { ...options, onStep }, (reply) =>
    options.onStop(stopOf({ ...reply, agentType: ownType ?? reply.agentType }, until(reply.at))),
  );
  if (options.lastLine === undefined) releaseUntil(Number.POSITIVE_INFINITY);
  const last = {
    agent: own.agent,
    agentType: ownType,
    text: "",
    at: own.clock,
    line: end.lines,
    path: file.path,
    session: own.session,
  };
  const now = stopOf(last, parent || options.lastLine !== undefined ? until(own.clock) : undefined);
  return { ...end, now, settled: own.settled, subagentPaths };
}

async function readReplies(
  { path, format }: TranscriptFile,
  ledger: Ledger,
  { onStep, lastLine = Number.POSITIVE_INFINITY }: Omit<ReplayOptions, "onStop">,
  onReply: (reply: Pending) => void,
): Promise<Pick<ReplayEnd, "lines" | "cutOff" | "damagedLines">> {
  const finder = new ReplyFinder();
  const agentTypes = new Map<string, string>();
  const emit = (reply: Reply) =>
    onReply({ ...reply, path, session: ledger.session, agentType: agentTypes.get(reply.agent) });
  let damagedLines = 0;
  const end = await scanSteps(path, format, {
    onDamage: () => damagedLines++,
    onStep(step, line) {
      if (line > lastLine) return true;
      const agent = step.agent ?? ledger.agent;
      finder.endedBy(step, agent).forEach(emit);
      onStep?.(step, { path, agent, line });
      fold(ledger, step, line);
      if (step.type === "session" && step.agentType) agentTypes.set(agent, step.agentType);
      if (step.type === "call" && step.call.kind === "subagent" && step.call.agentType)
        agentTypes.set(step.id, step.call.agentType);
      if (step.type === "message") finder.note({ agent, text: step.text, id: step.id, at: ledger.clock, line });
      return false;
    },
  });
  finder.remaining().forEach(emit);
  return { lines: end.lines, cutOff: end.cutOff, damagedLines };
}

async function typeInParent(file: TranscriptFile, parentPath: string): Promise<string | undefined> {
  const parent = existsSync(parentPath) ? await identify(parentPath, [file.harness]) : undefined;
  const listed = parent?.related.find((other) => other.relation === "subagent" && other.path === file.path);
  return listed?.relation === "subagent" ? listed.agentType : undefined;
}
