import type { Result, StepBody } from "../../model/step.ts";
import { asString } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { forgetProcess, type Process, rememberProcess, type State } from "./state.ts";

const MAX_POLLED_OUTPUT = 12_000;
const MAX_KEYSTROKES = 3;

export function typedSteps(chars: unknown): StepBody[] {
  const mayBeCommand = (asString(chars) ?? "").trim().length > MAX_KEYSTROKES;
  return mayBeCommand ? [{ type: "gap", why: "text was typed into a running program" }] : [];
}

/** `answer` has only the output that is new. With the status `unknown`, the command may or may not have ended. */
export function polledSteps(processId: string, answer: Result | undefined, state: State): StepBody[] {
  const running = state.processes.find(({ id }) => id === processId);
  if (running === undefined || answer === undefined) return [];
  if (answer.status === "background" || answer.status === "unknown") return [stillRunning(running, answer, state)];
  forgetProcess(state, running.id);
  return [{ type: "result", id: running.callId, result: withEarlier(running, answer) }];
}

/** Each poll shows only what is new, so the end of what came before is kept for the next. */
export function stillRunning(running: Process, answer: Result, state: State): StepBody {
  const chunk = answer.output ?? "";
  const isShort = answer.output === undefined || answer.lost === "start" || answer.lost === "end";
  const isClipped = running.isClipped || isShort || running.output.length + chunk.length > MAX_POLLED_OUTPUT;
  const kept = running.output + maskSecrets(chunk.slice(-MAX_POLLED_OUTPUT));
  rememberProcess(state, { ...running, output: kept.slice(-MAX_POLLED_OUTPUT), isClipped });
  const result = withEarlier(running, answer);
  return {
    type: "result",
    id: running.callId,
    result: answer.status === "unknown" ? { ...result, task: running.callId } : result,
  };
}

function withEarlier({ output, isClipped }: Process, answer: Result): Result {
  const lost = answer.output === undefined || answer.lost === "end" ? "end" : isClipped ? "start" : answer.lost;
  return { ...answer, output: output + (answer.output ?? ""), lost };
}
