import type { ShellWord } from "../tree.ts";
import { unreadable } from "./scanner.ts";
import { literal, textOf } from "./words.ts";

/** As written: `a, b` is one argument of two words. */
export interface Argument {
  words: ShellWord[];
  isQuoted: boolean;
}

/** By the parameter's name in lower case. A switch has no words. */
export type Bound = Partial<Record<string, ShellWord[]>>;

/** Each a list of names in lower case. Positional ones can be named too. */
export interface Signature {
  positional?: string;
  valued?: string;
  switches?: string;
  /** Its one positional parameter takes every operand. */
  gathers?: boolean;
}

const COMMON = { valued: "erroraction warningaction", switches: "verbose confirm" };
const ALIASES = new Map([
  ["literalpath", "path"],
  ["filepath", "path"],
  ["ea", "erroraction"],
  ["type", "itemtype"],
]);

/** Binds arguments as a cmdlet does, by position or by any unambiguous start of a name. Any other is unreadable. */
export function bind(args: Argument[], { positional = "", valued = "", switches = "", gathers }: Signature): Bound {
  const names = (...lists: string[]) => lists.join(" ").split(" ").filter(Boolean);
  const flags = names(switches, COMMON.switches);
  const own = names(positional, valued, switches);
  const bound: Bound = {};
  const operands: ShellWord[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { words = [], isQuoted } = args[at] ?? {};
    const [, written, attached] = (!isQuoted && /^-([a-z]+)(?::(.+))?$/i.exec(textOf(words[0]))) || [];
    if (written === undefined) operands.push(words);
    else {
      const start = ALIASES.get(written.toLowerCase()) ?? written.toLowerCase();
      const name = only(start, own) ?? only(start, names(COMMON.valued, COMMON.switches)) ?? unreadable();
      if (flags.includes(name)) bound[name] = /^\$false$/i.test(attached ?? "") ? undefined : [];
      else bound[name] = attached ? [literal(attached)] : (args[++at]?.words ?? unreadable());
    }
  }
  const open = names(positional).filter((name) => bound[name] === undefined);
  for (const [at, words] of (gathers ? [operands.flat()] : operands).entries()) bound[open[at] ?? unreadable()] = words;
  return bound;
}

function only(start: string, names: string[]): string | undefined {
  const matches = names.filter((name) => name.startsWith(start));
  return matches.length === 1 ? matches[0] : matches.find((name) => name === start);
}
