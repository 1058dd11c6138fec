import { join } from "node:path";
import type { Transcripts } from "../harness.ts";
import { userFolder } from "./folders.ts";
import { transcriptFormat } from "./transcript.ts";

export const transcripts: Transcripts = {
  formats: [transcriptFormat],
  merge: "journal",
  folders: (env) => [join(userFolder(env), "projects")],
  beyondJournal: async (...given) => (await import("./beyond-journal.ts")).beyondJournal(...given),
};
