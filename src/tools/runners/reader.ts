import type { ProvableKind, Summary } from "../../model/check.ts";

/** What one line says. Without an outcome, the counts decide. */
export interface LineReport extends Partial<Omit<Summary, "line">> {
  /** What the line is about, such as a package. The same subject a second time means a second run. */
  subject?: string;
  /** The words to quote, where they are not this line's. */
  quote?: string;
}

/** The surroundings of a line. */
export interface LineContext {
  indented: boolean;
  /** The nearest line before or after that is not blank, trimmed and without its prefix. */
  previous(): string;
  next(): string;
  /** Whether the text occurs anywhere in the output. */
  has(text: string): boolean;
}

type Read =
  Summary["outcome"] | ((match: string[], context: LineContext) => LineReport | Summary["outcome"] | undefined);

export interface LinePattern {
  role: "start" | "progress" | "total" | "note";
  /** Text that every matching line holds. A pattern costs a millisecond to compile, so only this selects it. */
  keyword: string;
  /** Tried on the trimmed line, with and without a task runner's prefix. */
  pattern: RegExp;
  read: Read;
}

export interface Reader {
  kind: ProvableKind;
  /** When that is not the tool's name. */
  runner?: string;
  formatOnly?: boolean;
  /** One run prints many totals, one for each target or package, and they add up. */
  accumulates?: boolean;
  /** The lines that count, where the output also shows earlier states. */
  select?(marks: Mark[]): Mark[];
  rules: LinePattern[];
}

/** A line that a rule has read. */
export interface Mark extends LineReport {
  at: number;
  text: string;
  /** The prefix that a task runner gave it. */
  lane: string;
  rule: LinePattern;
}

/** A line that opens a run. */
export function start(keyword: string, pattern: RegExp): LinePattern {
  return { role: "start", keyword, pattern, read: () => ({}) };
}

/** A line on one test, file or diagnostic. It counts only where the run's totals are out of sight. */
export function progress(keyword: string, pattern: RegExp, read: Read): LinePattern {
  return { role: "progress", keyword, pattern, read };
}

/** A line of the tool's conclusion. */
export function total(keyword: string, pattern: RegExp, read: Read): LinePattern {
  return { role: "total", keyword, pattern, read };
}

/** A line that adds to a failed run's summary and decides nothing. */
export function note(keyword: string, pattern: RegExp, reading: LineReport): LinePattern {
  return { role: "note", keyword, pattern, read: () => reading };
}

/** A line that names a failing test or file, in the pattern's first group. */
export function failure(keyword: string, pattern: RegExp): LinePattern {
  return { role: "note", keyword, pattern, read: ([, name = ""]) => ({ failures: [name] }) };
}
