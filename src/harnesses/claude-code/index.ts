import type { Harness } from "../harness.ts";

export const claudeCode: Harness = {
  id: "claude-code",
  name: "Claude Code",
  // Other harnesses that run Claude Code's hook files add a field of their own, which Claude Code never sends.
  recognises: (payload) =>
    typeof payload.hook_event_name === "string" &&
    /^[A-Z]/.test(payload.hook_event_name) &&
    !("timestamp" in payload || "cursor_version" in payload || "turn_id" in payload),
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcript.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
  investigator: async () => (await import("./investigator.ts")).investigator,
  runningProgram: async (env) => (await import("./running-program.ts")).runningProgram(env),
};
