import type { Call, FileEdit, Result } from "../../model/step.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { editEffect } from "./edit-effect.ts";

export const MAX_COMMAND = 64_000;
const HEAD = 1000;
const TAIL = 4000;

/** A call as it may be kept on disk: no file contents and no secrets. */
export function storableCall(call: Call): Call {
  switch (call.kind) {
    case "shell":
      return { ...call, command: maskSecrets(call.command.slice(0, MAX_COMMAND)) };
    case "edit":
      return { ...call, edits: call.edits.map(storableEdit) };
    case "tool":
      return { ...call, input: maskSecrets(call.input) };
    default:
      return call;
  }
}

/** A result as it may be kept on disk: the two ends of its output, or none of it. */
export function storableResult(result: Result, keepOutput: boolean): Result {
  const whole = keepOutput ? result.output : undefined;
  const isLong = whole !== undefined && whole.length > HEAD + TAIL;
  const output = isLong ? `${whole.slice(0, HEAD)}\n${whole.slice(-TAIL)}` : whole;
  return {
    ...result,
    output: output && maskSecrets(output),
    lost: result.lost ?? (isLong ? "middle" : undefined),
    edits: result.edits?.map(storableEdit),
  };
}

export function storableEdit({ path, action, before, after, effect }: FileEdit): FileEdit {
  return { path, action, effect: effect ?? editEffect(path, before, after) };
}
