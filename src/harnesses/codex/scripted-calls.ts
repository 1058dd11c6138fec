import type { Call, Result, StepBody } from "../../model/step.ts";
import { IN_SCRIPT } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { asLabel, asNumber } from "../../util/json.ts";
import { parseOutput, refusal } from "./answers.ts";
import { polledSteps, stillRunning, typedSteps } from "./processes.ts";
import type { ScriptCall, ScriptReading } from "./script-types.ts";
import type { Cell, State } from "./state.ts";
import { subagentEnd } from "./subagents.ts";
import { FOLLOW_UP_TOOLS, isIdleTool } from "./tool-names.ts";
import { exitResult, toCall } from "./tools.ts";

export const UNREAD_SCRIPT: StepBody = { type: "gap", why: "Codex did not record the commands that a script ran" };

const DEFAULT_YIELD_MS = 10_000;
const LONGEST_YIELD_MS = 30_000;

/** The steps of a script that has ended, less those that Codex recorded while it ran. */
export function scriptedSteps({ calls, doubted, isWhole }: ScriptReading, cell: Cell, state: State): StepBody[] {
  const recordsCommands = cell.recorded.some(({ key }) => key.startsWith("shell"));
  const acts = calls.filter(({ tool }) => !isIdleTool(tool));
  const twins = acts.map((scripted) => takeTwin(scripted, cell));
  const steps = acts.flatMap((scripted, index) => {
    if (twins[index] || (recordsCommands && scripted.tool === "shell_command")) return [];
    if (scripted.tool === "write_stdin") return pollSteps(scripted, state);
    // These steps are written when the script ends, but each began before the next that has a time of its own.
    const next = twins.slice(index).find((twin) => twin?.at !== undefined)?.at;
    const startedAt = next === undefined ? (cell.wasOvertaken ? cell.at : undefined) : next - 1;
    return callSteps(`${cell.id}${IN_SCRIPT}${index}`, scripted, cell, startedAt, state);
  });
  if (steps.some(({ type }) => type === "call")) for (const other of state.cells) other.wasOvertaken = true;
  const closed = calls.flatMap(({ tool, input }) => (tool === "close_agent" ? subagentEnd(input.target, state) : []));
  const hidesCalls = doubted.some(({ tool }) => !isIdleTool(tool) && !(recordsCommands && tool === "shell_command"));
  return [...steps, ...closed, ...(isWhole && !hidesCalls ? [] : [UNREAD_SCRIPT])];
}

/** Equal for a call as a script made it and as Codex recorded it. */
export function keyOf(call: Call): string {
  if (call.kind === "shell") return `shell ${shortHash(call.command)}`;
  // Codex writes an MCP tool's name in more than one way.
  return call.kind === "tool" ? call.name.toLowerCase().replace(/[^a-z\d]/g, "") : call.kind;
}

function takeTwin({ tool, input }: ScriptCall, { cwd, recorded }: Cell): Cell["recorded"][number] | undefined {
  const key = keyOf(toCall(tool, input, cwd));
  const index = recorded.findIndex((other) => other.key === key);
  return index < 0 ? undefined : recorded.splice(index, 1)[0];
}

function callSteps(
  id: string,
  scripted: ScriptCall,
  cell: Cell,
  startedAt: number | undefined,
  state: State,
): StepBody[] {
  const { tool, input, session } = scripted;
  const named: Call = FOLLOW_UP_TOOLS.includes(tool) ? { kind: "subagent" } : toCall(tool, input, cell.cwd);
  const call: Call = scripted.isComputed
    ? { kind: "tool", name: tool, input: JSON.stringify(input).slice(0, 600) }
    : named;
  const result =
    call.kind === "shell" ? commandResult(scripted, mayHaveYielded(scripted, cell)) : otherResult(scripted, call);
  const isOpen = session !== undefined && (result.status === "background" || result.status === "unknown");
  return [
    { type: "call", id, call, startedAt },
    isOpen ? stillRunning({ id: session, callId: id, output: "" }, result, state) : { type: "result", id, result },
  ];
}

function pollSteps(scripted: ScriptCall, state: State): StepBody[] {
  const { input, isComputed } = scripted;
  const session = asLabel(input.session_id);
  if (!isComputed)
    return [...typedSteps(input.chars), ...polledSteps(session, commandResult({ ...scripted, session }, true), state)];
  // Any of the running commands may be the one whose end the agent saw.
  const open = state.processes.flatMap(({ id }) => polledSteps(id, { status: "unknown" }, state));
  return [...open, UNREAD_SCRIPT];
}

function commandResult({ end, exitCode, session, output, lost, error }: ScriptCall, mayRunOn: boolean): Result {
  if (error !== undefined) {
    const report = parseOutput(error);
    return report.exitCode === undefined
      ? { status: refusal(error) ?? "unknown" }
      : exitResult(report.exitCode, report.output);
  }
  const result = exitResult(exitCode, output);
  const shown = { ...result, lost: lost ?? result.lost };
  if (exitCode !== undefined || end === "ended") return shown;
  if (end === "failed") return { ...shown, status: "failed" };
  // Without its id, no later poll could be seen to end it.
  if (end === "running" && session !== undefined) return { ...shown, status: "background" };
  return mayRunOn || end === "running" ? { ...shown, lost: "end" } : shown;
}

/** A command that outlasts its wait gives the output so far, which looks like any other. */
function mayHaveYielded({ tool, input }: ScriptCall, { seconds }: Cell): boolean {
  const waitMs = Math.min(asNumber(input.yield_time_ms) ?? DEFAULT_YIELD_MS, LONGEST_YIELD_MS);
  return tool === "exec_command" && seconds * 1000 >= waitMs - 50;
}

function otherResult({ settled, error }: ScriptCall, { kind }: Call): Result {
  if (settled === "rejected") return { status: kind === "subagent" ? "denied" : (refusal(error ?? "") ?? "failed") };
  return { status: settled === "fulfilled" && kind === "edit" ? "ok" : "unknown" };
}
