import type { Node, ShellWord, WordPart } from "../tree.ts";
import { type Scanner, unreadable } from "./scanner.ts";
import { LAST_EXIT_CODE } from "./status.ts";

/** Reads the statements between brackets, up to and with the closing one. */
export type GroupReader = () => Node;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
/** The walk knows these by the names that sh has for them. */
const SH_NAMES: Record<string, string> = {
  pwd: "PWD",
  home: "HOME",
  "env:userprofile": "HOME",
  "env:temp": "TMPDIR",
  "env:tmp": "TMPDIR",
  "env:path": "PATH",
};
const VARIABLE = /\$(?:\{([\w:()]+)\}|((?:[a-z]+:)?\w+|\?))/iy;

/** One argument or value, or `undefined` where none starts. */
export function readWord(scanner: Scanner, group: GroupReader): ShellWord | undefined {
  // An argument that starts with a quote or a bracket ends with it.
  const whole = hereString(scanner, group) ?? quoted(scanner, group) ?? bracketed(scanner, group, /[$@]?\(/y);
  if (whole) return { parts: scanner.peek(/[.[]/y) ? unreadable() : whole };
  if (scanner.peek(/@[\w{]|--%/y)) unreadable();
  const parts: WordPart[] = [];
  for (;;) {
    const plain = scanner.take(/[^\s;|&(){},'"`$]+/y)?.[0] ?? scanner.take(/`([^\n])/y)?.[1];
    const next = plain ? [text(plain)] : (quoted(scanner, group) ?? expansion(scanner, group));
    if (!next) return parts.length > 0 ? { parts } : undefined;
    const isMember = parts.length === 0 && next[0]?.kind === "variable" && scanner.take(/[.[][\w.[\]-]*/y);
    parts.push(...(isMember ? [{ kind: "opaque" as const, text: `${next[0]?.text}${isMember[0]}` }] : next));
    if (scanner.peek(/\(/y)) unreadable();
  }
}

export function text(value: string): WordPart {
  return { kind: "text", text: value };
}

export function literal(value: string): ShellWord {
  return { parts: [text(value)] };
}

/** With variables as they were written. */
export function textOf(word: ShellWord | undefined): string {
  return word?.parts.map((part) => part.text).join("") ?? "";
}

export function asPath({ parts }: ShellWord): ShellWord {
  return { parts: parts.map((part) => (part.kind === "text" ? text(part.text.replaceAll("\\", "/")) : part)) };
}

export function variableName(written: string): string {
  const name = written.toLowerCase();
  return Object.hasOwn(SH_NAMES, name) ? (SH_NAMES[name] ?? name) : name;
}

function expansion(scanner: Scanner, group: GroupReader): WordPart[] | undefined {
  const found = scanner.take(VARIABLE) ?? scanner.take(/\$\(\$(\w+|\?)\)/y);
  if (!found) return bracketed(scanner, group, /\$\(/y) ?? (scanner.take(/\$/y) && [text("$")]);
  const name = variableName(found[1] ?? found[2] ?? "");
  if (name === "lastexitcode") return [{ kind: "status", text: found[0], value: LAST_EXIT_CODE }];
  const written = name === "HOME" || name === "TMPDIR" ? `$${name}` : found[0];
  return [{ kind: "variable", text: written, name, quoted: true }];
}

function bracketed(scanner: Scanner, group: GroupReader, opening: RegExp): WordPart[] | undefined {
  const start = scanner.at;
  if (!scanner.take(opening)) return undefined;
  const body = scanner.nested(group);
  return [
    {
      kind: "substitution",
      text: `$${scanner.source.slice(start, scanner.at).replace(/^[$@]/, "")}`,
      body,
      receivesOutput: false,
    },
  ];
}

function quoted(scanner: Scanner, group: GroupReader): WordPart[] | undefined {
  if (scanner.take(/"/y)) return expandable(scanner, group, /"(?!")/y, /"(")|([^"`$]+)/y);
  if (!scanner.take(/'/y)) return undefined;
  let value = scanner.until("'");
  while (scanner.take(/'/y)) value += `'${scanner.until("'")}`;
  return [text(value)];
}

function hereString(scanner: Scanner, group: GroupReader): WordPart[] | undefined {
  if (scanner.take(/@" *\n/y)) return expandable(scanner, group, /\n"@/y, /(\n)|([^\n`$]+)/y);
  return scanner.take(/@' *(?=\n)/y) && [text(scanner.until("\n'@").slice(1))];
}

function expandable(scanner: Scanner, group: GroupReader, end: RegExp, plain: RegExp): WordPart[] {
  const parts = [text("")];
  while (!scanner.take(end)) {
    const escaped = scanner.take(/`(.)/sy)?.[1];
    const expanded = escaped ? [text(ESCAPES[escaped] ?? escaped)] : expansion(scanner, group);
    parts.push(...(expanded ?? [text(scanner.expect(plain).slice(1).join(""))]));
  }
  return parts;
}
