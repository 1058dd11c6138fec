import { type Answer, Dict, Figure, Lines, Promised, UNKNOWN, type Value } from "./values.ts";

/** A stretch of printed text that the script alone does not determine. */
export interface Hole {
  /** A regular expression, whose one group, if any, is the value. Absent: any text. */
  pattern?: string;
  answer?: Answer;
  field?: "output" | "error" | "exit_code" | "session_id";
  /** It stands inside a JSON string. */
  isEscaped?: boolean;
  /** The pattern spells JSON's punctuation, which a second encoding would change. */
  isSyntax?: boolean;
  /** The script kept one side of it. Text shorter than `limit` lost nothing. */
  cut?: { lost: "start" | "end"; limit: number };
}

/** Unicode sets these two aside for a program's own use. */
const MARK = /\uFDD0(\d+)\uFDD1/g;
const INTEGER = "(-?\\d+)";
const SCALAR = '(?:"[^"]*"|[\\w.+-]+)';
const IN_STRING = '([^"\\\\]*(?:\\\\[^][^"\\\\]*)*)';
const MAX_DEPTH = 20;

/** The key of an entry that stands for whatever other members a tool's answer has at that place. */
export const OTHER_MEMBERS = "\uFDD2";

export function isMarked(text: string): boolean {
  return text.includes("\uFDD0");
}

/** The script's own text, with `…` for the rest. */
export function withoutMarks(text: string): string {
  return text.replace(MARK, "…");
}

/** Holes travel inside ordinary strings as numbered marks, so that joining and formatting need no code of their own. */
export class Holes {
  readonly #all: Hole[] = [];

  mark(hole: Hole = {}): string {
    return `\uFDD0${this.#all.push(hole) - 1}\uFDD1`;
  }

  /** Text and holes by turns, beginning and ending with text. */
  parts(text: string): (string | Hole)[] {
    return text.split(MARK).map((part, index) => (index % 2 === 0 ? part : (this.#all[Number(part)] ?? {})));
  }

  changed(text: string, change: (hole: Hole) => Hole): string {
    return text.replace(MARK, (_, index) => this.mark(change(this.#all[Number(index)] ?? {})));
  }

  /** As `String(value)`. */
  text(value: Value, depth = 0): string {
    if (value instanceof Figure) {
      const { answer, field } = value;
      return this.mark(
        field === "other" ? { pattern: "[\\w.+-]+" } : { pattern: `${INTEGER}|undefined|`, answer, field },
      );
    }
    if (Array.isArray(value) && depth < MAX_DEPTH) return value.map((item) => this.text(item ?? "", depth + 1)).join();
    if (value instanceof Dict) return typeof value.fields.stack === "string" ? value.fields.stack : "[object Object]";
    const isPlain = value === null || ["string", "number", "boolean", "undefined"].includes(typeof value);
    return isPlain ? String(value) : this.mark();
  }

  /** As `JSON.stringify(value)`, with any indentation. */
  json(value: Value, depth = 0): string {
    if (typeof value === "string") return this.#quoted(value);
    if (value === UNKNOWN || value instanceof Lines || value instanceof Promised || depth > MAX_DEPTH)
      return this.mark();
    if (value instanceof Figure) return this.#figure(value, (pattern) => `${pattern}|null`);
    const between = () => this.mark({ pattern: "[\\s,]*", isSyntax: true });
    const listed = (items: string[]) => between() + items.map((item) => item + between()).join("");
    if (Array.isArray(value)) return `[${listed(value.map((item) => this.json(item ?? null, depth + 1)))}]`;
    if (!(value instanceof Dict)) return JSON.stringify(value) ?? "undefined";
    return `{${listed(Object.entries(value.fields).flatMap(([key, member]) => this.#member(key, member, depth)))}}`;
  }

  #member(key: string, value: Value, depth: number): string[] {
    if (key.startsWith(OTHER_MEMBERS)) {
      const pattern = `(?:"(?!exit_code"|session_id"|output")\\w+": ?${SCALAR}[\\s,]*)*`;
      return [this.mark({ pattern, isSyntax: true })];
    }
    if (value === undefined || typeof value === "function") return [];
    const name = `${this.#quoted(key)}:`;
    if (value instanceof Figure && !isMarked(name))
      return [this.#figure(value, (pattern) => `(?:${asPattern(name)} ?(?:${pattern}|null))?`)];
    return [name + this.mark({ pattern: " ?", isSyntax: true }) + this.json(value, depth + 1)];
  }

  #figure({ answer, field }: Figure, around: (pattern: string) => string): string {
    const hole = field === "other" ? { pattern: around(SCALAR) } : { pattern: around(INTEGER), answer, field };
    return this.mark({ ...hole, isSyntax: true });
  }

  #quoted(text: string): string {
    const parts = this.parts(text);
    if (parts.some((part) => typeof part !== "string" && (part.isSyntax || part.isEscaped)))
      return `"${this.mark({ pattern: IN_STRING, isSyntax: true })}"`;
    const inner = parts.map((part, index) => {
      if (typeof part === "string") return JSON.stringify(part).slice(1, -1);
      const endsString = index === parts.length - 2 && parts.at(-1) === "";
      return this.mark({ ...part, isEscaped: true, pattern: part.pattern ?? (endsString ? IN_STRING : undefined) });
    });
    return `"${inner.join("")}"`;
  }
}

export function asPattern(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
