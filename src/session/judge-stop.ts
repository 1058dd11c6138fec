import { judgeStatement } from "../evidence/judge.ts";
import type { Project } from "../evidence/project.ts";
import { claimFindings } from "../gates/claim-findings.ts";
import { statementOf } from "../gates/claims.ts";
import { combine } from "../gates/combine.ts";
import { UsageError } from "../model/errors.ts";
import type { Judgement } from "../model/verdict.ts";
import { type PastStop, replaySession } from "./replay.ts";
import type { TranscriptFile } from "./transcript-file.ts";

export interface StopVerdict {
  decision: "allow" | "warn" | "block";
  /** What the agent or the user would be told. */
  message: string;
  judgements: Judgement[];
}

/** What the claim gate makes of a past stop. */
export function judgeStop(stop: PastStop, project: Project): StopVerdict {
  const { settings } = project;
  const statement = statementOf(stop.text, stop.agentType, settings);
  if (statement === undefined) return { decision: "allow", message: "", judgements: [] };
  const record = stop.record();
  const judgements = judgeStatement(statement, record, project, stop.agent);
  const mode = record.prompt?.skipsProof ? "off" : settings.mode;
  const { action, reason, notice } = combine(claimFindings(judgements, settings), {
    mode,
    type: "stop",
    subagent: stop.agent !== "",
  });
  return action === "allow"
    ? { decision: notice ? "warn" : "allow", message: notice, judgements }
    : { decision: "block", message: reason, judgements };
}

/** The last reply up to `line`, or `message` as if it were said there. */
export async function findStop(
  file: TranscriptFile,
  { line, message }: { line?: number; message?: string },
): Promise<PastStop> {
  let last: PastStop | undefined;
  const onStop = (stop: PastStop) => {
    if (stop.path === file.path && (last === undefined || stop.line >= last.line)) last = stop;
  };
  const end = await replaySession(file, { lastLine: line, onStop });
  if (line !== undefined && line > end.lines + 1)
    throw new UsageError(`${file.path} has no line ${line}: it ends at line ${end.lines}`);
  if (end.cutOff && !end.settled && line === undefined) {
    throw new UsageError(`${file.path} ends in a half-written line (${end.lines + 1}), so its last turn is incomplete`);
  }
  if (message !== undefined) return { ...end.now, text: message };
  if (last === undefined)
    throw new UsageError(
      `${file.path} holds no finished reply${line ? ` up to line ${line}` : ""}; give one with --message`,
    );
  // The ledger has moved on since a stop that is not at the end.
  return last.at >= end.now.at || last.line === line ? last : findStop(file, { line: last.line });
}
