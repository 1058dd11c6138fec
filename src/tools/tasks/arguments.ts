import { isAbsolute, resolvePath } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";
import { quoteWords } from "../../util/words.ts";

export interface Arguments {
  /** Positional words. */
  words: string[];
  /** What follows `--`, or the point where parsing was told to stop. */
  rest: string[];
  /** Flags are given in one string, apart by spaces. */
  has(flags: string): boolean;
  values(flags: string): string[];
}

/** `valued` lists the flags that take a value. `isDone` ends the runner's own arguments after some word. */
export function parseArguments(args: string[], valued: string, isDone?: (words: string[]) => boolean): Arguments {
  const takesValue = valued.split(" ");
  const options: { flag: string; value?: string }[] = [];
  const words: string[] = [];
  let at = 0;
  while (at < args.length) {
    const word = args[at++] ?? "";
    const equals = word.indexOf("=");
    if (word === "--") break;
    if (!word.startsWith("-")) {
      words.push(word);
      if (isDone?.(words)) break;
    } else if (takesValue.includes(word)) options.push({ flag: word, value: args[at++] });
    else if (equals > 0) options.push({ flag: word.slice(0, equals), value: word.slice(equals + 1) });
    else if (takesValue.includes(word.slice(0, 2))) options.push({ flag: word.slice(0, 2), value: word.slice(2) });
    else options.push({ flag: word });
  }
  const among = (flags: string) => options.filter(({ flag }) => isListed(flags, flag));
  return {
    words,
    rest: args.slice(at),
    has: (flags) => among(flags).length > 0,
    values: (flags) => among(flags).flatMap(({ value }) => value ?? []),
  };
}

export function afterFirstWord(): boolean {
  return true;
}

/** The folder after each change of folder in turn. An unknown folder is empty, and stays so. */
export function movedTo(cwd: string, folders: string[]): string {
  return folders.reduce((from, to) => {
    const unknown = to.includes("$") || to.includes("{{") || to.startsWith("~") || (from === "" && !isAbsolute(to));
    return unknown ? "" : resolvePath(from, to);
  }, cwd);
}

export function withoutSeparator(args: string[]): string[] {
  return args[0] === "--" ? args.slice(1) : args;
}

/** Splits `NAME=value` words from the others. */
export function splitAssignments(words: string[]): { others: string[]; assigned: Map<string, string> } {
  const pairs = words.filter((word) => word.includes("="));
  return {
    others: words.filter((word) => !word.includes("=")),
    assigned: new Map(pairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)])),
  };
}

export function commaSeparated(values: string[]): string[] {
  return values.flatMap((value) => value.split(",")).filter(Boolean);
}

export function withArguments(command: string, args: string[]): string {
  return args.length === 0 ? command : `${command.trimEnd()} ${quoteWords(args)}`;
}

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}
