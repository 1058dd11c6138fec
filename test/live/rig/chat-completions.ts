import { asArray, asObject, parseJson } from "../../../src/util/json.ts";
import { eventStream, type Move, type Program, textIn } from "./program-driver.ts";

export type ToolCaller = (move: Exclude<Move, { say: string }>, project: string) => [name: string, input: object];

/** OpenAI's chat completions, as the wire format of a program with these tools. */
export function chatCompletions(toolCall: ToolCaller): Pick<Program, "read" | "respond"> {
  function deltaOf(move: Move, id: number, project: string): object {
    if ("say" in move) return { content: move.say };
    const [name, input] = toolCall(move, project);
    const called = { name, arguments: JSON.stringify(input) };
    return { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: called }] };
  }

  return {
    read({ url, body }) {
      const request = asObject(parseJson(body));
      if (url !== "/v1/chat/completions" || asArray(request.tools).length === 0) return undefined;
      const messages = asArray(request.messages).map(asObject);
      return {
        opening: textIn(messages.find(({ role }) => role === "user")),
        latest: textIn(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)),
      };
    },

    respond(move, { id, session }) {
      const chunk = (delta: object, reason: string | null) => ({
        id: `chatcmpl-${id}`,
        object: "chat.completion.chunk",
        model: "scripted",
        choices: [{ index: 0, delta, finish_reason: reason }],
      });
      const delta = { role: "assistant", ...deltaOf(move, id, session.project) };
      return eventStream([chunk(delta, null), chunk({}, "say" in move ? "stop" : "tool_calls"), "[DONE]"]);
    },
  };
}
