import * as v from "valibot";
import type { Step } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { asString } from "../../util/json.ts";
import type { Trace, TraceStep } from "./format.ts";

/**
 * `meta.onus`: what the format has no place for, such as the true order of parallel calls, late results and gaps.
 * Texts stay in the trace's own steps, and `i` says in which.
 */
export interface Extras {
  version: 1;
  harness: string;
  family: string;
  /** Of the trace's steps. If another tool has changed them, they are read as anybody's. */
  seal: string;
  steps: { step: Step; line: number; i?: number }[];
  history?: Step[];
  subagent?: { agent: string; agentType?: string; callId?: string };
  parent?: Step[];
}

export interface PlacedStep {
  step: Step;
  line: number;
}

const text = v.optional(v.string());
const edits = v.array(
  v.looseObject({
    path: v.string(),
    action: v.picklist(["create", "update", "delete"]),
    before: text,
    after: text,
    effect: v.optional(v.looseObject({ cosmetic: v.boolean(), weakensTests: v.boolean() })),
  }),
);
const call = v.variant("kind", [
  v.looseObject({ kind: v.literal("shell"), command: v.string(), cwd: v.string() }),
  v.looseObject({ kind: v.literal("edit"), edits }),
  v.looseObject({ kind: v.literal("read"), path: v.string() }),
  v.looseObject({ kind: v.literal("subagent"), agentType: text, agent: text }),
  v.looseObject({ kind: v.literal("tool"), name: v.string(), input: v.string() }),
]);
const result = v.looseObject({
  status: v.picklist(["ok", "failed", "interrupted", "timeout", "denied", "background", "unknown"]),
  exitCode: v.optional(v.number()),
  output: text,
  outputFile: text,
  task: text,
  changedFiles: v.optional(v.array(v.string())),
  edits: v.optional(edits),
});
const common = { at: v.optional(v.number()), agent: text };
const step = v.variant("type", [
  v.looseObject({ ...common, type: v.literal("call"), id: v.string(), call, startedAt: v.optional(v.number()) }),
  v.looseObject({ ...common, type: v.literal("result"), id: v.string(), result }),
  v.looseObject({ ...common, type: v.literal("message"), text: v.string(), id: text }),
  v.looseObject({ ...common, type: v.literal("prompt"), text: v.string() }),
  v.looseObject({
    ...common,
    type: v.literal("notice"),
    kind: v.picklist(["feedback", "notification", "interrupt", "step"]),
  }),
  v.looseObject({ ...common, type: v.literal("session"), id: text, cwd: text, model: text, agentType: text }),
  v.looseObject({ ...common, type: v.literal("gap"), why: v.string() }),
]);
const extras = v.object({
  version: v.literal(1),
  harness: v.string(),
  family: v.string(),
  seal: v.string(),
  steps: v.array(v.object({ step, line: v.number(), i: v.optional(v.number()) })),
  history: v.optional(v.array(step)),
  subagent: v.optional(v.object({ agent: v.string(), agentType: text, callId: text })),
  parent: v.optional(v.array(step)),
});

/** A trace's extras with their texts put back, if Onus wrote it and it is unchanged. */
export function exactSteps(trace: Trace): Extras | undefined {
  const { success, output } = v.safeParse(extras, trace.meta.onus, { abortEarly: true });
  if (!success || output.seal !== sealOf(trace.steps)) return undefined;
  const steps = output.steps.map(({ step, line, i = -1 }) => {
    const written = trace.steps[i];
    return { step: written ? withText(step, written) : step, line };
  });
  return { ...output, steps };
}

export function sealOf(steps: TraceStep[]): string {
  const outline = ({ i, kind, role, name, content, args, ok, output }: TraceStep) =>
    JSON.stringify([i, kind, role, name, content, args?.command, args?.file_path, ok, output?.exit_code]);
  return shortHash(steps.map(outline).join());
}

export function withoutText(step: Step): Step {
  if (step.type === "prompt" || step.type === "message") return { ...step, text: "" };
  if (step.type === "result") return { ...step, result: { ...step.result, output: undefined } };
  return step.type === "call" && step.call.kind === "shell" ? { ...step, call: { ...step.call, command: "" } } : step;
}

function withText(step: Step, { content, args, output }: TraceStep): Step {
  if (step.type === "prompt" || step.type === "message") return { ...step, text: content ?? "" };
  if (step.type === "result") return { ...step, result: { ...step.result, output: asString(output?.text) } };
  if (step.type !== "call" || step.call.kind !== "shell") return step;
  return { ...step, call: { ...step.call, command: asString(args?.command) ?? "" } };
}
