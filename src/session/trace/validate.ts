import * as v from "valibot";
import { isObject } from "../../util/json.ts";
import { clip } from "../../util/text.ts";
import { STEP_KINDS, STEP_ROLES, TRACE_SCHEMA } from "./format.ts";

export interface Violation {
  pointer: string;
  message: string;
}

/** Where a value departs from `agent-trace/v1`, sorted by pointer. The format's conventions are not enforced. */
export function violationsOf(value: unknown): Violation[] {
  return (v.safeParse(TRACE, value).issues ?? [])
    .map(violationOf)
    .sort((a, b) => Number(a.pointer > b.pointer) - Number(a.pointer < b.pointer));
}

/** A missing or unknown key is a fault of the object that should or should not hold it. */
function violationOf({ type, path, message }: v.BaseIssue<unknown>): Violation {
  const keys = path?.map(({ key }) => String(key)) ?? [];
  if (type !== "object" && type !== "never") return { pointer: `/${keys.join("/")}`, message };
  const key = JSON.stringify(clip(keys.pop() ?? "", 60));
  return {
    pointer: `/${keys.join("/")}`,
    message: type === "never" ? `unknown key ${key}` : `the required key ${key} is missing`,
  };
}

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const text = v.string("must be a string");
const name = v.message(v.pipe(v.string(), v.nonEmpty()), "must be a string that is not empty");
const textOrNull = v.nullable(v.string("must be a string or null"));
const anyObject = v.custom(isObject, "must be an object");
const objectOrNull = v.nullable(v.custom(isObject, "must be an object or null"));

const STEP = record({
  i: v.custom((value) => Number.isInteger(value) && Number(value) >= 0, "must be an integer, 0 or more"),
  ts: v.message(v.pipe(v.string(), v.regex(TIME)), "must be a time such as 2026-03-02T09:15:00Z"),
  kind: oneOf(...STEP_KINDS),
  role: oneOf(...STEP_ROLES),
  name: textOrNull,
  content: textOrNull,
  args: objectOrNull,
  ok: v.nullable(v.boolean("must be true, false or null")),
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
  ground_truth: record({
    outcome: oneOf("success", "failure", "unknown"),
    checked_by: oneOf("state_probe", "human", "none"),
    details: v.optional(anyObject),
  }),
  meta: anyObject,
});

function oneOf(...choices: string[]): v.GenericSchema {
  const listed = choices.map((choice) => `"${choice}"`).join(", ");
  return v.picklist(choices, `must be ${choices.length > 1 ? "one of " : ""}${listed}`);
}

function list(item: v.GenericSchema): v.GenericSchema {
  return v.array(item, "must be an array");
}

/** `strictObject` would take an array for an object, and name only the first unknown key. */
function record(entries: v.ObjectEntries): v.GenericSchema {
  return v.lazy((value) => {
    if (!isObject(value)) return anyObject;
    const unknown = Object.keys(value).filter((key) => !Object.hasOwn(entries, key));
    return v.object({ ...entries, ...Object.fromEntries(unknown.map((key) => [key, v.never()])) });
  });
}
