import { isObject, parseJson } from "../../util/json.ts";
import { lookUp } from "../../util/tables.ts";
import { CI_SECRET, CI_VALUE } from "../job.ts";

/** The contexts by name. What they lack is `undefined`, which means unknown. `null` is known to be unset. */
export type Contexts = Record<string, unknown>;

/** Equals any text. A condition on the repository's name is there to keep forks out. */
export const OUR_NAME = Symbol("our name");

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|[=!<>]=|&&|\|\||\S/g;
const WORK_SAVER = /\bneeds\.[\w-]+\.outputs\.[\w-]+/g;
/** The key of a value of which we know only whether it is true. */
const PARTLY = "\0truth";
const MAX_TOKENS = 300;
const MAX_LENGTH = 2_000;
/** These contexts are known in full, so a key that they lack is unset. */
const COMPLETE = ["matrix", "inputs"];
const LITERALS: Record<string, unknown> = { true: true, false: false, null: null };
const lower = (value: unknown) => asText(value).toLowerCase();
const FUNCTIONS: Record<string, (...args: unknown[]) => unknown> = {
  success: () => true,
  always: () => true,
  failure: () => false,
  cancelled: () => false,
  contains: (whole, part) =>
    Array.isArray(whole) ? whole.some((item) => equal(item, part)) : lower(whole).includes(lower(part)),
  startswith: (whole, part) => lower(whole).startsWith(lower(part)),
  endswith: (whole, part) => lower(whole).endsWith(lower(part)),
  format: (text, ...values) => asText(text).replace(/\{(\d)\}/g, (_, at) => asText(values[Number(at)] ?? null)),
  fromjson: (text) => parseJson(asText(text)),
};

/** Fills in each `${{ }}` of a text. */
export function fill(text: string, contexts: Contexts): string {
  return text.replace(/\$\{\{(.{0,2000}?)\}\}/gs, (_, expression: string) =>
    /\bsecrets\b|\bgithub\.token\b/i.test(expression) ? CI_SECRET : asText(evaluate(expression, contexts)),
  );
}

/** Whether an `if` holds. `undefined`: only CI can tell. */
export function holds(condition: unknown, contexts: Contexts): boolean | undefined {
  if (typeof condition !== "string") return condition === undefined ? true : undefined;
  return truth(evaluate(condition.replace(WORK_SAVER, asWorkToDo), contexts));
}

/** An earlier job that finds what changed, or a duplicate run, only saves work. One that decides on a release does not. */
function asWorkToDo(output: string): string {
  if (/release|version|tag|deploy|publish/i.test(output)) return output;
  return /skip|only/i.test(output) ? "'false'" : "'true'";
}

/** The expression may stand in `${{ }}`. */
export function evaluate(written: string, contexts: Contexts): unknown {
  const expression = written.trim().replace(/^\$\{\{(.*)\}\}$/s, "$1");
  const tokens = (expression.match(TOKEN) ?? []).reverse();
  if (tokens.length > MAX_TOKENS) return undefined;
  const take = (token: string) => tokens.at(-1) === token && tokens.pop() !== undefined;

  /** `||` stops at a true value and `&&` at a false one, which settles the matter even beside an unknown. */
  const chain = (operator: string, stopsAt: boolean, next: () => unknown) => {
    let value = next();
    while (take(operator)) {
      const right = next();
      if (truth(value) === undefined) value = truth(right) === stopsAt ? { [PARTLY]: stopsAt } : undefined;
      else if (truth(value) !== stopsAt) value = right;
    }
    return value;
  };
  const either = (): unknown => chain("||", true, () => chain("&&", false, comparison));
  const comparison = (): unknown => {
    const left = operand();
    const operator = ["==", "!=", "<", ">", "<=", ">="].find(take);
    if (operator === undefined) return left;
    const right = operand();
    if (!isKnown(left) || !isKnown(right) || /[<>]/.test(operator)) return undefined;
    return equal(left, right) === (operator === "==");
  };
  const operand = (): unknown => {
    const token = tokens.pop() ?? "";
    if (token === "!") {
      const value = truth(operand());
      return value === undefined ? undefined : !value;
    }
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (token !== "(" && !take("(")) return /^-?\d/.test(token) ? token : valueNamed(token, contexts);
    const args: unknown[] = [];
    while (tokens.length > 0 && !take(")")) if (!take(",")) args.push(either());
    if (token === "(") return args.length === 1 ? args[0] : undefined;
    return args.every(isKnown) ? lookUp(FUNCTIONS, token.toLowerCase())?.(...args) : undefined;
  };

  const value = either();
  return tokens.length === 0 ? value : undefined;
}

function valueNamed(path: string, contexts: Contexts): unknown {
  if (Object.hasOwn(LITERALS, path)) return LITERALS[path];
  const keys = path.split(".");
  let value: unknown = contexts;
  for (const key of keys) {
    if (!isObject(value)) return value === null || Array.isArray(value) ? value : undefined;
    const isComplete = value !== contexts && COMPLETE.includes(keys[0] ?? "");
    value = Object.hasOwn(value, key) ? value[key] : isComplete ? null : undefined;
  }
  return value;
}

function isKnown(value: unknown): boolean {
  if (typeof value === "string") return !value.includes(CI_VALUE) && !value.includes(CI_SECRET);
  return value !== undefined && !(isObject(value) && PARTLY in value);
}

/** The file's booleans were read as text. */
function truth(value: unknown): boolean | undefined {
  if (isObject(value) && PARTLY in value) return value[PARTLY] === true;
  return isKnown(value) ? Boolean(value) && value !== "false" && value !== "0" : undefined;
}

function equal(left: unknown, right: unknown): boolean {
  if (left === OUR_NAME || right === OUR_NAME) return true;
  if (typeof left === "boolean" || typeof right === "boolean") return truth(left) === truth(right);
  return lower(left) === lower(right);
}

function asText(value: unknown): string {
  if (value === null) return "";
  // Variables that repeat each other would otherwise grow without end.
  if (typeof value === "string") return value.length <= MAX_LENGTH ? value : CI_VALUE;
  return typeof value === "boolean" || typeof value === "number" ? String(value) : CI_VALUE;
}
