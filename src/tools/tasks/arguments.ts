import { type Arguments, readArguments } from "../../util/options.ts";
import { isAbsolute, resolvePath } from "../../util/paths.ts";
import { quoteWords } from "../../util/words.ts";

/** A task runner's arguments. Its operands are called words, as a runner's are. */
export function parseArguments(
  args: string[],
  valued: string,
  isDone?: (words: string[]) => boolean,
): Pick<Arguments, "rest" | "has" | "values"> & { words: string[] } {
  const { operands, rest, has, values } = readArguments(args, "attached", valued, isDone);
  return { words: operands, rest, has, values };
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
