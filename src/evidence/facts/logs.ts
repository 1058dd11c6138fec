import type { Summary } from "../../model/check.ts";
import type { Entry, RunEntry, RunPart } from "../../model/ledger.ts";

/** A look at a file that holds a result, or a write to any file. */
export interface LogRead {
  at: number;
  path: string;
  /** Absent where the file was written anew. */
  summaries?: Summary[];
}

export function logReads(entries: Entry[]): LogRead[] {
  return entries.flatMap((entry): LogRead[] => {
    const at = entry.start;
    if (entry.type === "read")
      return entry.facts?.summaries.length ? [{ at, path: entry.path, summaries: entry.facts.summaries }] : [];
    if (entry.type === "edit") return entry.edits.map(({ path }) => ({ at, path }));
    if (entry.type !== "run") return [];
    return entry.parts.flatMap(({ invocation: { role, reads, writes }, summaries }) => [
      ...(role === "inert" && summaries.length > 0 ? reads.map((path) => ({ at, path, summaries })) : []),
      ...writes.map(({ path }) => ({ at, path })),
    ]);
  });
}

/** The last look at a run's log, before anything else wrote to it. */
export function loggedSummaries(entry: RunEntry, part: RunPart, logs: LogRead[]): Summary[] {
  const file = part.invocation.outputFile ?? entry.outputFile;
  let summaries: Summary[] = [];
  for (const log of file === undefined ? [] : logs) {
    if (log.at <= entry.start || log.path !== file) continue;
    if (log.summaries === undefined) break;
    summaries = log.summaries;
  }
  return summaries;
}

export function suppliedAmong(logs: LogRead[], entries: Entry[]): Required<LogRead>[] {
  const ours = new Set(entries.map((entry) => entry.type === "run" && entry.outputFile));
  return logs.flatMap(({ at, path, summaries }) => {
    if (summaries === undefined) ours.add(path);
    return summaries === undefined || ours.has(path) ? [] : [{ at, path, summaries }];
  });
}
