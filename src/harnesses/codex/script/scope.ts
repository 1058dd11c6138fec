import type { Statement } from "acorn";
import type { Run } from "./run.ts";
import { UNKNOWN, type Value } from "./values.ts";

/** How a statement ended, if not by going on to the next. */
export type Jump = { to: "break" | "continue" } | { to: "return"; value: Value };

/** What expressions need of statements, which themselves are made of expressions. */
export type Execute = (statement: Statement, scope: Scope) => Jump | undefined;

export class Scope {
  readonly run: Run;
  readonly execute: Execute;
  readonly #variables = new Map<string, Value>();
  readonly #outer: Scope | undefined;
  readonly #kind: "block" | "function" | "task";
  readonly #isDoubtful: boolean;

  constructor(run: Run, execute: Execute, outer?: Scope, kind: "block" | "function" | "task" = "function") {
    this.run = run;
    this.execute = execute;
    this.#outer = outer;
    this.#kind = kind;
    this.#isDoubtful = run.isDoubtful;
  }

  inner(kind: "block" | "function" | "task" = "block"): Scope {
    return new Scope(this.run, this.execute, this, kind);
  }

  /** Where a `var` lives. */
  get ofFunction(): Scope {
    return this.#kind === "block" && this.#outer ? this.#outer.ofFunction : this;
  }

  has(name: string): boolean {
    return this.#holder(name) !== undefined;
  }

  get(name: string): Value {
    const holder = this.#holder(name);
    const value = holder ? holder.#variables.get(name) : UNKNOWN;
    return typeof value === "object" && value !== null && this.run.spoiled.has(value) ? UNKNOWN : value;
  }

  declare(name: string, value: Value): void {
    this.#variables.set(name, value);
  }

  assign(name: string, value: Value): void {
    const holder = this.#holder(name) ?? this.ofFunction;
    if (this.isShared(name)) this.run.noteSharedWrite();
    holder.declare(name, this.run.isDoubtful && !holder.#isDoubtful ? UNKNOWN : value);
  }

  /** The variable belongs to code outside the async function that is running. */
  isShared(name: string): boolean {
    if (this.#variables.has(name)) return false;
    return this.#kind === "task" || (this.#outer?.isShared(name) ?? false);
  }

  #holder(name: string): Scope | undefined {
    if (this.#variables.has(name)) return this;
    return this.#outer === undefined ? undefined : this.#outer.#holder(name);
  }
}
