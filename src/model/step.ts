/** What happened in a session, in no harness's words. Journals store steps, so their shape may only grow. */
export type Step = StepBody & {
  /** Epoch milliseconds. When absent, or earlier than the step before, the order in the file decides. */
  at?: number;
  /** The subagent that acted. Absent for the agent whose file this is. */
  agent?: string;
};

export type StepBody =
  /** The session's own particulars, whenever the record shows them. */
  | { type: "session"; id?: string; cwd?: string; model?: string; agentType?: string }
  /** Typed by a person. */
  | { type: "prompt"; text: string }
  /** Said by the agent. `id` is the same in every file that a fork or resume copied the message to. */
  | { type: "message"; text: string; id?: string }
  /**
   * `feedback` (a hook's) and `notification` show that the text before them was a finished reply. `interrupt` and
   * `step` (a tool call of no interest) show that it was not.
   */
  | { type: "notice"; kind: "feedback" | "notification" | "interrupt" | "step" }
  /** `startedAt` is for records written on completion, whose `at` is the end. */
  | { type: "call"; id: string; call: Call; startedAt?: number }
  /** `id` names a call, or the `task` of an earlier result. A later result replaces a `background` one, and an `unknown` one that has a `task`. */
  | { type: "result"; id: string; result: Result }
  /** The working tree's fingerprint when the call `id` ended (a background one: when it started). */
  | { type: "tree"; id: string; root: string; tree: string }
  /** Commands may have run here that the record cannot show. `undoneSince`: the edits made from that time on were taken back. */
  | { type: "gap"; why: string; readsSeen?: boolean; undoneSince?: number; cause?: "unparsed" };

/** In the id of a call that was read from a script: joins the script's id and the call's place in it. */
export const IN_SCRIPT = "#";

/**
 * The language of a command line, where it is not sh. PowerShell's exit status may be that of `$?` or of
 * `$LASTEXITCODE`, as the caller likes. `powershell-exit-code` says that it is the latter, once any program has run.
 */
export type Dialect = "powershell" | "powershell-exit-code";

/** Paths are absolute and normalised wherever the session's folder is known. */
export type Call =
  | { kind: "shell"; command: string; cwd: string; dialect?: Dialect; background?: boolean; by?: "user" | "onus" }
  | { kind: "edit"; edits: FileEdit[] }
  | { kind: "read"; path: string }
  /** `agent` is set when the call continues a subagent that already exists. */
  | { kind: "subagent"; agentType?: string; agent?: string }
  /**
   * Any other tool that could run or observe something: MCP tools, fetches, browsers. `input` is a short excerpt.
   * `description` is the text that it gives to a pull request, and is never stored.
   */
  | { kind: "tool"; name: string; input: string; description?: string };

export interface FileEdit {
  path: string;
  action: "create" | "update" | "delete";
  /** The replaced text and its replacement: a fragment or the whole file. Never stored. */
  before?: string;
  after?: string;
  /** What `before` and `after` showed, for records that keep no text. */
  effect?: EditEffect;
}

export interface EditEffect {
  /** Only comments or white space differ. */
  cosmetic: boolean;
  /** Tests were skipped, focused or removed. */
  weakensTests: boolean;
  /** It changes nothing but the module of tests in a source file. */
  onlyTests?: boolean;
  /** The text was too long to compare. */
  unmeasured?: boolean;
  /** Characters of code from the first difference to the last. */
  size?: number;
  /** Hashes of the text before and after, by which a later edit is seen to undo this one. */
  from?: string;
  to?: string;
}

/** `denied`: it never ran. `unknown`: it ended, and the record does not say how. */
export type ResultStatus = "ok" | "failed" | "interrupted" | "timeout" | "denied" | "background" | "unknown";

export interface Result {
  status: ResultStatus;
  exitCode?: number;
  /** stdout and stderr together. Absent when the record does not hold it, which is not the same as empty. */
  output?: string;
  /** Which part of the output is missing from the record. */
  lost?: "middle" | "end" | "start";
  /** A file that holds the whole output. */
  outputFile?: string;
  /** The id under which a background command's end, or a subagent's record, will appear. */
  task?: string;
  /** Files that the harness saw the command change. */
  changedFiles?: string[];
  /** The call's edits again, when the result shows more of them than the call did. */
  edits?: FileEdit[];
}
