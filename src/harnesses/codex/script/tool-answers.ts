import { isIdleTool } from "../tool-names.ts";
import { OTHER_MEMBERS } from "./holes.ts";
import type { Action, Run } from "./run.ts";
import { type Answer, Dict, Figure, Promised, Thrown, UNKNOWN, type Value } from "./values.ts";

const BREAK = "(?:\\n|\\\\n)";
const HEADER_REST = `${BREAK}Wall time: [^\\n\\\\]*${BREAK}(?:Total output lines: \\d+${BREAK})?Output:${BREAK}?`;

/** `tools.<tool>(input)`: notes the call, and gives an answer whose particulars are holes. */
export function callTool(run: Run, tool: string, input: Value): Value {
  run.noteOverlap();
  if (run.isDoubtful) {
    run.mayHideCalls ||= !isIdleTool(tool);
    return UNKNOWN;
  }
  // The script may use the same object again, with other contents.
  const given = input instanceof Dict ? (run.spoiled.has(input) ? UNKNOWN : new Dict(input.fields)) : input;
  const polled = tool === "write_stdin" ? polledAction(run, given) : undefined;
  const action = polled ?? { tool, input: given, answers: [] };
  if (polled === undefined) run.actions.push(action);
  const answer: Answer = { action: run.actions.indexOf(action) };
  if (action.answers.push(answer) > run.known.maxPolls) answer.isRunning = false;
  return new Promised(() => {
    answer.settled ??= mayReject(tool, run.known.error) && run.choose() ? "rejected" : "fulfilled";
    if (answer.settled === "rejected") throw new Thrown(errorOf(run, tool, answer));
    return answerOf(run, tool, answer);
  });
}

/** The action of this script that a `write_stdin` only waits for. */
function polledAction(run: Run, input: Value): Action | undefined {
  const { session_id: session, chars } = input instanceof Dict ? input.fields : new Dict().fields;
  if (chars) return undefined;
  if (session instanceof Figure) return run.actions[session.answer.action];
  return run.actions.find(
    (other) => other.tool === "write_stdin" && other.input instanceof Dict && other.input.fields.session_id === session,
  );
}

/** A failed `shell_command` or patch throws. Other tools do so seldom, so only where the script ended in such an error. */
function mayReject(tool: string, error: string | undefined): boolean {
  return tool === "shell_command" || tool === "apply_patch" || isOtherToolError(error);
}

function isOtherToolError(error: string | undefined): boolean {
  return error !== undefined && !/^(?:\w*Error\b|Exit code: |apply_patch)/.test(error);
}

function errorOf(run: Run, tool: string, answer: Answer): string {
  if (isOtherToolError(run.known.error)) return run.holes.mark({ answer, field: "error" });
  return tool === "shell_command" ? report(run, answer, "(-?[1-9]\\d*)") : `apply_patch${run.holes.mark()}`;
}

function answerOf(run: Run, tool: string, answer: Answer): Value {
  if (tool === "shell_command") return report(run, answer, "(-?\\d+)");
  if (tool !== "exec_command" && tool !== "write_stdin") return UNKNOWN;
  const other = new Figure(answer, "other");
  return new Dict({
    [`${OTHER_MEMBERS}1`]: other,
    exit_code: new Figure(answer, "exit_code"),
    session_id: new Figure(answer, "session_id"),
    [`${OTHER_MEMBERS}2`]: other,
    output: run.holes.mark({ answer, field: "output" }),
    [`${OTHER_MEMBERS}3`]: other,
  });
}

function report({ holes }: Run, answer: Answer, exitCode: string): string {
  const status = holes.mark({ pattern: exitCode, answer, field: "exit_code" });
  return `Exit code: ${status}${holes.mark({ pattern: HEADER_REST })}${holes.mark({ answer, field: "output" })}`;
}
