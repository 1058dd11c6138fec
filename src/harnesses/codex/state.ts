import type { StepBody } from "../../model/step.ts";
import type { ScriptEnd } from "./script-types.ts";

/** What the reader of a rollout remembers between lines. */
export interface State {
  cwd: string;
  model?: string;
  hasHeader?: boolean;
  /** Every command gets a record of its own, even one that a script ran. */
  recordsCommands?: boolean;
  /** A subagent's file opens with a copy of its parent's. Its own part starts at this ordinal, or with a newer turn. */
  copiedUntil?: { ordinal?: number; threadId: string };
  turnId?: string;
  /** Messages are written twice, as an event and as the model's item. This is the kind that awaits its twin. */
  unpaired?: "event" | "item";
  /** The turn has had a message since its last call. */
  hasReply?: boolean;
  /** Hash of a prompt that was taken from the model's input. */
  promptHash?: string;
  hasPromptEvents?: boolean;
  /** A call or process was dropped before its end was seen. */
  hasForgotten?: boolean;
  calls: KnownCall[];
  processes: Process[];
  /** Commands that the latest script names, and that have not ended. */
  scripted: ScriptedCommand[];
  /** Scripts under way, in a rollout that does not record their commands. */
  cells: Cell[];
  /** Ids of scripts that were given up while they ran. */
  lostCells: string[];
  subagents: [path: string, threadId: string][];
}

export interface KnownCall {
  id: string;
  /** `blind`: it may run commands of which nothing is recorded. */
  kind: "shell" | "edit" | "tool" | "subagent" | "poll" | "blind" | "report";
  /** The process that a poll asks about. */
  process?: string;
  isAnswered?: boolean;
}

/** A command that outlived its call. */
export interface Process {
  id: string;
  callId: string;
  output: string;
  isClipped?: boolean;
}

export interface ScriptedCommand {
  command: string;
  cwd: string;
  at?: number;
}

export interface Cell extends Omit<ScriptEnd, "error"> {
  id: string;
  /** The call that will bring its next output. */
  callId: string;
  /** What a `wait` calls it, once it has outlasted its own call. */
  name?: string;
  source: string;
  cwd: string;
  at?: number;
  /** How long it has been waited for. */
  seconds: number;
  /** Its calls that Codex recorded itself, each with a key from `keyOf`. */
  recorded: { key: string; at?: number }[];
  /** Something else was done while it ran. */
  wasOvertaken?: boolean;
}

const MAX_CALLS = 64;
const MAX_PROCESSES = 12;

export function initialState(): State {
  return { cwd: "", calls: [], processes: [], scripted: [], cells: [], lostCells: [], subagents: [] };
}

export function rememberCall(state: State, call: KnownCall): void {
  if (state.calls.push(call) > MAX_CALLS && !state.calls.shift()?.isAnswered) state.hasForgotten = true;
}

export function rememberProcess(state: State, running: Process): void {
  forgetProcess(state, running.id);
  if (state.processes.push(running) > MAX_PROCESSES) state.hasForgotten = state.processes.shift() !== undefined;
}

export function forgottenSteps(state: State): StepBody[] {
  if (!state.hasForgotten) return [];
  state.hasForgotten = undefined;
  return [{ type: "gap", why: "more commands were under way than can be followed" }];
}

export function forgetProcess(state: State, id: string): void {
  state.processes = state.processes.filter((running) => running.id !== id);
}
