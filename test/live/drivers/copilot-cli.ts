import { join } from "node:path";
import { readText } from "../../../src/host/files/files.ts";
import { asArray, asObject, parseJson } from "../../../src/util/json.ts";
import { eventStream, type Move, type Program, textIn } from "../rig/program-driver.ts";
import { sharedCache } from "../rig/shared-cache.ts";

export const copilotCli: Program = {
  agent: "copilot-cli",

  launch: ({ session, modelUrl, prompt, resumes }) => ({
    command: [
      ...["copilot", "--no-auto-update", "--allow-all-tools"],
      ...["-p", prompt, ...(resumes ? ["--continue"] : [])],
    ],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy-key",
      // The name decides which tools are offered.
      COPILOT_MODEL: session.env.COPILOT_MODEL ?? "scripted",
      COPILOT_CACHE_HOME: sharedCache("copilot"),
      GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
    },
  }),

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

  notices: ({ stdout }) => stdout.split("\n").flatMap((line) => /^● (Onus\b.*)/.exec(line)?.[1] ?? []),
};

function deltaOf(move: Move, id: number, project: string): object {
  if ("say" in move) return { content: move.say };
  const [name, input] = toolCall(move, project);
  const called = { name, arguments: JSON.stringify(input) };
  return { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: called }] };
}

function toolCall(move: Exclude<Move, { say: string }>, project: string): [name: string, input: object] {
  if ("run" in move) return ["bash", { command: move.run, description: "Run it", initial_wait: 120 }];
  if ("read" in move) return ["view", { path: join(project, move.read) }];
  if ("edit" in move) return ["edit", { path: join(project, move.edit), old_str: move.from, new_str: move.to }];
  if ("write" in move) {
    // `create` refuses a file that exists.
    const path = join(project, move.write);
    const present = readText(path);
    return present === undefined
      ? ["create", { path, file_text: move.content }]
      : ["edit", { path, old_str: present, new_str: move.content }];
  }
  if ("tool" in move) return [move.tool, move.input];
  const task = { name: "helper", description: "Side task", agent_type: "general-purpose", mode: "sync" };
  return ["task", { ...task, prompt: move.delegate }];
}
