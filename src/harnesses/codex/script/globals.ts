import { isMarked, OTHER_MEMBERS } from "./holes.ts";
import { invoke } from "./members.ts";
import { Halt, type Run } from "./run.ts";
import {
  attempt,
  awaited,
  type Callable,
  Dict,
  Figure,
  Lines,
  Promised,
  Thrown,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** What Codex gives a script, and the part of JavaScript's library that scripts use to call tools and print. */
export function globalsOf(run: Run): Record<string, Value> {
  const { holes } = run;
  const nothing: Callable = () => undefined;
  const print: Callable = ([value]) =>
    void run.print(typeof value === "string" || value instanceof Figure ? holes.text(value) : holes.json(value));
  const entries = (value: Value, part: (entry: [string, Value]) => Value): Value => {
    const keys = value instanceof Dict ? Object.keys(value.fields) : [OTHER_MEMBERS];
    const isListed = value instanceof Dict && !keys.some((key) => key.startsWith(OTHER_MEMBERS));
    return isListed ? Object.entries(value.fields).map(part) : UNKNOWN;
  };
  return {
    undefined: undefined,
    text: print,
    exit: () => {
      throw new Halt(run.isDoubtful ? "unreadable" : "exit");
    },
    image: nothing,
    notify: nothing,
    store: nothing,
    yield_control: nothing,
    String: ([value]) => holes.text(value),
    Boolean: ([value]) => run.truth(value) ?? UNKNOWN,
    Error: ([message]) => new Dict({ message, stack: `Error: ${holes.text(message)}${holes.mark()}` }),
    "JSON.stringify": ([value, replacer, indent]) => {
      if (replacer) return invoke(run, UNKNOWN, [replacer]);
      return run.bounded(plainJson(run, value, indent) ?? holes.json(value));
    },
    "Array.isArray": ([value]) => (value === UNKNOWN ? UNKNOWN : Array.isArray(value) || value instanceof Lines),
    "Object.entries": ([value]) => entries(value, (entry) => entry),
    "Object.keys": ([value]) => entries(value, ([key]) => key),
    "Object.values": ([value]) => entries(value, ([, member]) => member),
    "Object.fromEntries": ([pairs]) => {
      const isPair = (pair: Value) => Array.isArray(pair) && typeof pair[0] === "string" && !isMarked(pair[0]);
      return Array.isArray(pairs) && pairs.every(isPair)
        ? new Dict(Object.fromEntries(pairs as [string, Value][]))
        : UNKNOWN;
    },
    "Promise.resolve": ([value]) => new Promised(() => value),
    "Promise.all": ([list]) => (Array.isArray(list) ? new Promised(() => all(list)) : UNKNOWN),
    "Promise.allSettled": ([list]) => (Array.isArray(list) ? new Promised(() => list.map(settled)) : UNKNOWN),
  };
}

/** Those after a rejected one stay unsettled, so each is in turn supposed to be the one whose error was seen. */
function all(list: Value[]): Value[] {
  return list.map(awaited);
}

function settled(promise: Value): Dict {
  const outcome = attempt(() => awaited(promise));
  return new Dict(
    outcome instanceof Thrown ? { status: "rejected", reason: outcome.value } : { status: "fulfilled", value: outcome },
  );
}

/** JSON that goes into a command must be exact, not a pattern. */
function plainJson(run: Run, value: Value, indent: Value): string | undefined {
  const isPlain = (part: Value): boolean => {
    run.spend();
    if (Array.isArray(part)) return part.every(isPlain);
    if (part instanceof Dict) return Object.values(part.fields).every(isPlain);
    return typeof part === "string" ? !isMarked(part) : ["number", "boolean"].includes(typeof (part ?? 0));
  };
  return isPlain(value) && typeof (indent ?? 0) === "number"
    ? JSON.stringify(value, (_, part) => (part instanceof Dict ? part.fields : part), Number(indent ?? 0))
    : undefined;
}
