/** A value of which nothing is known. */
export const UNKNOWN = Symbol("unknown");

export type Value =
  | undefined
  | null
  | boolean
  | number
  /** May hold marks (see holes.ts) where text stands that only the tools know. */
  | string
  | symbol
  | Value[]
  | RegExp
  | Dict
  | Figure
  | Lines
  | Promised
  | Callable;

export type Callable = (args: Value[]) => Value;

export class Dict {
  readonly fields: Record<string, Value>;

  constructor(fields: Record<string, Value> = {}) {
    this.fields = Object.assign(Object.create(null), fields);
  }
}

/** One answer of a tool. A command that is polled gives several. */
export interface Answer {
  /** Index of the action that it belongs to. */
  action: number;
  /** What this run has supposed, or the output has shown. */
  isRunning?: boolean;
  isZero?: boolean;
  isEmpty?: boolean;
  settled?: "fulfilled" | "rejected";
}

/** A number in a tool's answer. An exit code is absent while the command runs, and a session's id once it has ended. */
export class Figure {
  readonly answer: Answer;
  readonly field: "exit_code" | "session_id" | "other";

  constructor(answer: Answer, field: Figure["field"]) {
    this.answer = answer;
    this.field = field;
  }
}

/** Marked text that was split into lines. */
export class Lines {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export class Promised {
  /** Gives the value, or throws `Thrown`. */
  readonly settle: () => Value;

  constructor(settle: () => Value) {
    this.settle = settle;
  }
}

/** An exception of the script's. */
export class Thrown {
  readonly value: Value;

  constructor(value: Value) {
    this.value = value;
  }
}

export function awaited(value: Value): Value {
  return value instanceof Promised ? awaited(value.settle()) : value;
}

/** The value, or what the script threw in getting it. */
export function attempt<T>(work: () => T): T | Thrown {
  try {
    return work();
  } catch (error) {
    if (error instanceof Thrown) return error;
    throw error;
  }
}

export function unwrapped<T>(outcome: T | Thrown): T {
  if (outcome instanceof Thrown) throw outcome;
  return outcome;
}
