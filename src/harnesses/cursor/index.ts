import type { Harness } from "../harness.ts";

export const cursor: Harness = {
  id: "cursor",
  name: "Cursor",
  recognises: (payload) =>
    "cursor_version" in payload || ("conversation_id" in payload && "workspace_roots" in payload),
  adviceOn: ["session-start", "after-tool"],
  hidesNotices: true,
  unlinkedSubagents: true,
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
};
