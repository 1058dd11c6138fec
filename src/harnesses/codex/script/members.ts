import { isMarked, OTHER_MEMBERS } from "./holes.ts";
import type { Run } from "./run.ts";
import { attempt, awaited, Dict, Lines, Promised, Thrown, UNKNOWN, unwrapped, type Value } from "./values.ts";

const OTHER_FIGURES = ["chunk_id", "wall_time_seconds", "original_token_count"];
const TRIMS = ["trim", "trimStart", "trimEnd", "toString"];
const STRING_METHODS = [
  ...TRIMS,
  ..."at concat endsWith includes indexOf lastIndexOf padEnd padStart repeat replace replaceAll".split(" "),
  ..."slice split startsWith substring toLowerCase toUpperCase".split(" "),
];
const MAX_REPEATS = 1000;

export const CHANGES_ARRAY = ["push", "unshift", "pop", "shift", "splice", "sort", "reverse", "fill"];

export function memberOf(run: Run, target: Value, key: Value): Value {
  if ((typeof key !== "string" && typeof key !== "number") || isMarked(String(key))) return UNKNOWN;
  if (typeof target === "object" && target !== null && run.spoiled.has(target)) return UNKNOWN;
  if (target instanceof Dict) {
    const other = OTHER_FIGURES.includes(String(key)) ? target.fields[`${OTHER_MEMBERS}1`] : undefined;
    return key in target.fields ? target.fields[key] : other;
  }
  if (Array.isArray(target))
    return key === "length" ? target.length : /^\d+$/.test(`${key}`) ? target[Number(key)] : UNKNOWN;
  if (typeof target !== "string") return UNKNOWN;
  // A tool rejects with a string, which scripts treat as they would an error.
  if (key === "message" || key === "stack") return target;
  if (key === "length") return isMarked(target) ? UNKNOWN : target.length;
  return typeof key === "number" ? UNKNOWN : undefined;
}

/** A function that is not understood may call any function that it is given, and change any object. */
export function invoke(run: Run, callee: Value, args: Value[]): Value {
  if (typeof callee === "function") return callee(args);
  for (const given of args) {
    if (typeof given === "function") run.doubtfully(() => given([UNKNOWN, UNKNOWN, UNKNOWN]));
    else if (given instanceof Dict || Array.isArray(given)) run.spoiled.add(given);
  }
  return UNKNOWN;
}

export function callMethod(run: Run, target: Value, name: string, args: Value[]): Value {
  if (typeof target === "string")
    return isMarked(target) ? markedMethod(run, target, name, args) : stringMethod(run, target, name, args);
  if (Array.isArray(target) && !run.spoiled.has(target)) return arrayMethod(run, target, name, args);
  if (target instanceof Promised) return promiseMethod(run, target, name, args);
  if (target instanceof Lines && name === "join") return args[0] === "\n" ? target.text : UNKNOWN;
  if (target instanceof Lines && name === "slice") {
    const kept = sliced(run, target.text, args, 0);
    return kept === UNKNOWN ? UNKNOWN : new Lines(kept);
  }
  // As in `run.call(null, command)`.
  if (typeof target === "function") return invoke(run, UNKNOWN, [target, ...args]);
  return invoke(run, memberOf(run, target, name), args);
}

function stringMethod(run: Run, text: string, name: string, args: Value[]): Value {
  const isPlain = (arg: Value) =>
    typeof arg === "number"
      ? arg <= MAX_REPEATS || name === "slice"
      : // A pattern that repeats or groups could take any time to match.
        (typeof arg === "string" && !isMarked(arg)) || (arg instanceof RegExp && !/[*+?{(]/.test(arg.source));
  if (!STRING_METHODS.includes(name) || !args.every(isPlain)) return invoke(run, UNKNOWN, args);
  run.spend((text.length * (name === "repeat" ? Number(args[0]) : String(args[1] ?? " ").length)) >>> 10);
  const result: Value = Reflect.apply(Reflect.get(String.prototype, name), text, args);
  return typeof result === "string" ? run.bounded(result) : result;
}

function markedMethod(run: Run, text: string, name: string, args: Value[]): Value {
  if (TRIMS.includes(name)) return Reflect.apply(Reflect.get(String.prototype, name), text, []);
  if (name === "slice" || (name === "substring" && args[0] === 0)) return sliced(run, text, args, 1);
  const byLines = args[0] === "\n" || (args[0] instanceof RegExp && /^(?:\\r\?)?\\n$/.test(args[0].source));
  return name === "split" && byLines ? new Lines(text) : invoke(run, UNKNOWN, args);
}

/** `unit` is the least number of characters that each element kept stands for. */
function sliced(run: Run, text: string, [from, to]: Value[], unit: number): string | typeof UNKNOWN {
  const keepsEnd = typeof from === "number" && from < 0 && to === undefined;
  const kept = keepsEnd ? -from : from === 0 && typeof to === "number" ? to : undefined;
  if (kept === undefined) return UNKNOWN;
  const isAlone = run.holes.parts(text).filter((part) => part !== "").length === 1;
  const cut = { lost: keepsEnd ? ("start" as const) : ("end" as const), limit: isAlone ? kept * unit : 0 };
  return run.holes.changed(text, (hole) => (hole.cut ? {} : { ...hole, cut }));
}

function arrayMethod(run: Run, items: Value[], name: string, args: Value[]): Value {
  const [first, second] = args;
  const each = (item: Value, index: number) => invoke(run, first, [item, index, items]);
  const holds = (item: Value, index: number) => run.truth(each(item, index)) ?? run.choose();
  run.spend(items.length);
  switch (run.isDoubtful && CHANGES_ARRAY.includes(name) ? "" : name) {
    case "map":
      return items.map(each);
    case "flatMap":
      return items.flatMap(each);
    case "forEach":
      return void items.forEach(each);
    case "filter":
    case "find":
    case "findIndex":
    case "some":
    case "every":
      return Reflect.apply(items[name as "filter"], items, [holds]);
    case "reduce": {
      const [start, ...rest] = args.length > 1 ? [second, ...items] : items;
      const skipped = items.length - rest.length;
      return rest.reduce<Value>((sum, item, index) => invoke(run, first, [sum, item, index + skipped]), start);
    }
    case "join": {
      const separator = run.holes.text(first ?? ",");
      run.spend((items.length * separator.length) >>> 10);
      return run.bounded(items.map((item) => run.holes.text(item ?? "")).join(separator));
    }
    case "entries":
      return items.map((item, index) => [index, item]);
    case "concat":
      return args.includes(UNKNOWN) ? UNKNOWN : items.concat(...args);
    case "push":
    case "unshift":
    case "pop":
    case "shift":
    case "reverse":
      return Reflect.apply(items[name as "push"], items, args);
    case "slice":
    case "at":
    case "flat":
      return args.every((arg) => typeof arg === "number")
        ? Reflect.apply(items[name as "slice"], items, args)
        : UNKNOWN;
    default:
      if (CHANGES_ARRAY.includes(name)) run.spoiled.add(items);
      return invoke(run, UNKNOWN, args);
  }
}

function promiseMethod(run: Run, promise: Promised, name: string, [first, second]: Value[]): Value {
  const [onValue, onError] = name === "then" ? [first, second] : [undefined, name === "catch" ? first : undefined];
  return run.task(() => {
    const outcome = attempt(() => awaited(promise));
    const handler = outcome instanceof Thrown ? onError : onValue;
    if (name === "finally") invoke(run, first, []);
    if (handler === undefined) return unwrapped(outcome);
    return invoke(run, handler, [outcome instanceof Thrown ? outcome.value : outcome]);
  });
}
