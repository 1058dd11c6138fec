import type { JsonObject } from "../../util/json.ts";
import type { Harness } from "../harness.ts";

export const codex: Harness = {
  id: "codex",
  name: "Codex",
  recognises: (payload) => payload.type === "agent-turn-complete" || isHookPayload(payload),
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
  investigator: async () => (await import("./investigator.ts")).investigator,
};

/** Outside a turn the fields are Claude Code's, and only the transcript differs: a rollout, or null. */
function isHookPayload(payload: JsonObject): boolean {
  if (typeof payload.hook_event_name !== "string" || "cursor_version" in payload || "timestamp" in payload)
    return false;
  const path = payload.transcript_path;
  if ("turn_id" in payload) return true;
  if ("prompt_id" in payload) return false;
  if (typeof path !== "string") return path === null && "model" in payload;
  return path.startsWith("rollout-", Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
