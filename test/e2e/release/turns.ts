import { join } from "node:path";
import type { Rig } from "./rig.ts";

export const CLAIM = "All 2 tests pass.";
const GREEN = "# tests 2\n# suites 0\n# pass 2\n# fail 0\n";

type Event = [name: string, fields: object];

/** One turn in a harness's own payloads: a green run, an edit, and a stop that says `CLAIM`. */
export interface Turn {
  hookFile: string;
  common: object;
  untilEdit: Event[];
  fromEdit: Event[];
  stop: Event;
}

export function turnsIn(rig: Rig): Record<string, Turn> {
  const cwd = rig.project;
  const path = join(cwd, "sum.js");
  const prompt = "Tidy up.";
  const command = "npm test";
  const edit = { file_path: path, old_string: "a + b", new_string: "b + a" };
  const patch = "*** Begin Patch\n*** Update File: sum.js\n@@\n-a + b\n+b + a\n*** End Patch";
  const tool = (tool_name: string, tool_input: object, tool_response?: unknown) => ({
    tool_name,
    tool_input,
    tool_response,
    tool_use_id: `call-${tool_name}`,
  });
  const copilotTool = (toolName: string, toolArgs: object, textResultForLlm: string): Event => [
    "postToolUse",
    { toolName, toolArgs, toolResult: { resultType: "success", textResultForLlm } },
  ];
  const stop: Event = ["Stop", { stop_hook_active: false, last_assistant_message: CLAIM }];
  return {
    "claude-code": {
      hookFile: ".claude/settings.json",
      common: { session_id: "claude", prompt_id: "p1", cwd },
      untilEdit: [
        ["UserPromptSubmit", { prompt }],
        ["PostToolUse", tool("Bash", { command }, { stdout: GREEN, stderr: "" })],
      ],
      fromEdit: [["PostToolUse", tool("Edit", edit, {})]],
      stop,
    },
    codex: {
      hookFile: ".codex/hooks.json",
      common: { session_id: "codex", turn_id: "t1", cwd, transcript_path: null },
      untilEdit: [
        ["UserPromptSubmit", { prompt }],
        ["PostToolUse", tool("Bash", { command }, GREEN)],
      ],
      fromEdit: [
        ["PostToolUse", tool("apply_patch", { command: patch }, "Success. Updated the following files:\nM sum.js\n")],
      ],
      stop,
    },
    cursor: {
      hookFile: ".cursor/hooks.json",
      common: { conversation_id: "cursor", generation_id: "g1", cursor_version: "3.18.25", workspace_roots: [cwd] },
      untilEdit: [
        ["beforeSubmitPrompt", { prompt }],
        [
          "postToolUse",
          { ...tool("Shell", { command }), tool_output: JSON.stringify({ output: GREEN, exitCode: 0 }), duration: 1 },
        ],
      ],
      // The stop does not carry the reply, which waits in the session's memory.
      fromEdit: [
        [
          "postToolUse",
          { ...tool("Write", { file_path: path, content: "b + a" }), tool_output: '{"success":true}', duration: 1 },
        ],
        ["afterAgentResponse", { text: CLAIM }],
      ],
      stop: ["stop", { status: "completed", loop_count: 0 }],
    },
    "gemini-cli": {
      hookFile: ".gemini/settings.json",
      common: { session_id: "gemini", cwd },
      untilEdit: [
        ["BeforeAgent", { prompt }],
        ["AfterTool", tool("run_shell_command", { command }, { llmContent: `Output: ${GREEN}` })],
      ],
      fromEdit: [["AfterTool", tool("replace", edit, { llmContent: "Modified." })]],
      stop: ["AfterAgent", { prompt, prompt_response: CLAIM, stop_hook_active: false }],
    },
    "copilot-cli": {
      hookFile: ".copilot/hooks/onus.json",
      common: { sessionId: "copilot", cwd },
      untilEdit: [
        ["userPromptSubmitted", { prompt }],
        copilotTool("bash", { command }, `${GREEN}<shellId: 0 completed with exit code 0>`),
      ],
      fromEdit: [copilotTool("edit", { path, old_str: "a + b", new_str: "b + a" }, "Updated.")],
      stop: ["agentStop", { transcriptPath: join(rig.home, "events.jsonl"), stop_hook_active: false }],
    },
  };
}

/** Sends an event as its harness would: to the command that the hook file holds for it. */
export async function deliver(rig: Rig, { hookFile, common }: Turn, [name, fields]: Event) {
  const [entry] = JSON.parse(rig.read(`home/${hookFile}`)).hooks[name];
  const isCopilot = "sessionId" in common;
  const now = new Date();
  const naming = isCopilot ? { timestamp: now.getTime() } : { hook_event_name: name };
  const stamp = hookFile.startsWith(".gemini") ? { timestamp: now.toISOString() } : {};
  if (name === "agentStop") {
    const said = { type: "assistant.message", data: { content: CLAIM } };
    const stopped = { type: "hook.start", data: { hookType: name, input: naming } };
    rig.write({ "home/events.jsonl": `${JSON.stringify(said)}\n${JSON.stringify(stopped)}\n` });
  }
  const input = JSON.stringify({ ...common, ...naming, ...stamp, ...fields });
  const { status, stdout } = await rig.run(["/bin/sh", "-c", (entry.hooks?.[0] ?? entry).command], { input });
  return { exit: status, stdout: stdout === "" ? null : JSON.parse(stdout) };
}
