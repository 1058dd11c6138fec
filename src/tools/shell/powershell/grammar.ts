import type { Dialect } from "../../../model/step.ts";
import type { Node, Redirect, ShellWord } from "../tree.ts";
import { command, echo, isSuccessFlag, translate } from "./command.ts";
import type { Argument } from "./parameters.ts";
import { Scanner, unreadable } from "./scanner.ts";
import {
  ANY_STATUS,
  afterPipeline,
  keepingStatus,
  list,
  type Pipeline,
  SUCCESS,
  UNCHANGED,
  wholeScript,
} from "./status.ts";
import { asPath, literal, readWord, textOf, variableName } from "./words.ts";

/** Reads the plain part of PowerShell into the tree that sh is read into. Throws `Unreadable` for all the rest. */
export function parsePowerShell(source: string, dialect: Dialect): Node {
  // PowerShell takes typographic quotes and dashes for the plain ones, though not in every place.
  if (/[\u2018-\u201e]|\s[\u2013-\u2015]\w/.test(source)) unreadable();
  return wholeScript(new Grammar(source.replaceAll("\r\n", "\n")).statements(/$/y), dialect);
}

class Grammar {
  readonly #scanner: Scanner;
  #pipeline: Pipeline = { programs: [] };
  /** `$ErrorActionPreference` was set. */
  #errorsStop = false;

  constructor(source: string) {
    this.#scanner = new Scanner(source);
  }

