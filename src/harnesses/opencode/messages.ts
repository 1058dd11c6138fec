import type { Step } from "../../model/step.ts";
import { asArray, asLabel, asNumber, asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { shellResult, toCall, toResult } from "./tools.ts";

/** A message of either version: 1 has `{info, parts}`, and 2 one object with a `type`. */
export interface Message {
  role: string;
  info: JsonObject;
  parts: JsonObject[];
}

/** In version 1, what stands before the message that holds a command which the person ran with `!`. */
const RUN_BY_USER = "The following tool was executed by the user";

export function messagesOf(list: unknown): Message[] {
  return asArray(list)
    .map(asObject)
    .map((message) => {
      const info = isObject(message.info) ? message.info : message;
      const parts = message.parts ?? message.content ?? [{ type: "text", text: message.text }];
      return { role: asLabel(info.role ?? info.type), info, parts: asArray(parts).map(asObject) };
    });
}

/** The text of a message that ends a turn: not one that was cut short, calls a tool or sums up for a compaction. */
export function replyIn({ role, info, parts }: Message): string | undefined {
  const isFinished = role === "assistant" && !info.error && info.summary !== true && typeof info.finish === "string";
  const goesOn = info.finish === "tool-calls" || parts.at(-1)?.type === "tool";
  return isFinished && !goesOn ? textIn(parts) : undefined;
}

export function stepsOf(messages: Message[], cwd: string): Step[] {
  return messages.flatMap((message, index) => {
    const at = asNumber(asObject(message.info.time).created);
    const isByUser = messages[index - 1]?.parts[0]?.text === RUN_BY_USER;
    return undatedSteps(message, cwd, isByUser).map((step) => ({ ...step, at: step.at ?? at }));
  });
}

/** A call with its result, as a message holds it and as our plugin passes it on. */
export function toolSteps(part: JsonObject, cwd: string, isByUser = false): Step[] {
  const state = asObject(part.state);
  const call = toCall(asLabel(part.tool ?? part.name), asObject(state.input), cwd);
  if (!call) return [{ type: "notice", kind: "step" }];
  const id = asLabel(part.callID ?? part.id);
  const time = asObject(state.time ?? part.time);
  const startedAt = asNumber(time.start ?? time.ran ?? time.created);
  const result = toResult(call, state);
  const made = isByUser && call.kind === "shell" ? { ...call, by: "user" as const } : call;
  const called: Step = { type: "call", id, call: made, startedAt, at: startedAt };
  return result ? [called, { type: "result", id, result, at: asNumber(time.end ?? time.completed) }] : [called];
}

/** The end of a command or a subagent that was left in the background. */
export function lateResult({ role, info }: Message): Step[] {
  const metadata = asObject(info.metadata);
  const id = asString(metadata.shellID) ?? asString(metadata.childID);
  if (role !== "synthetic" || id === undefined) return [];
  if (metadata.source !== "shell") {
    return [{ type: "result", id, result: { status: metadata.state === "completed" ? "ok" : "failed" } }];
  }
  const output = (asString(info.text) ?? "").replace(/^<shell .*?">\n|\n<\/shell>$/gs, "");
  return [{ type: "result", id, result: shellResult(output, metadata) }];
}

function undatedSteps(message: Message, cwd: string, isByUser: boolean): Step[] {
  const { role, info, parts } = message;
  switch (role) {
    case "user":
    case "synthetic": {
      const text = textIn(parts.filter(({ synthetic }) => synthetic !== true));
      if (isOwnFeedback(text)) return [{ type: "notice", kind: "feedback" }];
      if (role === "user" && text !== "") return [{ type: "prompt", text }];
      return [{ type: "notice", kind: "notification" }, ...lateResult(message)];
    }
    case "assistant": {
      const model = asString(info.modelID) ?? asString(asObject(info.model).id);
      const folder = asString(asObject(info.path).cwd) ?? cwd;
      const tools = parts.filter(({ type }) => type === "tool").flatMap((part) => toolSteps(part, folder, isByUser));
      // Calls of one message may run side by side.
      tools.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
      return [{ type: "session", model }, ...tools, ...closing(message)];
    }
    case "shell":
      return userCommand(info, cwd);
    default:
      return [];
  }
}

function closing(message: Message): Step[] {
  const { id, time, error } = message.info;
  const text = replyIn(message);
  if (text) return [{ type: "message", text, id: asString(id), at: asNumber(asObject(time).completed) }];
  return error ? [{ type: "notice", kind: "interrupt" }] : [];
}

function userCommand({ id, command, status, exit, output, time }: JsonObject, cwd: string): Step[] {
  const { output: text, truncated } = asObject(output);
  const metadata = { exit, truncated, status, timeout: status === "timeout" };
  const state = { status: "completed", input: { command }, output: text, metadata };
  return toolSteps({ id, name: "shell", state, time }, cwd, true);
}

function textIn(parts: JsonObject[]): string {
  return parts.flatMap(({ type, text }) => (type === "text" && asString(text)) || []).join("\n");
}
