import { type Hole, Holes, isMarked } from "./holes.ts";
import { type Answer, attempt, Figure, Promised, UNKNOWN, unwrapped, type Value } from "./values.ts";

/** A tool that the script called, with the polls that followed it in the same script. */
export interface Action {
  tool: string;
  input: Value;
  answers: Answer[];
}

/** What is known of the real run, by which a supposed one is given up early. */
export interface Known {
  /** The error that ended the script. */
  error?: string;
  /** How often a command need be polled, at most, to account for the output. */
  maxPolls: number;
  /** Whether the script may have printed this, as its item number `index` if that is given. */
  allows(template: (string | Hole)[], index: number | undefined): boolean;
}

/** Ends a run. `exit`: the script stopped itself. `refuted`: it printed what the real one did not. */
export class Halt {
  readonly why: "exit" | "refuted" | "unreadable";

  constructor(why: Halt["why"]) {
    this.why = why;
  }
}

/** Stands for any number of printed items. */
export const ANY_ITEMS = null;

const MAX_TEXT = 2_000_000;

/** One way in which a script may have gone. Where that depends on a tool's answer, `choices` says which way. */
export class Run {
  readonly holes = new Holes();
  readonly actions: Action[] = [];
  readonly printed: (string | typeof ANY_ITEMS)[] = [];
  /** Arrays and objects that code which may not have run has changed. */
  readonly spoiled = new Set<object>();
  /** A tool may have been called that `actions` lacks. */
  mayHideCalls = false;
  /** What tasks running side by side did in an order that the record does not show. */
  readonly raced = { prints: false, writes: false };
  readonly known: Known;
  readonly choices: boolean[];
  readonly #budget: { steps: number };
  readonly #unawaited = new Set<Run["raced"]>();
  #chosen = 0;
  #doubts = 0;
  #tasks = 0;
  #sharedWrites = 0;

  constructor(known: Known, choices: boolean[], budget: { steps: number }) {
    this.known = known;
    this.choices = choices;
    this.#budget = budget;
  }

  get isDoubtful(): boolean {
    return this.#doubts > 0;
  }

  spend(steps = 1): void {
    this.#budget.steps -= steps;
    if (this.#budget.steps < 0) throw new Halt("unreadable");
  }

  bounded(text: string): string {
    this.spend(text.length > MAX_TEXT ? Number.POSITIVE_INFINITY : text.length >> 10);
    return text;
  }

  /** False the first time that a point is reached. A later run comes back to it with true. */
  choose(): boolean {
    if (this.#chosen === this.choices.length) this.choices.push(false);
    return this.choices[this.#chosen++] === true;
  }

  /** Follows code that ran any number of times, perhaps never, only to learn what it may have touched. */
  doubtfully(work: () => unknown): typeof UNKNOWN {
    this.#doubts++;
    attempt(work);
    this.#doubts--;
    return UNKNOWN;
  }

  /** Whether a value is truthy, or `undefined` where nothing that the output could show would tell. */
  truth(value: Value): boolean | undefined {
    if (value === UNKNOWN) return undefined;
    if (value instanceof Figure) {
      if (value.field === "other" || this.isDoubtful) return undefined;
      return !this.isAbsent(value) && (value.field === "session_id" || !this.suppose(value.answer, "isZero"));
    }
    if (typeof value !== "string" || !isMarked(value)) return Boolean(value);
    const [before, hole, after, ...more] = this.holes.parts(value);
    if (before !== "" || after !== "") return true;
    const isOutput = typeof hole === "object" && hole.field === "output" && more.length === 0 && !this.isDoubtful;
    return isOutput && hole.answer ? !this.suppose(hole.answer, "isEmpty") : undefined;
  }

  isAbsent({ answer, field }: Figure): boolean {
    return field !== "other" && this.suppose(answer, "isRunning") === (field === "exit_code");
  }

  suppose(answer: Answer, fact: "isRunning" | "isZero" | "isEmpty"): boolean {
    answer[fact] ??= this.choose();
    return answer[fact];
  }

  print(text: string): void {
    this.noteOverlap();
    if (this.isDoubtful) {
      this.printed.push(ANY_ITEMS);
      return;
    }
    const isInOrder = this.#tasks === 0 && !this.raced.prints && !this.printed.includes(ANY_ITEMS);
    this.spend(20);
    if (!this.known.allows(this.holes.parts(text), isInOrder ? this.printed.length : undefined))
      throw new Halt("refuted");
    this.printed.push(text);
  }

  /** Something that outlives the current task was appended to or replaced. */
  noteSharedWrite(): void {
    this.#sharedWrites++;
  }

  /** Something is done while earlier tasks may still be under way. */
  noteOverlap(): void {
    for (const { prints, writes } of this.#unawaited) {
      this.raced.prints ||= prints;
      this.raced.writes ||= writes;
    }
  }

  /** Follows an async function to its end at once, and notes what a real one might have done in another order. */
  task(work: () => Value): Promised {
    this.noteOverlap();
    const [prints, writes] = [this.printed.length, this.#sharedWrites];
    this.#tasks++;
    const outcome = attempt(work);
    this.#tasks--;
    const effects = { prints: this.printed.length > prints, writes: this.#sharedWrites > writes };
    this.#unawaited.add(effects);
    return new Promised(() => {
      this.#unawaited.delete(effects);
      return unwrapped(outcome);
    });
  }
}
