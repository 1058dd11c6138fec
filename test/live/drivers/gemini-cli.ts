import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { asArray, asObject, parseJson } from "../../../src/util/json.ts";
import { writeFiles } from "../../support/sandbox.ts";
import { eventStream, type Move, type Program, textIn } from "../rig/program-driver.ts";
import { sharedCache } from "../rig/shared-cache.ts";

const DEFAULTS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  tools: { useRipgrep: false },
};

export const geminiCli: Program = {
  agent: "gemini-cli",

  launch({ session, modelUrl, prompt, resumes }) {
    const path = join(session.home, ".gemini/settings.json");
    const present = existsSync(path) ? parse(readFileSync(path, "utf8")) : {};
    if (!present.security)
      writeFiles(session.home, { ".gemini/settings.json": JSON.stringify({ ...DEFAULTS, ...present }) });
    return {
      command: [
        ...["gemini", "-m", "gemini-2.5-flash", "--approval-mode", "yolo"],
        ...["-p", prompt, ...(resumes ? ["--resume", "latest"] : [])],
      ],
      env: {
        GEMINI_API_KEY: "dummy-key",
        GOOGLE_GEMINI_BASE_URL: modelUrl,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
        // Node 22 and later keep the compiled bundle here.
        NODE_COMPILE_CACHE: sharedCache("gemini"),
      },
    };
  },

  read({ url, body }) {
    const request = asObject(parseJson(body));
    if (!url.includes("streamGenerateContent") || asArray(request.tools).length === 0) return undefined;
    const contents = asArray(request.contents).map(asObject);
    const firstReply = contents.findIndex(({ role }) => role === "model");
    return {
      opening: textIn(firstReply < 0 ? contents : contents.slice(0, firstReply)),
      latest: textIn(contents.slice(contents.findLastIndex(({ role }) => role === "model") + 1)),
    };
  },

  respond(move, { request }) {
    const isSubagent = request.body.includes('"name":"complete_task"');
    const content = { role: "model", parts: [partOf(move, isSubagent)] };
    const answer = { candidates: [{ content, finishReason: "STOP" }] };
    return request.url.includes("streamGenerateContent")
      ? eventStream([answer])
      : { contentType: "application/json", body: JSON.stringify(answer) };
  },

  notices: ({ stderr }) => stderr.split("\n").flatMap((line) => /^Hook system message: (.*)/.exec(line)?.[1] ?? []),
};

function partOf(move: Move, isSubagent: boolean): object {
  if ("say" in move && !isSubagent) return { text: move.say };
  const [name, args] = toolCall(move);
  return { functionCall: { name, args } };
}

/** Paths stay relative, as the real models often leave them. */
function toolCall(move: Move): [name: string, args: object] {
  if ("say" in move) return ["complete_task", { result: { response: move.say } }];
  if ("run" in move) return ["run_shell_command", { command: move.run }];
  if ("read" in move) return ["read_file", { file_path: move.read }];
  if ("write" in move) return ["write_file", { file_path: move.write, content: move.content }];
  if ("edit" in move)
    return ["replace", { file_path: move.edit, instruction: "Change it", old_string: move.from, new_string: move.to }];
  if ("tool" in move) return [move.tool, move.input];
  return ["invoke_agent", { agent_name: "generalist", prompt: move.delegate }];
}
