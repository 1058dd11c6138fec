import type { SessionMemory } from "../host/state/session-memory.ts";
import type { Decision } from "../model/decision.ts";
import type { Env } from "../model/env.ts";
import type { HookEvent, StopEvent } from "../model/event.ts";
import type { Entry } from "../model/ledger.ts";
import type { Step } from "../model/step.ts";
import type { JsonObject } from "../util/json.ts";
import type { Installer } from "./installer.ts";
import type { Investigator } from "./investigator.ts";

/** One agent program. Its parts load on demand, so that a hook pays only for the harness that called it. */
export interface Harness {
  id: string;
  name: string;
  /** Harnesses run each other's hook files, so only the payload tells who is calling. */
  recognises(payload: JsonObject, call: HookCall): boolean;
  /** The events whose reply can carry advice to the agent. Absent: every event but a stop. */
  adviceOn?: HookEvent["type"][];
  /** It has no way to show the user a line, so notices are logged for `onus status`. */
  hidesNotices?: boolean;
  /** A subagent's events carry its own conversation id, and nothing about its parent. */
  unlinkedSubagents?: boolean;
  hooks(): Promise<HookAdapter>;
  transcripts(): Promise<Transcripts>;
  installer(): Promise<Installer>;
  /** Absent where the program cannot be held to reading. */
  investigator?(): Promise<Investigator>;
  /** The program that called this hook. Asked at once, since it may have exited when a worker needs it. */
  runningProgram?(env: Env): Promise<string | undefined>;
}

export interface HookCall {
  /** The argument after `onus hook`. */
  eventName?: string;
  env: Env;
  now: number;
}

export interface HookAdapter {
  /** `undefined` for an event that is none of our business. */
  toEvent(payload: JsonObject, call: HookCall): HookEvent | undefined;
  /** Adds what other events of the session left in `memory`, or leaves something there. Runs once per event. */
  complete?(event: HookEvent, context: AdapterContext): Promise<HookEvent>;
  /** Finds the reply of a stop whose payload lacks it. It may wait, but only for a bounded time. */
  finalMessage?(event: StopEvent, context: AdapterContext): Promise<string | undefined>;
  /** A line of output that the harness shows at once, while the hook goes on. */
  progress?(text: string): JsonObject;
  /** The harness's JSON reply, or `undefined` to print nothing. */
  reply(decision: Decision, payload: JsonObject, call: HookCall): JsonObject | undefined;
  /** Lets the launcher pass over calls that cannot matter. Only for a harness whose transcript shows each call's result. */
  shapes?: PayloadShapes;
}

/** How payloads read as raw text. */
export interface PayloadShapes
  extends Record<"beforeCommand" | "afterCommand" | "beforeEdit" | "afterEdit" | "afterRead", CallShape> {
  /** The keys of the session's id and of its current folder. */
  session: string;
  folder: string;
}

export interface CallShape {
  /** Such a payload holds this text, and then one of those. */
  event: string;
  tools: string[];
  /** The key, later still, of its command or its path. */
  key: string;
}

export interface AdapterContext {
  payload: JsonObject;
  env: Env;
  /** Emptied when the person sends a prompt. */
  memory: SessionMemory;
}

export interface Transcripts {
  formats: TranscriptFormat[];
  /**
   * How the journal joins a live transcript. `id`: calls have the same id in both. `content`: they are matched by what
   * they did. `journal`: the transcript has no results, so only the journal is read.
   */
  merge: "id" | "content" | "journal";
  /** Folders under which this harness keeps its sessions, or the file in which it does. */
  folders(env: Env): string[];
  /** For a file that holds sessions in a form that is not read: what it is, and what to do instead. */
  refusal?(path: string): string | undefined;
  /** With `merge: "journal"`: what the session's own journal cannot show. Asked afresh each time, and never stored. */
  beyondJournal?(event: HookEvent, journal: JournalView, env: Env): Promise<BeyondJournal>;
}

export interface JournalView {
  /** Oldest first. */
  entries: Entry[];
  sawStart: boolean;
  promptAt?: number;
}

export interface BeyondJournal {
  /** Late results and gaps, each with its own time. */
  steps: Step[];
  /** Whether the harness's own files name this conversation as a subagent of the session. */
  isSubagent(id: string): boolean;
}

export interface TranscriptFormat<State = unknown> {
  id: string;
  /** Given the first few records of a file. */
  recognises(records: JsonObject[]): boolean;
  /** Each record repeats what reading it depends on, so reading may begin at any line. */
  selfContained?: boolean;
  /** Another source holds all that this one does, so a damaged line leaves no gap. */
  spare?: boolean;
  /** A cheap test on a line's bytes; false only where `read` would yield nothing and leave the state alone. */
  wants?(line: Buffer): boolean;
  /** Plain JSON, small and bounded: it is stored with the cursor, so that reading can resume at any line. */
  initialState(): State;
  read(record: JsonObject, state: State): Step[];
  /** Asked after each record. Loads code that the next ones need, and that most files never do. */
  prepare?(state: State): Promise<void> | undefined;
  /** False while the state holds text that must not reach the disk. Absent: always true. */
  canStore?(state: State): boolean;
  /** Other files of the same session. */
  related?(path: string, firstRecords: JsonObject[]): RelatedFile[];
}

export type RelatedFile =
  /** `callId` is the parent's call that started it, where the result does not name the agent. */
  | { relation: "subagent"; path: string; agent: string; agentType?: string; callId?: string }
  /** History that a fork continues, up to a byte offset. */
  | { relation: "history"; path: string; endByte?: number }
  /** This file is a subagent's, and that is the main agent's. */
  | { relation: "parent"; path: string; agent: string };
