import type { GateResult } from "../model/decision.ts";
import type { HookEvent } from "../model/event.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Settings } from "../model/settings.ts";
import type { LiveWorkspace, ProjectFiles } from "../model/workspace.ts";
import type { CheckHost } from "./checks/check-run.ts";
import type { Investigations } from "./excuses/investigation.ts";

/** A gate's whole view of the world. Members that cost anything do their work on first use. */
export interface GateContext {
  settings: Settings;
  /** The project's root. */
  root: string;
  files: ProjectFiles;
  /** With `quietly`, the user is not told what it lacks: for a gate that then only runs more checks. */
  record(quietly?: boolean): Promise<SessionRecord>;
  /** Gives any path the spelling that its file has in the record. Without it, paths are taken as written. */
  speller?(): Promise<(path: string) => string>;
  /** Absent when a past session is replayed. */
  live?(): Promise<LiveWorkspace | undefined>;
  /** Absent when a past session is replayed. */
  checks?(): Promise<CheckHost>;
  /** The same view of the project that holds this folder, with that project's settings. Absent in a replay. */
  projectAt?(folder: string): Promise<GateContext>;
  /** Whether the person has marked this wrong: see dismissal.ts. Absent unless they have marked something in the session. */
  isDismissed?(key: string): boolean;
  /** Short texts by name, kept from one event of the session to another. Absent where there is no session. */
  memory?(): Promise<{ keep(name: string, text: string): void; recall(name: string): string | undefined }>;
  /** Absent in a replay too, and where there is no session to tell the result to. */
  investigations?: Investigations;
}

export type Gate = (event: HookEvent, context: GateContext) => Promise<GateResult>;
