import { asTime, isObject, type JsonObject } from "../../util/json.ts";

const ZONED = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)$/i;
const EPOCH = /^[1-9]\d{9}(?:\d{3})?(?:\.\d+)?$/;

/** A trace with each time that can mean only one moment spelled as the format wants. Any other is left to be refused. */
export function withStandardTimes(trace: JsonObject): JsonObject {
  if (!Array.isArray(trace.steps)) return trace;
  const steps = trace.steps.map((step) => (isObject(step) && "ts" in step ? { ...step, ts: standard(step.ts) } : step));
  return { ...trace, steps };
}

function standard(time: unknown): unknown {
  if (typeof time !== "string" && typeof time !== "number") return time;
  if (EPOCH.test(String(time))) return new Date(asTime(time) ?? 0).toISOString();
  const [, day, minute, seconds = ":00", hours = "+00", minutes = "00"] = ZONED.exec(String(time)) ?? [];
  return day === undefined ? time : `${day}T${minute}${seconds}${hours}:${minutes}`;
}
