import type { Invocation } from "../../model/invocation.ts";
import type { Route } from "./streams.ts";
import type { ShellOptions } from "./unwrap.ts";

export interface ShellLine {
  /** In order of execution. */
  invocations: Invocation[];
  /** False for a syntax error, or past a limit of `limits.ts`. `invocations` is then empty. */
  parsed: boolean;
  /** Each invocation's standard input, where the line spells that out. */
  inputs: (string | undefined)[];
  /** Expansions left as written. Text that holds one is not what the shell will see. */
  unresolved: string[];
  /** The rest is for `observe`. */
  flow: Flow;
  outlets: Outlet[];
  readsPipeStatus: boolean;
}

/** Where one invocation's output goes. */
export interface Outlet {
  output: Route[];
  errors: Route[];
  /** It has something of its own to print, unlike `cd`, or a `tail` that passes on what another printed. */
  prints: boolean;
  /** It may print at any later point of the line. */
  concurrent: boolean;
  echo?: Echo;
}

/** Text that the line itself prints. */
export interface Echo {
  /** Its lines that are not blank. */
  lines: Piece[][];
  /** It reaches the record once, at its place in the line, so it divides the output. */
  ordered: boolean;
}

/** Literal text, a status that is filled in, or text that we cannot know. */
export type Piece = string | StatusValue | { kind: "unknown" };

/** Where a status comes from. `saved` names a variable, `?`, or `|0` for a stage of the last pipeline. */
export type StatusValue = { kind: "number"; number: number } | { kind: "saved"; name: string };

/** The control flow of a line: what decides which invocations run, and whose status survives. */
export type Flow =
  /** `complaint`: it fails only if the output holds this text. */
  | { kind: "run"; index: number; complaint?: string }
  /** An invocation whose status follows from `body`: a builtin, or a function that stands in for a program. */
  | { kind: "derived"; index: number; body: Flow }
  | { kind: "echo"; index: number }
  /** Without a value, any status. */
  | { kind: "status"; value: StatusValue | undefined }
  | { kind: "save"; name: string; value: StatusValue | undefined }
  | { kind: "compare"; value: StatusValue; number: number; equal: boolean }
  | { kind: "options"; options: ShellOptions }
  | { kind: "leave"; scope: Jump }
  | { kind: "catch"; scope: Jump; body: Flow }
  /** A simple command: `set -e` looks at its status. */
  | { kind: "simple"; body: Flow }
  | { kind: "list"; items: Flow[] }
  | { kind: "pipeline"; stages: Flow[] }
  | { kind: "not"; body: Flow }
  | { kind: "chain"; first: Flow; rest: { operator: "&&" | "||"; flow: Flow }[] }
  | { kind: "if"; condition: Flow; consequent: Flow; alternate: Flow }
  /** Decided by whether the output holds the text. */
  | { kind: "printed"; text: string; consequent: Flow; alternate: Flow }
  | { kind: "either"; branches: Flow[] }
  /** Runs once or more. */
  | { kind: "repeat"; body: Flow }
  /** `fresh`: a new shell program, which does not know that its status is being tested. */
  | { kind: "subshell"; body: Flow; options?: ShellOptions; fresh?: boolean };

export type Jump = "exit" | "return" | "break" | "continue";

export const SUCCEED: Flow = { kind: "status", value: { kind: "number", number: 0 } };
export const LAST_STATUS: StatusValue = { kind: "saved", name: "?" };

export function sequence(...items: Flow[]): Flow {
  return items.length === 1 && items[0] ? items[0] : { kind: "list", items };
}
