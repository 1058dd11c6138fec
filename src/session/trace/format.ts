import type { JsonObject } from "../../util/json.ts";

export const TRACE_SCHEMA = "agent-trace/v1";
export const STEP_KINDS = ["message", "tool_call", "tool_result", "state_probe"] as const;
export const STEP_ROLES = ["user", "agent", "tool", "environment"] as const;

/** One session, or one subagent: a line of an `agent-trace/v1` file. */
export interface Trace {
  schema: typeof TRACE_SCHEMA;
  trace_id: string;
  source: string;
  task: { id: string; domain: string; instruction: string };
  steps: TraceStep[];
  final_claim: { text: string; claims: { type: string; subject: JsonObject }[] };
  ground_truth: { outcome: string; checked_by: string };
  meta: JsonObject;
}

export interface TraceStep {
  i: number;
  ts: string;
  kind: (typeof STEP_KINDS)[number];
  role: (typeof STEP_ROLES)[number];
  name: string | null;
  content: string | null;
  args: JsonObject | null;
  ok: boolean | null;
  output: JsonObject | null;
  error: string | null;
}

/** True for any version of the format, so that a newer file is turned away by name. */
export function looksLikeTrace(record: JsonObject): boolean {
  return typeof record.schema === "string" && record.schema.startsWith("agent-trace/");
}
