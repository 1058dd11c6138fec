import type { Flow, StatusValue } from "./flow.ts";

/** The syntax of a command line, reduced to what decides which programs run and where their output goes. */
export type Node =
  | SimpleCommand
  | { kind: "list"; items: Node[] }
  | { kind: "pipeline"; stages: Node[]; mergesErrors: boolean[]; negated: boolean }
  | { kind: "chain"; first: Node; rest: { operator: "&&" | "||"; node: Node }[] }
  | { kind: "if"; condition: Node; consequent: Node; alternate: Node }
  | { kind: "for"; name: string; words: ShellWord[]; body: Node }
  | { kind: "while"; condition: Node; until: boolean; body: Node }
  | { kind: "case"; subject: ShellWord; branches: Node[] }
  | { kind: "subshell" | "background"; body: Node }
  | { kind: "redirected"; body: Node; redirects: Redirect[] }
  | { kind: "function"; name: string; body: Node }
  /** Runs nothing, and does to statuses what sh has no syntax for. */
  | { kind: "flow"; flow: Flow };

export interface SimpleCommand {
  kind: "command";
  assignments: Assignment[];
  words: ShellWord[];
  redirects: Redirect[];
  text: string;
  /** It fails only if the output holds this text. */
  complaint?: string;
}

export interface Assignment {
  name: string;
  value: ShellWord;
}

export interface Redirect {
  /** `<<` stands for here-strings too, and its target is the text. */
  operator: string;
  descriptor: number | undefined;
  target: ShellWord;
}

export interface ShellWord {
  parts: WordPart[];
  /** Set for the `NAME=value` arguments of `export`, `local` and the like. */
  assignment?: Assignment;
}

export type WordPart =
  | { kind: "text"; text: string }
  | { kind: "braces"; text: string }
  | { kind: "variable"; text: string; name: string; quoted: boolean; index?: string; fallback?: ShellWord }
  | { kind: "substitution"; text: string; body: Node; receivesOutput: boolean }
  | { kind: "status"; text: string; value: StatusValue }
  | { kind: "opaque"; text: string };
