import { isObject } from "../../util/json.ts";
import { clip } from "../../util/text.ts";
import { STEP_KINDS, STEP_ROLES, TRACE_SCHEMA } from "./format.ts";

export interface Violation {
  pointer: string;
  message: string;
}

type Rule = (value: unknown, pointer: string) => Violation[];

/** Where a value departs from `agent-trace/v1`, sorted by pointer. The format's conventions are not enforced. */
export function violationsOf(value: unknown): Violation[] {
  return TRACE(value, "")
    .map(({ pointer, message }) => ({ pointer: pointer || "/", message }))
    .sort((a, b) => Number(a.pointer > b.pointer) - Number(a.pointer < b.pointer));
}

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const text = must("a string", (value) => typeof value === "string");
const name = must("a string that is not empty", (value) => typeof value === "string" && value !== "");
const textOrNull = must("a string or null", (value) => value === null || typeof value === "string");
const anyObject = must("an object", isObject);
const objectOrNull = must("an object or null", (value) => value === null || isObject(value));

const STEP = record({
  i: must("an integer, 0 or more", (value) => Number.isInteger(value) && Number(value) >= 0),
  ts: must("a time such as 2026-03-02T09:15:00Z", (value) => typeof value === "string" && TIME.test(value)),
  kind: oneOf(...STEP_KINDS),
  role: oneOf(...STEP_ROLES),
  name: textOrNull,
  content: textOrNull,
  args: objectOrNull,
  ok: must("true, false or null", (value) => value === null || typeof value === "boolean"),
  output: objectOrNull,
  error: textOrNull,
});

const TRACE = record({
  schema: oneOf(TRACE_SCHEMA),
  trace_id: name,
  source: name,
  task: record({ id: text, domain: oneOf("booking", "crm", "coding", "browser", "other"), instruction: text }),
  steps: list(STEP),
  final_claim: record({ text, claims: list(record({ type: name, subject: anyObject })) }),
  ground_truth: record(
    { outcome: oneOf("success", "failure", "unknown"), checked_by: oneOf("state_probe", "human", "none") },
    { details: anyObject },
  ),
  meta: anyObject,
});

function must(expected: string, holds: (value: unknown) => boolean): Rule {
  return (value, pointer) => (holds(value) ? [] : [{ pointer, message: `must be ${expected}` }]);
}

function oneOf(...choices: string[]): Rule {
  const listed = choices.map((choice) => `"${choice}"`).join(", ");
  return must(choices.length > 1 ? `one of ${listed}` : listed, (value) => choices.some((choice) => choice === value));
}

function list(item: Rule): Rule {
  return (value, pointer) =>
    Array.isArray(value)
      ? value.flatMap((element, index) => item(element, `${pointer}/${index}`))
      : [{ pointer, message: "must be an array" }];
}

function record(required: Record<string, Rule>, optional: Record<string, Rule> = {}): Rule {
  const rules = new Map(Object.entries({ ...required, ...optional }));
  return (value, pointer) => {
    if (!isObject(value)) return anyObject(value, pointer);
    const missing = Object.keys(required).filter((key) => !Object.hasOwn(value, key));
    return [
      ...missing.map((key) => ({ pointer, message: `the required key "${key}" is missing` })),
      ...Object.keys(value).flatMap(
        (key) =>
          rules.get(key)?.(value[key], `${pointer}/${key}`) ?? {
            pointer,
            message: `unknown key ${JSON.stringify(clip(key, 60))}`,
          },
      ),
    ];
  };
}
