import { join } from "node:path";
import { writeFiles } from "../../support/sandbox.ts";
import { chatCompletions, type ToolCaller } from "../rig/chat-completions.ts";
import { PROGRAMS } from "../rig/processes.ts";
import type { Program } from "../rig/program-driver.ts";

/** The platform's own package, since the usual one downloads four builds and needs its install script. */
const binary = (name: string) => join(PROGRAMS, "..", `${name}-linux-${process.arch}`, "bin/opencode");

export const OPENCODE_1 = binary("opencode");
export const OPENCODE_2 = binary("@opencode/cli");

export const opencode1: Program = {
  ...program([OPENCODE_1, "run"], tools({ shell: "bash", path: "filePath", subagent: "task", type: "subagent_type" })),
  notices: ({ stderr }) => stderr.split("\n").flatMap((line) => /^Onus\b.*/.exec(line) ?? []),
};

/** Without the flag it would start a background service. */
export const opencode2 = program(
  [OPENCODE_2, "run", "--standalone"],
  tools({ shell: "shell", path: "path", subagent: "subagent", type: "agent" }),
);

function program(command: string[], toolCall: ToolCaller): Program {
  return {
    agent: "opencode",
    ...chatCompletions(toolCall),
    launch({ session, modelUrl, prompt, resumes }) {
      const options = { baseURL: `${modelUrl}/v1`, apiKey: "dummy-key" };
      const config = {
        model: `scripted/${session.env.SCRIPTED_MODEL ?? "model"}`,
        autoupdate: false,
        share: "disabled",
        enabled_providers: ["scripted"],
        // The model's name decides which tools are offered.
        provider: { scripted: { npm: "@ai-sdk/openai-compatible", models: { model: {}, "gpt-5": {} }, options } },
      };
      writeFiles(session.home, { ".config/opencode/opencode.json": JSON.stringify(config) });
      return {
        command: [...command, ...(resumes ? ["--continue"] : []), prompt],
        env: {
          OPENCODE_DISABLE_MODELS_FETCH: "1",
          OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
          OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
          npm_config_offline: "true",
        },
      };
    },
  };
}

function tools(names: Record<"shell" | "path" | "subagent" | "type", string>): ToolCaller {
  return (move, project) => {
    const file = (path: string) => ({ [names.path]: join(project, path) });
    if ("run" in move) return [names.shell, { command: move.run }];
    if ("read" in move) return ["read", file(move.read)];
    if ("edit" in move) return ["edit", { ...file(move.edit), oldString: move.from, newString: move.to }];
    if ("write" in move) return ["write", { ...file(move.write), content: move.content }];
    if ("tool" in move) return [move.tool, move.input];
    return [names.subagent, { description: "Side task", prompt: move.delegate, [names.type]: "general" }];
  };
}
