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
  calls: KnownCall[];
  processes: Process[];
  /** Commands that the latest script names, and that have not ended. */
  scripted: ScriptedCommand[];
}

export interface KnownCall {
  id: string;
  /** `blind`: it may run commands of which nothing is recorded. */
  kind: "shell" | "edit" | "tool" | "subagent" | "poll" | "blind";
  /** The process that a poll asks about. */
  process?: string;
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

const MAX_CALLS = 64;
const MAX_PROCESSES = 12;

export function initialState(): State {
  return { cwd: "", calls: [], processes: [], scripted: [] };
}

export function rememberCall(state: State, call: KnownCall): void {
  if (state.calls.push(call) > MAX_CALLS) state.calls.shift();
}

export function rememberProcess(state: State, running: Process): void {
  forgetProcess(state, running.id);
  if (state.processes.push(running) > MAX_PROCESSES) state.processes.shift();
}

export function forgetProcess(state: State, id: string): void {
  state.processes = state.processes.filter((running) => running.id !== id);
}