  statements(end: RegExp): Node {
    const items: Node[] = [];
    while (!this.#scanner.skip(true).take(end)) {
      if (this.#scanner.take(/;/y)) continue;
      items.push(this.#scanner.take(/if\s*\(/iy) ? this.#branches() : this.#statement());
    }
    return list(...items);
  }

  #statement(): Node {
    const scanner = this.#scanner;
    const keyword = scanner.take(/(exit|throw)(?![\w.-])/iy)?.[1]?.toLowerCase();
    const node = keyword ? this.#leave(keyword) : (this.#assignment() ?? this.#chain());
    return scanner.skip().peek(/[;\n)}]|$/y) ? node : unreadable();
  }

  #leave(keyword: string): Node {
    const status = this.#word() ?? literal("0");
    return command(["exit", keyword === "throw" ? "1" : status]);
  }

  #assignment(): Node | undefined {
    const [, written] = this.#scanner.take(/\$((?:env:)?\w+)\s*=\s*/iy) ?? [];
    if (written === undefined) return undefined;
    const name = variableName(written);
    if (name === "lastexitcode" || name === "psnativecommanduseerroractionpreference") unreadable();
    const assign = (value: ShellWord) => ({ ...command([]), assignments: [{ name, value }] });
    const start = this.#scanner.at;
    if (this.#scanner.peek(/['"$\d]|@['"]/y)) {
      const { programs } = this.#pipeline;
      const count = programs.length;
      const value = this.#word() ?? unreadable();
      if (value.parts.some(isSuccessFlag) || programs.length > count) unreadable();
      if (name === "erroractionpreference") this.#errorsStop = stopsOnErrors(value);
      if (!this.#scanner.skip().peek(/\|/y)) return assign(value);
      this.#scanner.at = start;
    }
    return this.#stages((body) =>
      assign({ parts: [{ kind: "substitution", text: `$(${written})`, body, receivesOutput: false }] }),
    );
  }

  /** Starts after `if (`. */
  #branches(): Node {
    const scanner = this.#scanner;
    const block = () => scanner.skip(true).expect(/\{/y) && scanner.nested(() => this.statements(/\}/y));
    const { condition, isPure } = this.#condition();
    const consequent = block();
    const alternate = scanner.take(/\s*elseif\s*\(/iy)
      ? scanner.nested(() => this.#branches())
      : scanner.take(/\s*else\b/iy)
        ? block()
        : UNCHANGED;
    if (isPure) return keepingStatus({ kind: "if", condition, consequent, alternate });
    return { kind: "if", condition, consequent: list(SUCCESS, consequent), alternate: list(SUCCESS, alternate) };
  }

  /** Up to and with the closing bracket. */
  #condition(): { condition: Node; isPure: boolean } {
    const scanner = this.#scanner.skip(true);
    const negated = scanner.take(/!|-not\b/iy) !== undefined;
    const { condition, isPure } = scanner.skip().take(/\(/y)
      ? scanner.nested(() => this.#condition())
      : this.#test(negated);
    scanner.skip(true).expect(/\)/y);
    return { condition: { kind: "pipeline", stages: [condition], mergesErrors: [], negated }, isPure };
  }

  #test(isNegated: boolean): { condition: Node; isPure: boolean } {
    const scanner = this.#scanner;
    if (scanner.take(/\$\?/y)) return { condition: UNCHANGED, isPure: true };
    if (scanner.take(/test-path\s[^()]*/iy)) return { condition: ANY_STATUS, isPure: false };
    const value = (scanner.peek(/\$\w/y) && this.#word()) || unreadable();
    // `-not` binds more tightly than a comparison.
    const [, operator = "-ne", number = "0"] = (!isNegated && scanner.take(/\s+(-eq|-ne|-gt)\s+(\d+)/iy)) || [];
    return { condition: command(["test", value, operator.toLowerCase(), number]), isPure: true };
  }

  #chain(): Node {
    const first = this.#stages();
    const rest: { operator: "&&" | "||"; node: Node }[] = [];
    for (let found = this.#scanner.take(/&&|\|\|/y); found; found = this.#scanner.take(/&&|\|\|/y)) {
      this.#scanner.skip(true);
      rest.push({ operator: found[0] === "&&" ? "&&" : "||", node: this.#stages() });
    }
    return rest.length > 0 ? { kind: "chain", first, rest } : first;
  }

  #stages(use = (node: Node) => node): Node {
    const outer = this.#pipeline;
    const pipeline: Pipeline = { programs: [], errorsStop: this.#errorsStop };
    this.#pipeline = pipeline;
    const stages = [this.#stage()];
    pipeline.isPiped = true;
    while (this.#scanner.take(/\|(?!\|)/y)) stages.push(this.#scanner.skip(true) && this.#stage());
    this.#pipeline = outer;
    // The walk forgets what was saved inside brackets, so a program there leaves the exit code unknown.
    if (pipeline.programs.length > 0) outer.programs.push("", "");
    return list(use({ kind: "pipeline", stages, mergesErrors: [], negated: false }), afterPipeline(pipeline));
  }

  #stage(): Node {
    const scanner = this.#scanner;
    const start = scanner.at;
    const isCalled = scanner.take(/&(?!&)|\.(?=\s)/y) !== undefined;
    if (!isCalled && scanner.peek(/[[!+-]/y)) unreadable();
    const isValue = !isCalled && scanner.peek(/['"$(@]|\d+(?![\w.-])/y) !== undefined;
    const first = this.#argument() ?? unreadable();
    const args: Argument[] = [];
    const redirects: Redirect[] = [];
    let end = scanner.at;
    for (;;) {
      const redirect = this.#redirect();
      const arg = redirect ? undefined : this.#argument();
      if (redirect) redirects.push(redirect);
      else if (!arg) break;
      else {
        args.push(arg);
        end = scanner.at;
      }
    }
    const written = { args, redirects: mergesLast(redirects), text: scanner.source.slice(start, end) };
    if (isValue) return echo(replaced(first.words, args), written);
    const [name, ...others] = first.words;
    return name && others.length === 0 ? translate({ ...written, name }, this.#pipeline) : unreadable();
  }

  #redirect(): Redirect | undefined {
    const scanner = this.#scanner.skip();
    if (scanner.peek(/</y)) unreadable();
    const [, stream, operator, merges] = scanner.take(/([1-6*]?)(>>?)(&1)?/y) ?? [];
    if (operator === undefined) return undefined;
    const descriptor = stream === "*" ? 2 : Number(stream || 1);
    if (merges) return { operator: ">&", descriptor, target: literal("1") };
    const file = this.#word() ?? unreadable();
    const target = /^(?:\$null|nul)$/i.test(textOf(file)) ? literal("/dev/null") : asPath(file);
    return { operator: stream === "*" ? `&${operator}` : operator, descriptor, target };
  }

  #argument(): Argument | undefined {
    const isQuoted = this.#scanner.skip().peek(/@?['"]/y) !== undefined;
    const first = this.#word();
    if (!first) return undefined;
    const words = [first];
    while (this.#scanner.take(/ *,\s*/y)) words.push(this.#word() ?? unreadable());
    return { words, isQuoted };
  }

  #word(): ShellWord | undefined {
    return readWord(this.#scanner.skip(), () => this.statements(/\)/y));
  }
}

/** Any other preference hides errors, by which alone a cmdlet is known to have failed. */
function stopsOnErrors(preference: ShellWord): boolean {
  const name = textOf(preference).toLowerCase();
  return name === "stop" || (name === "continue" ? false : unreadable());
}

/** `2>&1` follows the output wherever it goes, whichever was written first. */
function mergesLast(redirects: Redirect[]): Redirect[] {
  return redirects.toSorted((one, other) => Number(one.operator === ">&") - Number(other.operator === ">&"));
}

/** The only operator that is read, as in `(Get-Content a) -replace 'x', 'y' | Set-Content a`. Its result is unknown. */
function replaced(words: ShellWord[], operations: Argument[]): ShellWord[] {
  if (operations.length === 0) return words;
  const isReplacing = operations.every((arg, at) => at % 2 === 1 || /^-[ci]?replace$/i.test(textOf(arg.words[0])));
  return isReplacing ? [...words, { parts: [{ kind: "opaque", text: "$replaced" }] }] : unreadable();
}
