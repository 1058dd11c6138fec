import { join } from "node:path";
import { readText } from "../../../src/host/files/files.ts";
import { chatCompletions } from "../rig/chat-completions.ts";
import type { Move, Program } from "../rig/program-driver.ts";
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

  ...chatCompletions(toolCall),

  notices: ({ stdout }) => stdout.split("\n").flatMap((line) => /^● (Onus\b.*)/.exec(line)?.[1] ?? []),
};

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
