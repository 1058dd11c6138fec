import type { Call, FileEdit, Result } from "../../model/step.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { editEffect } from "./edit-effect.ts";
import { isSecretFile, mayBeLog } from "./file-roles.ts";

export const MAX_COMMAND = 64_000;
const HEAD = 1000;
const TAIL = 4000;
const MARGIN = 1000;

/** A call as it may be kept on disk: no file contents and no secrets. */
export function storableCall(call: Call): Call {
  switch (call.kind) {
    case "shell":
      return { ...call, command: maskSecrets(call.command.slice(0, MAX_COMMAND)) };
    case "edit":
      return { ...call, edits: call.edits.map(storableEdit) };
    case "tool":
      return { kind: "tool", name: call.name, input: maskSecrets(call.input) };
    default:
      return call;
  }
}

/** What a file's read or an edit showed is no evidence, unless the file is a log. */
export function showsEvidence(call: Call): boolean {
  if (call.kind === "read") return mayBeLog(call.path) && !isSecretFile(call.path);
  return call.kind === "shell" || call.kind === "tool";
}

/** A result as it may be kept on disk, with at most `head` and `tail` characters of its output's two ends. */
export function storableResult(result: Result, head = HEAD, tail = TAIL): Result {
  const whole = result.output;
  const isLong = whole !== undefined && whole.length > head + tail;
  // Masked before the cut, which could part a secret from its name.
  const output = isLong
    ? `${maskSecrets(whole.slice(0, head + MARGIN)).slice(0, head)}\n${maskSecrets(whole.slice(-tail - MARGIN)).slice(-tail)}`
    : whole && maskSecrets(whole);
  return {
    ...result,
    output,
    lost: result.lost ?? (isLong ? "middle" : undefined),
    edits: result.edits?.map(storableEdit),
  };
}

export function storableEdit({ path, action, before, after, effect }: FileEdit): FileEdit {
  return { path, action, effect: effect ?? editEffect(path, before, after) };
}
