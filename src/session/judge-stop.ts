import { claimFindings } from "../gates/claims/findings.ts";
import { statementOf } from "../gates/claims/gate.ts";
import { judgeStatement } from "../gates/claims/judge.ts";
import { combine } from "../gates/combine.ts";
import { requestFindings } from "../gates/request/findings.ts";
import { judgeRequest, statementIn } from "../gates/request/judge.ts";
import type { TranscriptFile } from "../harnesses/transcript-file.ts";
import type { Project } from "../model/project.ts";
import type { Judgement } from "../model/verdict.ts";
import { UsageError } from "../util/errors.ts";
import { type PastSession, sessionOfFile } from "./past-session.ts";
import { type PastStop, replaySession } from "./replay.ts";
import { recordUnder } from "./same-file.ts";

export interface StopVerdict {
  decision: "allow" | "warn" | "block";
  /** What the agent or the user would be told. */
  message: string;
  judgements: Judgement[];
}

/** What the hook makes of the claims in a past reply, or in a pull request's description. */
export function judgeStop(stop: PastStop, project: Project): StopVerdict {
  const { settings } = project;
  const { request, agent } = stop;
  const statement = request ? statementIn(request, settings) : statementOf(stop.text, stop.agentType, settings);
  if (statement === undefined) return { decision: "allow", message: "", judgements: [] };
  const record = recordUnder(project.root, stop.record());
  const judgements = request
    ? judgeRequest(request, statement, record, project, agent)
    : judgeStatement(statement, record, project, agent);
  const findings = (request ? requestFindings : claimFindings)(judgements, settings);
  const mode = record.prompt?.skipsProof ? "off" : settings.mode;
  const { action, reason, notice } = combine(findings, {
    mode,
    type: request ? "before-tool" : "stop",
    subagent: agent !== "",
  });
  return action === "allow"
    ? { decision: notice ? "warn" : "allow", message: notice, judgements }
    : { decision: "block", message: reason, judgements };
}

export interface StopChoice {
  line?: number;
  /** Which of the replies on that line, from 1. */
  reply?: number;
  message?: string;
  onNotice?(notice: string): void;
}

/** The last reply up to `line`, or `message` as if it were said there. */
export async function findStop(
  given: PastSession | TranscriptFile,
  { line, reply, message, onNotice }: StopChoice,
): Promise<PastStop> {
  const session = "format" in given ? await sessionOfFile(given) : given;
  const { path } = session.own;
  let last: PastStop | undefined;
  const onStop = (stop: PastStop) => {
    const isOwn = stop.path === path && stop.line === (session.own.line ?? stop.line);
    if (isOwn && (reply === undefined || stop.place === reply) && stop.at >= (last?.at ?? 0)) last = stop;
  };
  const end = await replaySession(session, { lastLine: line, onStop });
  if (line !== undefined && line > end.lines + 1)
    throw new UsageError(`${path} has no line ${line}: it ends at line ${end.lines}`);
  if (end.cutOff && !end.settled && line === undefined) {
    throw new UsageError(`${path} ends in a half-written line (${end.lines + 1}), so its last turn is incomplete`);
  }
  const { damagedLines, lastDamagedLine } = end;
  if (message === undefined && !end.settled && lastDamagedLine === (line ?? end.lines))
    throw new UsageError(`${path}: line ${lastDamagedLine} is not valid JSON, so its last turn is incomplete`);
  if (damagedLines > 0) {
    const earlier = damagedLines > 1 ? `, and ${damagedLines - 1} before it` : "";
    onNotice?.(`Skipped line ${lastDamagedLine} of ${path}${earlier}: not a JSON object.`);
  }
  if (message !== undefined && reply === undefined) return { ...end.now, text: message };
  if (last === undefined) {
    const upTo = line ? ` up to line ${line}` : "";
    throw new UsageError(
      reply === undefined
        ? `${path} holds no finished reply${upTo}; give one with --message`
        : `${path} has no reply ${reply}${upTo}`,
    );
  }
  // The ledger has moved on since a stop that is not at the end, and a parent's may have since any.
  const isCurrent = last.at >= end.now.at && session.parent === undefined;
  const { now } = isCurrent ? { now: last } : await replaySession(session, { lastMoment: last.at, onStop() {} });
  return { ...last, text: message ?? last.text, record: now.record };
}

/** The last description of a pull request up to `line`, with the session as it stood then. */
export async function findRequest(session: PastSession, { line, reply }: StopChoice): Promise<PastStop> {
  const { path } = session.own;
  let last: PastStop | undefined;
  const onRequest = (stop: PastStop) => {
    if (stop.path !== path || (reply !== undefined && stop.place !== reply)) return;
    const record = structuredClone(stop.record());
    last = { ...stop, record: () => record };
  };
  await replaySession(session, { lastLine: line, onStop() {}, onRequest });
  if (last) return last;
  throw new UsageError(`${path} holds no description of a pull request${line ? ` up to line ${line}` : ""}`);
}
