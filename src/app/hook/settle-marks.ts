import { isPassive } from "../../host/settings/session-settings.ts";
import { readSnapshot } from "../../host/settings/snapshot.ts";
import { settleMark, type WrongMark } from "../../host/state/wrong-marks.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Entry, SessionRecord } from "../../model/ledger.ts";
import { liveRecord } from "../../session/live-record.ts";
import type { Occurrence } from "./occurrence.ts";

const OWN_COMMAND = /\bonus\S{0,20}\s+wrong\b/;

/**
 * Accepts the marks that were made between turns, after an interrupt, or with no command of the agent's since the block.
 * Gives a notice for each of the others.
 */
export async function settleMarks(
  { event, harness, env, folder }: Occurrence & { folder: string },
  marks: WrongMark[],
  interruptedAt: () => Promise<number | undefined>,
): Promise<string[]> {
  const hadStopped = readSnapshot(folder)?.betweenTurns === true;
  if (hadStopped && isPassive(event)) return [];
  const personSpeaks = event.type === "session-start" || (event.type === "prompt" && event.human);
  const idleSince = personSpeaks ? (hadStopped ? 0 : await interruptedAt()) : undefined;
  const notices: string[] = [];
  for (const mark of marks) {
    const isPersons =
      (idleSince !== undefined && mark.at > idleSince) ||
      !mayHaveRunSince(mark.blockedAt, (await liveRecord(event, harness, env)).record, event);
    settleMark(folder, mark, isPersons);
    if (!isPersons)
      notices.push(
        `Block ${mark.block} was marked wrong while the agent was working, which does not count. To dismiss it, run \`onus wrong ${mark.block}\` yourself once it has finished.`,
      );
  }
  return notices;
}

function mayHaveRunSince(at: number, { entries, gaps }: SessionRecord, event: HookEvent): boolean {
  if (event.type === "after-tool" || event.steps.some(({ type }) => type === "result")) return true;
  const upcoming = event.type === "before-tool" ? event.callId : undefined;
  const isSuspect = (entry: Entry) => {
    if (entry.type === "read" || entry.type === "edit" || entry.state === "denied" || entry.id === upcoming)
      return false;
    if (entry.type === "run" && entry.by) return false;
    // A transcript's clock need not be ours.
    return (entry.end ?? entry.start) >= at || (entry.type === "run" && OWN_COMMAND.test(entry.command));
  };
  return entries.some(isSuspect) || gaps.some((gap) => gap.at >= at);
}
