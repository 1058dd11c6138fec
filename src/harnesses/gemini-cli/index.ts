import type { Harness } from "../harness.ts";

const EVENTS = ["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"];

export const geminiCli: Harness = {
  id: "gemini-cli",
  name: "Gemini CLI",
  // Copilot CLI has a `SessionStart` with a time too, but gives it no transcript.
  recognises: (payload) =>
    EVENTS.some((name) => name === payload.hook_event_name) &&
    (payload.hook_event_name !== "SessionStart" || ("timestamp" in payload && "transcript_path" in payload)),
  adviceOn: ["session-start", "prompt", "after-tool"],
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcript.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
};
