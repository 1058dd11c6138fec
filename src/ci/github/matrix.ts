import { asArray, asObject, isObject, type JsonObject } from "../../util/json.ts";
import { CI_VALUE } from "../job.ts";
import { type Contexts, evaluate } from "./expressions.ts";

const MAX_LEGS = 256;

/** A job's `matrix` contexts, the most ordinary first. A matrix that CI computes is one leg, `undefined`. */
export function legsOf(written: unknown, contexts: Contexts): (JsonObject | undefined)[] {
  if (written === undefined) return [{}];
  const matrix = computed(written, contexts);
  if (!isObject(matrix) || typeof matrix.include === "string") return [undefined];
  const { include, exclude, ...axes } = matrix;
  let legs: JsonObject[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [name, axis] of Object.entries(axes)) {
    const values = computed(axis, contexts);
    const choices = Array.isArray(values) ? values.slice(0, MAX_LEGS) : [CI_VALUE];
    legs = legs.flatMap((leg) => choices.map((value) => ({ ...leg, [name]: value }))).slice(0, MAX_LEGS);
  }
  legs = legs.filter((leg) => !asArray(exclude).some((row) => agrees(leg, asObject(row), Object.keys(asObject(row)))));
  const added: JsonObject[] = [];
  for (const row of asArray(include).slice(0, MAX_LEGS).map(asObject)) {
    const shared = Object.keys(row).filter((name) => Object.hasOwn(axes, name));
    const extended = legs.filter((leg) => agrees(leg, row, shared));
    for (const leg of extended) Object.assign(leg, row);
    if (extended.length === 0) added.push(row);
  }
  return [...legs, ...added].sort((one, other) => oddness(one) - oddness(other));
}

function computed(value: unknown, contexts: Contexts): unknown {
  return typeof value === "string" ? evaluate(value, contexts) : value;
}

function agrees(leg: JsonObject, row: JsonObject, names: string[]): boolean {
  return names.every((name) => JSON.stringify(leg[name]) === JSON.stringify(row[name]));
}

export function oddness(leg: JsonObject | undefined): number {
  const text = JSON.stringify(Object.values(leg ?? {})).toLowerCase();
  const count = (pattern: RegExp) => Number(pattern.test(text));
  return (
    8 * count(/windows/) +
    4 * count(/macos/) +
    2 * count(/nightly|beta|canary|\btip\b|-dev\b|pypy|arm|386|i686|wasm/) -
    count(/\bstable\b/)
  );
}
