import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Investigations } from "../../gates/excuses/investigation.ts";
import type { Harness } from "../../harnesses/harness.ts";
import { investigationsFolder } from "../../host/state/investigation-workers.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Settings } from "../../model/settings.ts";

export interface Situation {
  event: HookEvent;
  harness: Harness;
  env: Env;
  root: string;
  /** The session's state folder. */
  folder: string;
  settings: Settings["excuses"];
  remark(line: string): void;
}

/** Built at every step, so all but the look for an inbox is loaded only when there is work. */
export function sessionInvestigations(situation: Situation): Investigations {
  const { event, harness, env, folder, remark } = situation;
  const takesAdvice = harness.adviceOn?.includes(event.type) ?? event.type !== "stop";
  const inbox = inboxOf(env, folder);
  return {
    asked: async () => (await import("../../host/state/investigations.ts")).askedClaims(folder),
    start: async (questions) => (await import("./dispatch.ts")).start(situation, inbox, questions),
    collect: async () =>
      takesAdvice && existsSync(inbox) ? (await import("./dispatch.ts")).collect(situation, inbox) : [],
    remark,
  };
}

export function hasOpenInvestigation(env: Env, sessionFolder: string): boolean {
  return existsSync(inboxOf(env, sessionFolder));
}

function inboxOf(env: Env, sessionFolder: string): string {
  return join(investigationsFolder(env), "open", basename(sessionFolder));
}
