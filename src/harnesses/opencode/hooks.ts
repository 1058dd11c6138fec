import type { Decision } from "../../model/decision.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { HookAdapter, HookCall } from "../harness.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { lateResult, type Message, messagesOf, replyIn, stepsOf, toolSteps } from "./messages.ts";

/** Payloads come from `onus.plugin.js`. Projects commit that file, so what any release of it sends must stay readable. */
export const hooks: HookAdapter = { toEvent, reply };

interface Payload {
  fields: JsonObject;
  cwd: string;
  isSubagent: boolean;
  /** The acting agent's own, where the event comes with them. */
  messages: Message[];
}

function toEvent(fields: JsonObject, { now }: HookCall): HookEvent | undefined {
  const cwd = normalisePath(asString(fields.cwd) || process.cwd());
  const [sessionId, ...subagents] = asArray(fields.lineage).map(asLabel);
  const histories = asArray(fields.histories).map(messagesOf);
  const agentId = subagents.at(-1);
  const messages = histories.at(-1) ?? [];
  const found = particulars({ fields, cwd, isSubagent: agentId !== undefined, messages });
  if (!found) return undefined;
  return {
    ...found,
    harness: "opencode",
    sessionId,
    agent: agentId === undefined ? undefined : { id: agentId, type: asString(messages.at(-1)?.info.agent) },
    cwd,
    at: now,
    steps: found.steps.map((step) => ({ ...step, at: now, agent: agentId })),
    histories: histories.map((history, depth) => ({ agent: subagents[depth - 1] ?? "", steps: stepsOf(history, cwd) })),
  };
}

function particulars({ fields, cwd, isSubagent, messages }: Payload): (EventBody & { steps: Step[] }) | undefined {
  const steps = toolSteps(asObject(fields.call), cwd);
  const called = steps.find((step) => step.type === "call");
  switch (fields.opencode_event) {
    case "SessionStart": {
      const isNew = messages.every(({ role }) => role !== "assistant");
      return isSubagent ? undefined : { type: "session-start", steps: isNew ? [{ type: "session", cwd }] : [] };
    }
    case "Prompt": {
      const text = asString(fields.text) ?? "";
      const human = !isSubagent && text !== "" && !isOwnFeedback(text);
      return { type: "prompt", text, human, steps: human ? [{ type: "prompt", text }] : [] };
    }
    case "BeforeTool":
      return called && { type: "before-tool", call: called.call, callId: called.id, steps: [] };
    case "AfterTool":
      return { type: "after-tool", call: called?.call, callId: called?.id, steps: called ? steps : [] };
    case "Stop":
      return stop(messages);
    default:
      return undefined;
  }
}

function stop(messages: Message[]): (EventBody & { steps: Step[] }) | undefined {
  const last = messages.findLastIndex(({ role }) => role === "assistant");
  const message = messages[last] && replyIn(messages[last]);
  if (message === undefined) return undefined;
  const turn = messages.slice(messages.slice(0, last).findLastIndex((other) => replyIn(other) !== undefined) + 1);
  const continued = stepsOf(turn, "").some((step) => step.type === "notice" && step.kind === "feedback");
  // No hook reports these, and another agent's stop does not come with this one's messages.
  return { type: "stop", message, continued, steps: turn.flatMap(lateResult) };
}

/** A plugin cannot ask the user, so a question becomes a caution to the agent. */
function reply({ action, reason, notice, advice }: Decision): JsonObject | undefined {
  const answer = {
    block: action === "block" && reason,
    advice: action === "ask" ? reason : advice,
    systemMessage: notice,
  };
  const said = Object.entries(answer).filter(([, text]) => text);
  return said.length > 0 ? Object.fromEntries(said) : undefined;
}
