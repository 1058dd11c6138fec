import { toolCall } from "../../harnesses/tool-call.ts";
import type { Call, FileEdit, Result, StepBody } from "../../model/step.ts";
import { asNumber, asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { normalisePath, resolvePath } from "../../util/paths.ts";
import type { PlacedStep } from "./exact-steps.ts";
import type { Trace, TraceStep } from "./format.ts";

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit", "write_file", "edit_file"];
const READ_TOOLS = ["Read", "read_file"];
/** They only look or keep notes. Any other tool may have run something. */
const IDLE_TOOL = /^(?:Grep|Glob|LS|Todo\w+|Task(?:Create|Update|List|Get|Stop)|ToolSearch|Skill|\w+PlanMode|Other)$/;
const PATCH_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
const CUT_MARK = /\n…\[truncated \d+ chars\]…\n/;

interface TraceLookups {
  flags(step: TraceStep): JsonObject;
  /** The id of the call that a step starts or reports on. */
  idOf(step: TraceStep): string;
  cwd: string;
}

/** Reads a trace by the format's conventions, whoever wrote it. */
export function commonSteps(trace: Trace): PlacedStep[] {
  const ordered = trace.steps.toSorted((a, b) => a.i - b.i);
  const meta = asObject(trace.meta.proof_of_done);
  const flags = (step: TraceStep) => asObject(asObject(meta.step_flags)[step.i]);
  const idOf = (step: TraceStep) => asString(asObject(meta.tool_use_ids)[step.i]) ?? `step-${step.i}`;
  const folder = ordered.map((step) => asString(flags(step).cwd)).find(Boolean);
  const reading = { flags, idOf, cwd: folder ? normalisePath(folder) : "" };
  const id = trace.task.id || trace.trace_id;
  const placed: PlacedStep[] = [{ step: { type: "session", id, cwd: reading.cwd || undefined }, line: 0 }];
  const open: TraceStep[] = [];
  let line = 0;
  for (const [index, step] of ordered.entries()) {
    // An unbroken run of messages is one reply, and so shares a number.
    if (!isAgentText(step) || !isAgentText(ordered[index - 1])) line++;
    // A writer that has no time puts the epoch.
    const at = asTime(step.ts) || undefined;
    for (const body of bodiesOf(step, open, reading)) placed.push({ step: { ...body, at }, line });
  }
  return placed;
}

function isAgentText(step: TraceStep | undefined): boolean {
  return step?.role === "agent" && (step.kind === "message" || step.kind === "state_probe");
}

function bodiesOf(step: TraceStep, open: TraceStep[], reading: TraceLookups): StepBody[] {
  if (step.kind === "tool_result") {
    const answered = takeCall(open, step, reading);
    return answered
      ? [{ type: "result", id: reading.idOf(answered), result: resultOf(step, reading.flags(step)) }]
      : [];
  }
  if (step.kind === "tool_call") {
    if (step.role !== "agent") return [];
    if (open.push(step) > 50) open.shift();
    const call = callOf(step, asString(reading.flags(step).cwd) ?? reading.cwd);
    return [call ? { type: "call", id: reading.idOf(step), call } : { type: "notice", kind: "step" }];
  }
  const text = step.content ?? "";
  if (step.role === "agent" || step.role === "user") {
    open.length = 0;
    if (step.role === "agent") return [{ type: "message", text }];
    return [text.startsWith("[Request interrupted") ? { type: "notice", kind: "interrupt" } : { type: "prompt", text }];
  }
  const { entry } = reading.flags(step);
  if (entry === "hook_feedback") return [{ type: "notice", kind: "feedback" }];
  if (entry === "bash_mode") return [{ type: "gap", why: "the person ran a command that the trace does not show" }];
  if (entry !== "task_notification") return [];
  return [
    { type: "notice", kind: "notification" },
    { type: "result", id: reading.idOf(step), result: notified(text) },
  ];
}

/** By convention the call just before. A writer that keeps parallel calls in their true order is understood too. */
function takeCall(open: TraceStep[], result: TraceStep, { idOf }: TraceLookups): TraceStep | undefined {
  const byId = open.findLastIndex((call) => idOf(call) === idOf(result));
  const index = byId >= 0 ? byId : open.findLastIndex(({ name }) => name === result.name);
  return open.splice(index, 1)[0];
}

function callOf({ name, args, content }: TraceStep, folder: string): Call | undefined {
  const [tool, input, cwd] = [name ?? "", args ?? {}, folder && normalisePath(folder)];
  const command = asString(input.command);
  const dialect = /^(?:powershell|pwsh)$/i.test(tool) ? "powershell" : undefined;
  if (command) return { kind: "shell", command, cwd, dialect, background: input.run_in_background === true };
  if (tool === "apply_patch") return { kind: "edit", edits: patched(asString(input.input) ?? content ?? "", cwd) };
  if (tool === "Agent" || tool === "Task") return { kind: "subagent", agentType: asString(input.subagent_type) };
  const written = [input.file_path, input.path, input.notebook_path, input.filename].map(asString).find(Boolean);
  const path = written && resolvePath(cwd, written);
  if (path && READ_TOOLS.includes(tool)) return { kind: "read", path };
  if (path && EDIT_TOOLS.includes(tool)) {
    const [before, after] = [asString(input.old_string), asString(input.new_string) ?? asString(input.content)];
    return { kind: "edit", edits: [{ path, action: "update", before, after }] };
  }
  return IDLE_TOOL.test(tool) ? undefined : toolCall(tool, input, cwd);
}

function patched(patch: string, cwd: string): FileEdit[] {
  return [...patch.matchAll(PATCH_HEADER)].map(([, header, path = ""]) => ({
    path: resolvePath(cwd, path.trim()),
    action: header === "Delete File" ? "delete" : header === "Update File" ? "update" : "create",
  }));
}

function resultOf({ ok, output, error }: TraceStep, flags: JsonObject): Result {
  const exitCode = asNumber(output?.exit_code);
  const text = asString(output?.text) ?? error ?? undefined;
  const seen = { exitCode, output: text, lost: text && CUT_MARK.test(text) ? ("middle" as const) : undefined };
  if (flags.timed_out === true) return { ...seen, status: "timeout" };
  if (flags.interrupted === true) return { ...seen, status: "interrupted" };
  if (flags.background === true) return { ...seen, status: "background" };
  if (ok === false || exitCode) return { ...seen, status: "failed" };
  return { ...seen, status: ok === true || exitCode === 0 ? "ok" : "unknown" };
}

function notified(summary: string): Result {
  const ending = summary.slice(-80);
  const exit = /exit code (\d+)/.exec(ending)?.[1];
  if (exit !== undefined) return { status: exit === "0" ? "ok" : "failed", exitCode: Number(exit) };
  return { status: /\b(?:killed|stopped)\W*$/.test(ending) ? "interrupted" : "unknown" };
}
