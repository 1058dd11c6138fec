import { noteAgentResults } from "../../gates/checks/results.ts";
import { readTurn } from "../../gates/checks/turn.ts";
import { unlistedResults } from "../../gates/checks/unlisted.ts";
import type { InForce } from "../../host/settings/snapshot.ts";
import { liveRecord } from "../../session/live-record.ts";
import { gateContext } from "./gate-context.ts";
import type { Occurrence } from "./occurrence.ts";

/** More than an agent starts at once. Earlier ones were noted as they ended. */
const NEWEST_LINES = 8;

/** Stores how the agent's latest checks ended, so that a receipt or a status line in the same turn knows of them. */
export async function noteRuns(occurrence: Occurrence, inForce: InForce): Promise<void> {
  const context = gateContext(occurrence, inForce);
  const host = await context.checks?.();
  if (host === undefined) return;
  // What is wrong with the record is for a gate to tell, when it matters.
  const { record } = await liveRecord(occurrence.event, occurrence.harness, occurrence.env);
  const turn = await readTurn("", { ...context, record: async () => record }, host);
  noteAgentResults(turn, host);
  const stored = host.results();
  for (const { entry } of turn.facts.commands.filter(({ entry }) => entry.tree).slice(-NEWEST_LINES)) {
    for (const result of unlistedResults(entry, turn.facts)) {
      const isNoted = stored.some(
        ({ check, tree, at }) => check === result.check && tree === result.tree && at >= result.at,
      );
      if (!isNoted) host.keepResult(result);
    }
  }
}
