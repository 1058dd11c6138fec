import type { Summary } from "./check.ts";
import type { Invocation, Observation } from "./invocation.ts";
import type { EditEffect, FileEdit, ResultStatus } from "./step.ts";

/** How many calls that only look a ledger keeps. Older ones go without leaving a gap. */
export const MAX_LOOKS = 100;

/** Everything known of a session up to one moment, from all its sources, oldest first. */
export interface SessionRecord {
  entries: Entry[];
  /** Where the session began. */
  cwd: string;
  /** The person's latest prompt. */
  prompt?: { at: number; skipsProof: boolean };
  /** Times at which something may have run unseen: evicted entries, a lost subagent, a transcript without results. */
  gaps: Gap[];
}

export interface Gap {
  at: number;
  why: string;
  /** Set where no step of the record is lost, but something happened beyond it. */
  cause?: "lost-subagent" | "failed-subagent" | "person" | "rewind" | "unparsed" | "unknown-syntax";
  /** Our hooks still see every successful read. */
  readsSeen?: boolean;
  /** It stands for whatever came before our hooks' first step, in a session whose transcript cannot be read. */
  beforeJournal?: boolean;
}

export type Entry = RunEntry | EditEntry | ReadEntry | SubagentEntry | ToolEntry;

interface EntryBase {
  id: string;
  /** Empty for the main agent. */
  agent: string;
  start: number;
  end?: number;
  line?: number;
  /** `pending`: the record ends before its result. `unanswered`: the record goes on without one. */
  state: ResultStatus | "pending" | "unanswered";
  task?: string;
}

export interface RunEntry extends EntryBase {
  type: "run";
  /** Clipped, with secrets masked. */
  command: string;
  cwd: string;
  by?: "user" | "onus";
  background?: boolean;
  exitCode?: number;
  /** In order of execution, without those that neither execute, read nor write. */
  parts: RunPart[];
  /** The line is past a limit, or in syntax that we do not read, so `parts` may lack anything. */
  opaque?: "unparsed" | "unknown-syntax";
  outputFile?: string;
  changedFiles?: string[];
  /** It asks git about commits or branches, so the agent may be reporting what someone else did. */
  showsGitState?: boolean;
  switchesBranch?: boolean;
  /** Commit hashes in its output, unless there are too many to keep. */
  hashes?: string[] | "many";
  /** The fingerprint, and when our hook took it. */
  tree?: { root: string; id: string; at?: number };
}

export interface RunPart extends Omit<Observation, "output">, OutputFacts {
  invocation: Invocation;
  /** The last suspect of a failed line: it either failed or never ran. */
  lastSuspect?: boolean;
  /** Some of the output was cut from the record, so counts in it may be short. */
  clipped?: boolean;
  /** For each of the invocation's writes, what its text showed. */
  effects?: (EditEffect | null)[];
}

export interface OutputFacts {
  summaries: Summary[];
  /** Commands that a task runner echoed before running them. */
  echoed: string[];
  /** The last few lines, with secrets masked. Empty when it printed nothing of its own. */
  tail: string;
  /** How the output reads where no tool is known. */
  tone?: "success" | "failure";
  /** Kinds that the output speaks of as done, in words that no reader knows. */
  topics?: string[];
  /** Its last lines are a compiler's errors or a crash, or a refusal to go on. */
  ending?: "crash" | "refusal";
  /** The record lacks the output, or its end. */
  unrecorded?: boolean;
}

export interface EditEntry extends EntryBase {
  type: "edit";
  edits: Omit<FileEdit, "before" | "after">[];
}

export interface ReadEntry extends EntryBase {
  type: "read";
  path: string;
  /** A hash of what it showed, for logs and reports. */
  content?: string;
  /** For logs only. */
  facts?: OutputFacts;
}

export interface SubagentEntry extends EntryBase {
  type: "subagent";
  agentType?: string;
}

export interface ToolEntry extends EntryBase {
  type: "tool";
  name: string;
  input: string;
  facts?: OutputFacts;
}

export function isLostSubagent({ cause }: Gap): boolean {
  return cause === "lost-subagent" || cause === "failed-subagent";
}

/** Of files that may hold a program's output. */
export const LOG_EXTENSIONS = [".log", ".out", ".output", ".txt"];
