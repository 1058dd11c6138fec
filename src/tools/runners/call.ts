import type { Invocation } from "../../model/invocation.ts";
import { type Option, readArguments } from "../../util/options.ts";
import { isListed } from "../../util/tables.ts";

const EVERYTHING = ". ./ ./... ... ./. ** **/* ./**/*";

/** An invocation's arguments, sorted into options and words. Lists of names are separated by spaces. */
export class RunnerCall {
  readonly program: string;
  readonly path: string;
  /** Arguments that are neither options nor their values, up to `--`. */
  readonly words: string[];
  /** Arguments after `--`. */
  readonly rest: string[];
  private readonly options: Option[];

  constructor({ program, path, args }: Pick<Invocation, "program" | "path" | "args">, valueOptions = "") {
    const { operands, rest, options } = readArguments(args, "whole", valueOptions);
    this.program = program;
    this.path = path;
    this.words = operands;
    this.rest = rest;
    this.options = options;
  }

  /** Whether the word at `position` is one of `names`. */
  is(names: string, position = 0): boolean {
    return isListed(names, this.words[position]);
  }

  /** Whether an option comes before the first word. After a script's name, options are the script's own. */
  leadsWith(names: string): boolean {
    return this.options.some(({ name, operandsBefore }) => operandsBefore === 0 && isListed(names, name));
  }

  has(names: string): boolean {
    return this.options.some(({ name, value }) => isListed(names, name) && value !== "false");
  }

  /** For options that hold their value, as `-only-testing:App` does. */
  hasPrefix(prefix: string): boolean {
    return this.options.some(({ name }) => name.startsWith(prefix));
  }

  /** Whether a one-letter option is given, alone or in a bundle such as `-lw`. */
  hasLetter(letter: string): boolean {
    return this.options.some(({ name }) => name[1] !== "-" && name.length <= 4 && name.includes(letter));
  }

  values(names: string): string[] {
    return this.options.flatMap(({ name, value }) => (value !== undefined && isListed(names, name) ? [value] : []));
  }

  /** The words from `position` on, as files or packages. Empty when they cover everything or cannot be known. */
  targets(position = 0): string[] {
    const optionBefore = new Map(this.options.map((option) => [option.operandsBefore, option]));
    const named = this.words.filter(
      (word, index) =>
        index >= position && word !== "-" && (!mayTakeValue(optionBefore.get(index)) || looksLikePath(word)),
    );
    return named.some((word) => isListed(EVERYTHING, word) || word.includes("$") || word.includes("`")) ? [] : named;
  }

  /** The arguments after `--`, for tools that hand them to another program. */
  passedOn(valueOptions: string): RunnerCall {
    return new RunnerCall({ program: this.program, path: this.path, args: this.rest }, valueOptions);
  }
}

/** The word after a long option unknown to us may be its value. */
function mayTakeValue(option: Option | undefined): boolean {
  return option !== undefined && option.value === undefined && option.name.startsWith("--");
}

function looksLikePath(word: string): boolean {
  return word.includes("/") || (word.includes(".") && Number.isNaN(Number(word))) || isListed("src test tests", word);
}
