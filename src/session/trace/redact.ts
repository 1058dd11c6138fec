import { asArray, asObject, type JsonObject } from "../../util/json.ts";
import type { Trace } from "./format.ts";

export type Redactor = (text: string) => string;

/** Keeps the shape of one of our own traces (times, tool names, outcomes) and none of its words, paths or ids. */
export function redactTrace(trace: Trace, hide: Redactor): Trace {
  const hidden = (value: unknown) => (value === null ? null : hide(String(value)));
  const allHidden = (values: unknown) => mapValues(asObject(values), hidden);
  const { tool_use_ids, step_flags, subagents } = asObject(trace.meta.proof_of_done);
  const children = asArray(subagents).map((child) => allHidden(child));
  return {
    ...trace,
    trace_id: hide(trace.trace_id),
    task: { ...trace.task, id: hide(trace.task.id), instruction: hide(trace.task.instruction) },
    steps: trace.steps.map((step) => ({
      ...step,
      content: hidden(step.content),
      args: step.args && allHidden(step.args),
      output: step.output && { ...step.output, text: hidden(step.output.text) },
      error: hidden(step.error),
    })),
    final_claim: {
      text: hide(trace.final_claim.text),
      claims: trace.final_claim.claims.map(({ type, subject }) => ({
        type,
        subject: { rule: subject.rule, quote: hidden(subject.quote) },
      })),
    },
    meta: {
      proof_of_done: {
        tool_use_ids: allHidden(tool_use_ids),
        step_flags: mapValues(asObject(step_flags), (flags) =>
          mapValues(asObject(flags), (flag) => (typeof flag === "string" ? undefined : flag), "entry"),
        ),
        subagents: children.length > 0 ? children : undefined,
      },
    },
  };
}

function mapValues(object: JsonObject, change: (value: unknown) => unknown, keptKey?: string): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, key === keptKey ? value : change(value)]),
  );
}
