import type { Harness } from "../harness.ts";

export const opencode: Harness = {
  id: "opencode",
  name: "OpenCode",
  recognises: (payload) => "opencode_event" in payload,
  adviceOn: ["after-tool"],
  // Version 2 gives a plugin no way to the screen.
  hidesNotices: true,
  hooks: async () => (await import("./hooks.ts")).hooks,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
  installer: async () => (await import("./install.ts")).installer,
};
