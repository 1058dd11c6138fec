import { HARNESSES } from "../../harnesses/registry.ts";
import type { LoggedDecision } from "../../host/state/decision-log.ts";
import type { Env } from "../../model/env.ts";
import type { SessionRecord } from "../../model/ledger.ts";
import { liveRecord } from "../../session/live-record.ts";

/** The session that a decision was made in, as it stands now. */
export async function recordOfDecision(decision: LoggedDecision, env: Env): Promise<SessionRecord | undefined> {
  const { harness: id, session: sessionId, transcriptPath, root: cwd = "", at } = decision;
  const harness = HARNESSES.find((candidate) => candidate.id === id);
  if (!harness) return undefined;
  const event = { type: "note" as const, harness: id, sessionId, transcriptPath, cwd, at, steps: [] };
  return (await liveRecord(event, harness, env).catch(() => undefined))?.record;
}
