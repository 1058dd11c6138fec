import { isListed } from "./tables.ts";

export interface Options {
  /** Everything that is neither an option nor an option's value. */
  operands: string[];
  has(names: string): boolean;
  values(names: string): string[];
}

/**
 * Reads arguments as getopt does. `valued` lists the options that take a value.
 * With `stopAfter`, options end at the operand that follows that many, as they do for a launcher.
 */
export function readOptions(args: readonly string[], valued = "", stopAfter = Number.POSITIVE_INFINITY): Options {
  const found: [name: string, value: string][] = [];
  const operands: string[] = [];
  let ended = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (ended || arg === "-" || !arg.startsWith("-")) {
      operands.push(arg);
      ended ||= operands.length > stopAfter;
    } else if (arg === "--") ended = true;
    else if (isListed(valued, arg)) found.push([arg, args[++at] ?? ""]);
    else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=");
      found.push(equals < 0 ? [arg, ""] : [arg.slice(0, equals), arg.slice(equals + 1)]);
    } else {
      for (let letter = 1; letter < Math.min(arg.length, 16); letter++) {
        const name = `-${arg[letter]}`;
        const takesValue = isListed(valued, name);
        found.push([name, takesValue ? arg.slice(letter + 1) || (args[++at] ?? "") : ""]);
        if (takesValue) break;
      }
    }
  }
  const values = (names: string) => found.filter(([name]) => isListed(names, name)).map(([, value]) => value);
  return { operands, values, has: (names) => values(names).length > 0 };
}
