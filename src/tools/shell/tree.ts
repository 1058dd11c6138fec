/** The syntax of a command line, reduced to what decides which programs run and where their output goes. */
export type Node =
  | Command
  | { kind: "list"; items: Node[] }
  | { kind: "pipeline"; stages: Node[]; mergesErrors: boolean[]; negated: boolean }
  | { kind: "chain"; first: Node; rest: { operator: "&&" | "||"; node: Node }[] }
  | { kind: "if"; condition: Node; consequent: Node; alternate: Node }
  | { kind: "for"; name: string; words: Word[]; body: Node }
  | { kind: "while"; condition: Node; until: boolean; body: Node }
  | { kind: "case"; subject: Word; branches: Node[] }
  | { kind: "subshell" | "background"; body: Node }
  | { kind: "redirected"; body: Node; redirects: Redirect[] }
  | { kind: "function"; name: string; body: Node };

export interface Command {
  kind: "command";
  assignments: Assignment[];
  words: Word[];
  redirects: Redirect[];
  text: string;
}

export interface Assignment {
  name: string;
  value: Word;
}

export interface Redirect {
  /** `<<` stands for here-strings too, and its target is the text. */
  operator: string;
  descriptor: number | undefined;
  target: Word;
}

export interface Word {
  parts: Part[];
  /** Set for the `NAME=value` arguments of `export`, `local` and the like. */
  assignment?: Assignment;
}

export type Part =
  | { kind: "text"; text: string }
  | { kind: "braces"; text: string }
  | { kind: "variable"; text: string; name: string; quoted: boolean; index?: string; fallback?: Word }
  | { kind: "substitution"; text: string; body: Node; receivesOutput: boolean }
  | { kind: "opaque"; text: string };
