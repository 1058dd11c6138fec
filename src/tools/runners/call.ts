import type { Invocation } from "../../model/invocation.ts";
import { isListed } from "../../util/tables.ts";

const EVERYTHING = ". ./ ./... ... ./. ** **/* ./**/*";

/** An invocation's arguments, sorted into options and words. Lists of names are separated by spaces. */
export class Call {
  readonly program: string;
  readonly path: string;
  /** Arguments that are neither options nor their values, up to `--`. */
  readonly words: string[] = [];
  /** Arguments after `--`. */
  readonly rest: string[] = [];
  private readonly leading: number | undefined;
  private readonly options: { name: string; value: string | undefined }[] = [];
  /** Positions of words that follow a long option unknown to us, and so may be its value. */
  private readonly doubtful = new Set<number>();

  constructor({ program, path, args }: Pick<Invocation, "program" | "path" | "args">, valueOptions = "") {
    this.program = program;
    this.path = path;

    let afterSwitch = false;
    for (let index = 0; index < args.length; index++) {
      const argument = args[index] ?? "";
      if (argument === "--") {
        this.rest = args.slice(index + 1);
        break;
      }
      const equals = argument.indexOf("=");
      if (!argument.startsWith("-") || argument === "-") {
        if (afterSwitch) this.doubtful.add(this.words.length);
        this.leading ??= this.options.length;
        this.words.push(argument);
      } else if (equals > 0) this.options.push({ name: argument.slice(0, equals), value: argument.slice(equals + 1) });
      else this.options.push({ name: argument, value: isListed(valueOptions, argument) ? args[++index] : undefined });
      afterSwitch = argument.startsWith("--") && equals < 0 && !isListed(valueOptions, argument);
    }
  }

  /** Whether the word at `position` is one of `names`. */
  is(names: string, position = 0): boolean {
    return isListed(names, this.words[position]);
  }

  /** Whether an option comes before the first word. After a script's name, options are the script's own. */
  leadsWith(names: string): boolean {
    return this.options.slice(0, this.leading).some(({ name }) => isListed(names, name));
  }

  has(names: string): boolean {
    return this.options.some(({ name, value }) => isListed(names, name) && value !== "false");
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
    const named = this.words.filter(
      (word, index) => index >= position && word !== "-" && (!this.doubtful.has(index) || looksLikePath(word)),
    );
    return named.some((word) => isListed(EVERYTHING, word) || word.includes("$") || word.includes("`")) ? [] : named;
  }

  /** The arguments after `--`, for tools that hand them to another program. */
  passedOn(valueOptions: string): Call {
    return new Call({ program: this.program, path: this.path, args: this.rest }, valueOptions);
  }
}

function looksLikePath(word: string): boolean {
  return word.includes("/") || (word.includes(".") && Number.isNaN(Number(word))) || isListed("src test tests", word);
}
