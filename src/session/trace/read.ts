import { scanRecords } from "../../host/files/scan.ts";
import type { Step } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import type { AgentSource, PastSession, StepSource } from "../past-session.ts";
import { commonSteps } from "./common-steps.ts";
import { exactSteps, type PlacedStep } from "./exact-steps.ts";
import { TRACE_SCHEMA, type Trace } from "./format.ts";
import { withStandardTimes } from "./times.ts";
import { violationsOf } from "./validate.ts";

export interface TraceReading {
  onSession(session: PastSession): Promise<void> | void;
  /** A line that holds nothing to judge. `why` quotes nothing from the file. */
  onSkipped(line: number, why: string): void;
}

/** Stands for the harness of a trace that does not name one. */
export const UNKNOWN_HARNESS = "agent-trace";
const DIGEST = /^h:[0-9a-f]{12}:len=\d+$/;

interface Member {
  session: PastSession;
  callId?: string;
  children: Child[];
}

interface Child {
  traceId: string;
  agent: string;
  agentType?: string;
}

/** Gives each session of a trace file, with its subagents. Only a family that is still incomplete is held in memory. */
export async function readTraces(path: string, { onSession, onSkipped }: TraceReading): Promise<void> {
  const childIds = await namedAsChildren(path);
  const children = new Map<string, Member>();
  const parents = new Set<Member>();
  const release = async (isLast: boolean) => {
    for (const parent of parents) {
      if (!isLast && !parent.children.every(({ traceId }) => children.has(traceId))) continue;
      parents.delete(parent);
      await onSession({ ...parent.session, subagents: parent.children.flatMap((child) => adopt(child, children)) });
    }
  };
  const end = await scanRecords(path, {
    onDamage: (_bytes, line) => onSkipped(line, "not a JSON object"),
    onRecord(written, line) {
      const record = withStandardTimes(written);
      const fault = faultOf(record);
      if (fault !== undefined) return void onSkipped(line, fault);
      const trace = record as unknown as Trace;
      const member = memberOf(trace, path, line);
      if (childIds.has(trace.trace_id) && !children.has(trace.trace_id)) children.set(trace.trace_id, member);
      else parents.add(member);
      return release(false);
    },
  });
  if (end.cutOff) onSkipped(end.lines + 1, "cut off, or not JSON");
  await release(true);
  for (const orphan of children.values()) await onSession(orphan.session);
}

async function namedAsChildren(path: string): Promise<Set<string>> {
  const ids = new Set<string>();
  await scanRecords(path, {
    wants: (line) => line.includes('"subagents"'),
    onRecord(record) {
      for (const { traceId } of childrenOf(asObject(record.meta))) if (traceId !== record.trace_id) ids.add(traceId);
      return false;
    },
  });
  return ids;
}

function childrenOf(meta: JsonObject): Child[] {
  return asArray(asObject(meta.proof_of_done).subagents)
    .map(asObject)
    .flatMap(({ trace_id: traceId, agent_id, agent_type }) =>
      typeof traceId === "string"
        ? { traceId, agent: asString(agent_id) || traceId, agentType: asString(agent_type) }
        : [],
    );
}

function adopt({ traceId, agent, agentType }: Child, children: Map<string, Member>): AgentSource[] {
  const child = children.get(traceId);
  children.delete(traceId);
  return child ? [{ source: child.session.own, agent, agentType, callId: child.callId }] : [];
}

function faultOf(record: JsonObject): string | undefined {
  const [first] = violationsOf(record);
  if (first) return `not valid ${TRACE_SCHEMA} at ${first.pointer}`;
  return DIGEST.test(asLabel(record.trace_id)) ? "redacted, so it cannot be judged" : undefined;
}

function memberOf(trace: Trace, path: string, line: number): Member {
  const exact = exactSteps(trace);
  const sourceOf = (steps: PlacedStep[]): StepSource => ({
    path,
    line,
    async scan({ onStep }) {
      steps.some((placed) => onStep(placed.step, placed.line));
      return { lines: line, cutOff: false };
    },
  });
  const earlier = (steps: Step[]) => sourceOf(steps.map((step) => ({ step, line })));
  return {
    session: {
      harness: exact?.harness ?? UNKNOWN_HARNESS,
      family: exact?.family ?? `${path}:${line}`,
      own: sourceOf(exact?.steps ?? commonSteps(trace)),
      history: exact?.history ? [earlier(exact.history)] : [],
      subagents: [],
      parent: exact?.parent && exact.subagent && { ...exact.subagent, source: earlier(exact.parent) },
    },
    callId: exact?.subagent?.callId,
    children: childrenOf(trace.meta),
  };
}
