import type { Transcripts } from "../harness.ts";
import { execStream } from "./exec-stream.ts";
import { rollout } from "./rollout.ts";
import { codexHome, sessionFolders } from "./rollout-files.ts";

export const transcripts: Transcripts = {
  formats: [rollout, execStream],
  merge: "id",
  folders: (env) => sessionFolders(codexHome(env)),
};
