import type { Project } from "../../src/model/project.ts";
import { judgeStop, type StopVerdict } from "../../src/session/judge-stop.ts";
import { type PastStop, replaySession } from "../../src/session/replay.ts";
import type { Session } from "./corpus.ts";

export interface JudgedStop extends StopVerdict {
  file: string;
  harness: string;
  stop: Omit<PastStop, "record">;
}

export type ProjectAt = (cwd: string) => Project;

/** Judges the stops that are not in `seen`, and adds them to it: forks and resumed sessions hold copies. */
export async function judgeStops(session: Session, projectAt: ProjectAt, seen: Set<string>): Promise<JudgedStop[]> {
  const judged: JudgedStop[] = [];
  const repeats = new Map<string, number>();
  await replaySession(session.past, {
    onStop(past) {
      const { record: _record, ...stop } = past;
      repeats.set(stop.key, (repeats.get(stop.key) ?? 0) + 1);
      const key = `${stop.key} ${repeats.get(stop.key)}`;
      if (seen.has(key)) return;
      seen.add(key);
      const verdict = judgeStop(past, projectAt(stop.session.cwd ?? ""));
      judged.push({ ...verdict, file: session.file, harness: session.past.harness, stop });
    },
  });
  return judged;
}
