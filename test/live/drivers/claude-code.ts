import { join } from "node:path";
import { asArray, asObject, asString, parseJson } from "../../../src/util/json.ts";
import { eventStream, type Move, type Program, textIn } from "../rig/program-driver.ts";

export const OFFLINE = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };

/** Put before each line of a hook's `systemMessage`. */
const NOTICE_LABEL = /^\S+ says: /gm;

export const claudeCode: Program = {
  agent: "claude-code",

  launch: ({ modelUrl, prompt, resumes }) => ({
    command: [
      ...["claude", "-p", prompt, ...(resumes ? ["--continue"] : [])],
      ...["--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
    ],
    env: { ...OFFLINE, ANTHROPIC_BASE_URL: modelUrl, ANTHROPIC_API_KEY: "dummy-key" },
  }),

  read({ url, body }) {
    const request = asObject(parseJson(body));
    if (url.split("?")[0] !== "/v1/messages" || asArray(request.tools).length === 0) return undefined;
    const messages = asArray(request.messages).map(asObject);
    return {
      opening: textIn(messages.find(({ role }) => role === "user")),
      latest: textIn(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)),
    };
  },

  respond(move, { id, session }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
    const { block, delta } = contentOf(move, id, session.project);
    return eventStream([
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "say" in move ? "end_turn" : "tool_use" }, usage },
      { type: "message_stop" },
    ]);
  },

  notices: ({ stdout }) =>
    stdout
      .split("\n")
      .map((line) => asObject(parseJson(line)))
      .flatMap(({ type, content }) => (type === "system" && asString(content)) || [])
      .filter((content) => content.search(NOTICE_LABEL) === 0)
      .map((content) => content.replace(NOTICE_LABEL, "")),
};

function contentOf(move: Move, id: number, project: string): { block: object; delta: object } {
  if ("say" in move) return { block: { type: "text", text: "" }, delta: { type: "text_delta", text: move.say } };
  const [name, input] = toolCall(move, project);
  return {
    block: { type: "tool_use", id: `toolu_${id}`, name, input: {} },
    delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
  };
}

function toolCall(move: Exclude<Move, { say: string }>, project: string): [name: string, input: object] {
  if ("run" in move) return ["Bash", { command: move.run }];
  if ("read" in move) return ["Read", { file_path: join(project, move.read) }];
  if ("write" in move) return ["Write", { file_path: join(project, move.write), content: move.content }];
  if ("edit" in move)
    return ["Edit", { file_path: join(project, move.edit), old_string: move.from, new_string: move.to }];
  if ("tool" in move) return [move.tool, move.input];
  const task = { description: "Side task", prompt: move.delegate, subagent_type: "general-purpose" };
  return ["Agent", { ...task, run_in_background: false }];
}
