import type { Step } from "../../model/step.ts";
import { isObject, type JsonObject } from "../../util/json.ts";

type Test = (value: unknown) => boolean;

/** Whether a stored step can be folded safely. Fields that this version does not know are let through. */
export function isStep(value: unknown): value is Step {
  return (
    isObject(value) && mayHave(value, isNumber, "at", "startedAt") && mayHave(value, isText, "agent") && hasBody(value)
  );
}

function hasBody(step: JsonObject): boolean {
  switch (step.type) {
    case "session":
      return mayHave(step, isText, "id", "cwd", "model", "agentType");
    case "prompt":
    case "message":
      return isText(step.text);
    case "call":
      return isText(step.id) && isObject(step.call) && isCall(step.call);
    case "result":
      return isText(step.id) && isObject(step.result) && isResult(step.result);
    case "tree":
      return [step.id, step.root, step.tree].every(isText);
    case "gap":
      return isText(step.why);
    default:
      return step.type === "notice";
  }
}

function isCall(call: JsonObject): boolean {
  switch (call.kind) {
    case "shell":
      return isText(call.command) && isText(call.cwd);
    case "edit":
      return areEdits(call.edits);
    case "read":
      return isText(call.path);
    case "tool":
      return isText(call.name) && isText(call.input);
    default:
      return call.kind === "subagent" && mayHave(call, isText, "agent", "agentType");
  }
}

function isResult(result: JsonObject): boolean {
  return (
    isText(result.status) &&
    mayHave(result, isNumber, "exitCode") &&
    mayHave(result, isText, "output", "outputFile", "task") &&
    mayHave(result, (files) => Array.isArray(files) && files.every(isText), "changedFiles") &&
    mayHave(result, areEdits, "edits")
  );
}

function areEdits(edits: unknown): boolean {
  return (
    Array.isArray(edits) &&
    edits.every((edit) => isObject(edit) && isText(edit.path) && mayHave(edit, isObject, "effect"))
  );
}

function mayHave(record: JsonObject, test: Test, ...keys: string[]): boolean {
  return keys.every((key) => record[key] === undefined || test(record[key]));
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isNumber(value: unknown): boolean {
  return typeof value === "number";
}
