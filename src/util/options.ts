import { isListed } from "./tables.ts";

export interface Option {
  name: string;
  value: string | undefined;
  operandsBefore: number;
}

export interface Arguments {
  options: Option[];
  /** Words that are neither an option nor an option's value, up to `rest`. */
  operands: string[];
  /** What follows `--`, or the operand at which reading was told to stop. */
  rest: string[];
  /** Lists of names are single strings, separated by spaces. */
  has(names: string): boolean;
  values(names: string): string[];
}

/**
 * What a program makes of a word with one dash. `bundled`: `-xvf` is three options, as for getopt. `whole`: `-race` is
 * one. `attached`: one too, but `-Cdir` is `-C dir`, and a lone `-` is no operand.
 */
export type Dialect = "bundled" | "whole" | "attached";

const MAX_BUNDLE = 16;

/** `valued` lists the options that take a value. `isDone` ends the program's own arguments after some operand. */
export function readArguments(
  args: readonly string[],
  dialect: Dialect,
  valued = "",
  isDone?: (operands: string[]) => boolean,
): Arguments {
  const options: Option[] = [];
  const operands: string[] = [];
  const add = (name: string, value?: string) => options.push({ name, value, operandsBefore: operands.length });
  let at = 0;
  while (at < args.length) {
    const word = args[at++] ?? "";
    const equals = word.indexOf("=");
    if (word === "--") break;
    if (!word.startsWith("-") || (word === "-" && dialect !== "attached")) {
      operands.push(word);
      if (isDone?.(operands)) break;
    } else if (isListed(valued, word)) add(word, args[at++]);
    else if (dialect === "bundled" && !word.startsWith("--")) {
      for (let letter = 1; letter < Math.min(word.length, MAX_BUNDLE); letter++) {
        const name = `-${word[letter]}`;
        const takesValue = isListed(valued, name);
        add(name, takesValue ? word.slice(letter + 1) || args[at++] : undefined);
        if (takesValue) break;
      }
    } else if (equals > 0) add(word.slice(0, equals), word.slice(equals + 1));
    else if (dialect === "attached" && isListed(valued, word.slice(0, 2))) add(word.slice(0, 2), word.slice(2));
    else add(word);
  }
  return {
    options,
    operands,
    rest: args.slice(at),
    has: (names) => options.some(({ name }) => isListed(names, name)),
    values: (names) => options.flatMap(({ name, value }) => (isListed(names, name) ? (value ?? []) : [])),
  };
}

export type Options = Pick<Arguments, "operands" | "has" | "values">;

/**
 * As getopt reads: what follows `--` is operands too, and an option without a value has an empty one.
 * With `stopAfter`, options end at the operand that follows that many, as they do for a launcher.
 */
export function readOptions(args: readonly string[], valued = "", stopAfter = Number.POSITIVE_INFINITY): Options {
  const { options, operands, rest, has } = readArguments(args, "bundled", valued, ({ length }) => length > stopAfter);
  return {
    operands: operands.concat(rest),
    has,
    values: (names) => options.filter(({ name }) => isListed(names, name)).map(({ value }) => value ?? ""),
  };
}
