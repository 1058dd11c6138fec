import type { JsonObject } from "../../util/json.ts";
import type { Harness, HookCall } from "../harness.ts";

export const copilotCli: Harness = {
  id: "copilot-cli",
  name: "Copilot CLI",
  recognises: (payload, call) =>
    "hook_event_name" in payload
      ? imitatesClaudeCode(payload, call)
      : typeof payload.timestamp === "number" && "cwd" in payload && call.eventName !== undefined,
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcript.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
};

/** The variable alone proves nothing: any agent that was started from Copilot's shell inherits it. */
function imitatesClaudeCode(payload: JsonObject, { env }: HookCall): boolean {
  const path = payload.transcript_path;
  if (!("timestamp" in payload) || !env.COPILOT_CLI) return false;
  return typeof path === "string" ? path.endsWith("events.jsonl") : path === undefined;
}
