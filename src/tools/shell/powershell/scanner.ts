import { MAX_NESTING } from "../limits.ts";
import { Unreadable } from "../syntax.ts";

/** A place in PowerShell source. What a character means depends on the grammar around it, so there are no tokens. */
export class Scanner {
  at = 0;
  #depth = 0;
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  /** `pattern` must be sticky. */
  peek(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source) ?? undefined;
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const found = this.peek(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  expect(pattern: RegExp): RegExpExecArray {
    return this.take(pattern) ?? unreadable();
  }

  /** Moves past `end`, and gives what came before it. */
  until(end: string): string {
    const [from, to] = [this.at, this.source.indexOf(end, this.at)];
    if (to < 0) unreadable();
    this.at = to + end.length;
    return this.source.slice(from, to);
  }

  /** Skips blanks, comments and continued line ends. */
  skip(lineEndsToo = false): this {
    for (;;) {
      if (this.take(/<#/y)) this.until("#>");
      else if (!this.take(/[ \t]+|`\n|#.*/y) && !(lineEndsToo && this.take(/\n+/y))) return this;
    }
  }

  nested<Value>(read: () => Value): Value {
    if (++this.#depth > MAX_NESTING) unreadable();
    const value = read();
    this.#depth--;
    return value;
  }
}

export function unreadable(): never {
  throw new Unreadable();
}
