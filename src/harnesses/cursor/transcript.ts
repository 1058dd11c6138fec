import type { Call, Step } from "../../model/step.ts";
import { parsePatch } from "../../tools/shell/patch.ts";
import { asArray, asObject, asString, type JsonObject } from "../../util/json.ts";
import { lookUp } from "../../util/tables.ts";
import type { TranscriptFormat } from "../harness.ts";
import { toolCall } from "../tool-call.ts";
import { scanSteps } from "../transcript-file.ts";
import { pathIn } from "./folders.ts";
import { isOurFollowUp, withoutReasoning } from "./messages.ts";
import { toCall } from "./tools.ts";

interface State {
  calls: number;
  /** The transcript names its workspace nowhere, so this is the first folder that a command ran in. */
  cwd: string;
}

/** The model's names for the tools that hooks know by others. */
const HOOK_NAMES: Record<string, string> = { ReadFile: "Read", Subagent: "Task", EditNotebook: "Write" };

/** It holds no results, so a call that failed or was refused looks like one that worked. */
export const transcriptFormat: TranscriptFormat<State> = {
  id: "cursor",
  recognises: (records) =>
    records.some(
      ({ role, type, message }) =>
        (role === "user" || role === "assistant") && type === undefined && Array.isArray(asObject(message).content),
    ),
  initialState: () => ({ calls: 0, cwd: "" }),
  read,
};

/** Read afresh each time, since Cursor rewrites the file. A missing file has no steps. */
export async function transcriptSteps(path: string | undefined): Promise<Step[]> {
  const steps: Step[] = [];
  if (path) await scanSteps(path, transcriptFormat, { onStep: (step) => void steps.push(step) }).catch(() => undefined);
  return steps;
}

function read(record: JsonObject, state: State): Step[] {
  if (record.type === "turn_ended")
    return [{ type: "notice", kind: record.status === "success" ? "notification" : "interrupt" }];
  const blocks = asArray(asObject(record.message).content).map(asObject);
  const text = blocks.flatMap((block) => (block.type === "text" ? (asString(block.text) ?? []) : [])).join("\n");
  if (record.role === "user") return [userStep(text)];
  if (record.role !== "assistant") return [];
  const said = withoutReasoning(text);
  const calls = blocks.filter(({ type }) => type === "tool_use").flatMap((block) => callSteps(block, state));
  return said ? [{ type: "message", text: said }, ...calls] : calls;
}

/** Attached files and rules stand outside the tag, and are not the person's words. */
function userStep(whole: string): Step {
  const start = whole.lastIndexOf("<user_query>");
  const inner = start < 0 ? whole : whole.slice(start + "<user_query>".length);
  const text = (inner.split("</user_query>")[0] ?? "").trim();
  return isOurFollowUp(text) ? { type: "notice", kind: "feedback" } : { type: "prompt", text };
}

function callSteps(block: JsonObject, state: State): Step[] {
  const call = modelCall(asString(block.name) ?? "", block.input, state.cwd);
  if (!call) return [{ type: "notice", kind: "step" }];
  const id = `call-${++state.calls}`;
  const steps: Step[] = [
    { type: "call", id, call },
    { type: "result", id, result: { status: "unknown" } },
  ];
  if (state.cwd !== "" || call.kind !== "shell" || call.cwd === "") return steps;
  state.cwd = call.cwd;
  return [{ type: "session", cwd: call.cwd }, ...steps];
}

function modelCall(name: string, given: unknown, cwd: string): Call | undefined {
  const input = asObject(given);
  switch (name) {
    case "ApplyPatch":
      return { kind: "edit", edits: parsePatch(asString(given) ?? asString(input.patch) ?? "", cwd) };
    case "StrReplace": {
      const [before, after] = [asString(input.old_string), asString(input.new_string)];
      return {
        kind: "edit",
        edits: [{ path: pathIn(cwd, asString(input.path) ?? ""), action: "update", before, after }],
      };
    }
    case "CallMcpTool":
      return toolCall(`mcp__${asString(input.toolName) ?? ""}`, asObject(input.arguments), cwd);
    default:
      return toCall(lookUp(HOOK_NAMES, name) ?? name, input, cwd);
  }
}
