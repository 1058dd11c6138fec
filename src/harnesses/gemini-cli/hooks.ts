import { sessionMemory } from "../../host/state/session-memory.ts";
import { sessionFolder } from "../../host/state/state-folder.ts";
import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";
import { asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { AdapterContext, HookAdapter, HookCall } from "../harness.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { reportOf, textOf, typedText, unwrapped } from "./text.ts";
import { backgroundSteps, callSteps, resultSteps, toCalls } from "./tools.ts";

export const hooks: HookAdapter = { toEvent, complete, reply };

type Particulars = EventBody & { steps: Step[] };

const HARNESS = "gemini-cli";
const TAKES_CONTEXT = ["SessionStart", "BeforeAgent", "AfterTool"];

function toEvent(payload: JsonObject, call: HookCall): HookEvent | undefined {
  const cwd = normalisePath(asString(payload.cwd) || call.env.GEMINI_CWD || process.cwd());
  const found = particulars(payload, cwd, call.now);
  if (!found) return undefined;
  const { hook_event_name: name, timestamp } = payload;
  return {
    ...found,
    harness: HARNESS,
    sessionId: sessionIdOf(payload, call),
    cwd,
    transcriptPath: asString(payload.transcript_path) || undefined,
    at: call.now,
    // Every hook of one event gets the same time.
    deliveryKey: timestamp === undefined ? undefined : `${name} ${asLabel(timestamp)} ${toolKey(payload)}`,
    steps: found.steps.map((step) => ({ ...step, at: call.now })),
  };
}

function particulars(payload: JsonObject, cwd: string, now: number): Particulars | undefined {
  const [tool, input] = [asString(payload.tool_name) ?? "", asObject(payload.tool_input)];
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { type: "session-start", steps: [] };
    case "BeforeAgent": {
      const text = typedText(asString(payload.prompt) ?? "");
      const human = !isOwnFeedback(text);
      return { type: "prompt", text, human, steps: human ? [{ type: "prompt", text }] : [] };
    }
    case "BeforeTool": {
      // A subagent has no stop event. It ends with this call, and goes on if that is denied.
      if (tool === "complete_task") return { type: "stop", message: reportOf(input), continued: false, steps: [] };
      const [call] = toCalls(tool, input, cwd);
      return call && { type: "before-tool", call, steps: [] };
    }
    case "AfterTool":
      return afterTool(tool, input, asObject(payload.tool_response), cwd, now);
    case "AfterAgent":
      return { type: "stop", continued: payload.stop_hook_active === true, steps: [] };
    default:
      return undefined;
  }
}

function afterTool(tool: string, input: JsonObject, response: JsonObject, cwd: string, now: number): Particulars {
  // What a subagent did is journalled call by call.
  const calls = toCalls(tool, input, cwd).filter(({ kind }) => kind !== "subagent");
  const error = response.error ? (asString(asObject(response.error).message) ?? "") : undefined;
  const outcome = { text: unwrapped(textOf(response.llmContent)), display: response.returnDisplay, error };
  const id = `hook-${now}-${process.pid}`;
  const steps = [...callSteps(id, calls), ...resultSteps(id, calls, outcome), ...backgroundSteps(tool, input, outcome)];
  return { type: "after-tool", call: calls[0], callId: id, steps };
}

async function complete(event: HookEvent, { payload }: AdapterContext): Promise<HookEvent> {
  if (event.type !== "stop") return event;
  const { lastReply, reportingAgent } = await import("./stops.ts");
  // A subagent that cannot be told from its siblings is judged on the whole session's record.
  if (event.message !== undefined) return { ...event, agent: reportingAgent(event.message, event) };
  const { message, continued } = lastReply(asString(payload.prompt_response) ?? "", event.transcriptPath);
  return { ...event, message, continued: event.continued || continued };
}

function reply({ action, reason, notice, advice }: Decision, payload: JsonObject, call: HookCall) {
  const hookEventName = asLabel(payload.hook_event_name);
  const answer: JsonObject = {};
  if (action === "block") {
    answer.decision = hookEventName === "BeforeTool" ? "deny" : "block";
    answer.reason = reason;
  }
  // "ask" would hang a run that has no terminal, so the agent is cautioned and the call goes ahead.
  const context = passedOn(paragraphs(action === "ask" ? reason : "", advice), payload, call);
  if (context && TAKES_CONTEXT.includes(hookEventName)) {
    answer.hookSpecificOutput = { hookEventName, additionalContext: context };
  }
  if (notice) answer.systemMessage = notice;
  return Object.keys(answer).length > 0 ? answer : undefined;
}

/** Nothing reaches the agent from before a tool that is allowed, so such words are kept for the tool's result. */
function passedOn(text: string, payload: JsonObject, call: HookCall): string {
  const sessionId = sessionIdOf(payload, call);
  if (sessionId === undefined || !("tool_name" in payload)) return text;
  try {
    const memory = sessionMemory(sessionFolder(call.env, HARNESS, sessionId));
    const name = `caution ${toolKey(payload)}`;
    const isBefore = payload.hook_event_name === "BeforeTool";
    const kept = isBefore ? "" : (memory.recall(name) ?? "");
    if (isBefore ? text : kept) memory.keep(name, isBefore ? text : "");
    return paragraphs(kept, text);
  } catch {
    // A state folder that cannot be written has been reported already.
    return text;
  }
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function sessionIdOf(payload: JsonObject, { env }: HookCall): string | undefined {
  return asString(payload.session_id) || env.GEMINI_SESSION_ID || undefined;
}

/** Calls have no id. */
function toolKey({ tool_name: name, tool_input: input }: JsonObject): string {
  const { file_path: path, command, dir_path: folder } = asObject(input);
  return `${asLabel(name)} ${JSON.stringify(path ?? (command === undefined ? input : [folder, command]))}`.slice(
    0,
    1000,
  );
}
