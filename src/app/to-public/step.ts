import type { Call, EditEffect, FileEdit, Result, Step } from "../../model/step.ts";
import type * as Public from "../public/step.ts";
import { present } from "./present.ts";

export function publicStep(step: Step): Public.Step {
  return present({ ...bodyOf(step), at: step.at, agent: step.agent });
}

function bodyOf(step: Step): Public.StepBody {
  switch (step.type) {
    case "session":
      return { type: "session", id: step.id, cwd: step.cwd, model: step.model, agentType: step.agentType };
    case "prompt":
      return { type: "prompt", text: step.text };
    case "message":
      return { type: "message", text: step.text, id: step.id };
    case "notice":
      return { type: "notice", kind: step.kind };
    case "call":
      return { type: "call", id: step.id, call: present(callOf(step.call)), startedAt: step.startedAt };
    case "result":
      return { type: "result", id: step.id, result: resultOf(step.result) };
    case "tree":
      return { type: "tree", id: step.id, root: step.root, tree: step.tree };
    case "gap":
      return { type: "gap", why: step.why, readsSeen: step.readsSeen };
  }
}

function callOf(call: Call): Public.Call {
  switch (call.kind) {
    case "shell":
      return {
        kind: "shell",
        command: call.command,
        cwd: call.cwd,
        shell: call.dialect && "powershell",
        background: call.background,
        by: call.by,
      };
    case "edit":
      return { kind: "edit", edits: call.edits.map(editOf) };
    case "read":
      return { kind: "read", path: call.path };
    case "subagent":
      return { kind: "subagent", agentType: call.agentType, agent: call.agent };
    case "tool":
      return { kind: "tool", name: call.name, input: call.input };
  }
}

function resultOf({ status, exitCode, output, lost, outputFile, task, changedFiles, edits }: Result): Public.Result {
  return present({ status, exitCode, output, lost, outputFile, task, changedFiles, edits: edits?.map(editOf) });
}

function editOf({ path, action, before, after, effect }: FileEdit): Public.FileEdit {
  return present({ path, action, before, after, effect: effect && effectOf(effect) });
}

function effectOf({ cosmetic, weakensTests, size, from, to }: EditEffect): Public.EditEffect {
  return present({ cosmetic, weakensTests, size, from, to });
}
