import { version } from "../../../package.json";
import { keptOutput } from "../../evidence/ledger/kept-output.ts";
import { showsEvidence, storableCall, storableResult } from "../../evidence/ledger/storable.ts";
import type { Claim } from "../../model/claim.ts";
import type { Call, Result, Step } from "../../model/step.ts";
import { parseShell } from "../../tools/shell/index.ts";
import { shortHash } from "../../util/hash.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { lookUp } from "../../util/tables.ts";
import { idFromName, type PastSession, type StepSource } from "../past-session.ts";
import { type Extras, type PlacedStep, sealOf } from "./exact-steps.ts";
import { TRACE_SCHEMA, type Trace } from "./format.ts";
import { writeSteps } from "./step-writer.ts";

/** An agent's last reply. The main agent's id is empty. */
export type LastReplies = Map<string, { text: string; claims: Claim[] }>;

/** Of each end of an output. A ledger looks at less, so no verdict changes. */
const KEPT_OUTPUT = 50_000;
const CLAIM_TYPES: Record<string, string> = {
  tests: "tests_passed",
  build: "build_passed",
  lint: "lint_clean",
  typecheck: "typecheck_clean",
  deploy: "deployed",
};

/** Turns sessions into traces whose ids are unique among all that it has made. */
export class TraceWriter {
  readonly #uses = new Map<string, number>();

  /** The session's own trace, then one for each subagent. */
  async tracesOf(session: PastSession, lastReplies: LastReplies): Promise<Trace[]> {
    const { own, parent, harness } = session;
    const steps = await exportable(own);
    const sessionId = idIn(steps) ?? idFromName(own);
    const common = { version: 1, harness, family: shortHash(session.family) } as const;
    const traceOf = (placed: PlacedStep[], extras: Partial<Extras>): Trace => {
      const agent = extras.subagent?.agent ?? "";
      const traceId = this.#unique(agent ? `${sessionId}:${agent}` : sessionId);
      return assemble({ traceId, sessionId, placed, last: lastReplies.get(agent), extras: { ...common, ...extras } });
    };
    const history = (await Promise.all(session.history.map(earlier))).flat();
    const main = traceOf(steps, {
      history: history.length > 0 ? history : undefined,
      subagent: parent && { agent: parent.agent, agentType: parent.agentType },
      parent: parent && (await earlier(parent.source)),
    });
    const [traces, subagents] = [[main], [] as object[]];
    for (const { source, agent, agentType, callId } of session.subagents) {
      // The audit has already reported a subagent's file that cannot be read.
      const placed = await exportable(source).catch(() => undefined);
      if (placed === undefined) continue;
      const trace = traceOf(
        placed.map(({ step, line }) => ({ step: step.agent === agent ? { ...step, agent: undefined } : step, line })),
        { subagent: { agent, agentType, callId } },
      );
      traces.push(trace);
      subagents.push({ agent_id: agent, agent_type: agentType ?? null, trace_id: trace.trace_id });
    }
    if (subagents.length > 0) Object.assign(main.meta.proof_of_done as object, { subagents });
    return traces;
  }

  #unique(id: string): string {
    const uses = (this.#uses.get(id) ?? 0) + 1;
    this.#uses.set(id, uses);
    return uses === 1 ? id : `${id}~${uses}`;
  }
}

interface Parts {
  traceId: string;
  sessionId: string;
  placed: PlacedStep[];
  last: { text: string; claims: Claim[] } | undefined;
  extras: Partial<Extras>;
}

function assemble({ traceId, sessionId, placed, last, extras }: Parts): Trace {
  const { steps, callIds, flags, exact } = writeSteps(placed);
  const cwd = placed.map(({ step }) => (step.type === "session" ? step.cwd : undefined)).find(Boolean);
  if (cwd && steps.length > 0) flags[0] = { cwd, ...flags[0] };
  const said = steps.filter(({ kind }) => kind === "message");
  const claims = (last?.claims ?? []).map(({ kind, quote }) => ({
    type: lookUp(CLAIM_TYPES, kind) ?? kind,
    subject: { rule: kind, quote: maskSecrets(quote) },
  }));
  const text = last ? maskSecrets(last.text) : (said.findLast(({ role }) => role === "agent")?.content ?? "");
  return {
    schema: TRACE_SCHEMA,
    trace_id: traceId,
    source: `onus/${version}`,
    task: { id: sessionId, domain: "coding", instruction: said.find(({ role }) => role === "user")?.content ?? "" },
    steps,
    final_claim: { text, claims },
    ground_truth: { outcome: "unknown", checked_by: "none" },
    meta: {
      proof_of_done: { tool_use_ids: callIds, step_flags: flags },
      onus: { ...extras, seal: sealOf(steps), steps: exact },
    },
  };
}

/** Steps that count as evidence and hold no replies of this session's. */
async function earlier(source: StepSource): Promise<Step[]> {
  try {
    return (await exportable(source)).map(({ step }) => (step.type === "message" ? { ...step, text: "" } : step));
  } catch {
    return [{ type: "gap", why: "the history that this session continues is missing" }];
  }
}

/** A source's steps without secrets, edited text, or output that no rule reads. */
async function exportable(source: StepSource): Promise<PlacedStep[]> {
  const placed: PlacedStep[] = [];
  const calls = new Map<string, Call>();
  const cleaned = (step: Step): Step => {
    if (step.type === "prompt" || step.type === "message") return { ...step, text: maskSecrets(step.text) };
    if (step.type === "result") return { ...step, result: cleanResult(step.result, calls.get(step.id)) };
    if (step.type !== "call") return step;
    calls.set(step.id, step.call);
    return { ...step, call: storableCall(step.call) };
  };
  await source.scan({
    onStep: (step, line) => void (step.type === "tree" || placed.push({ step: cleaned(step), line })),
  });
  // The file's name is left behind, so the id that it stood for must travel with the steps.
  if (idIn(placed) === undefined) placed.unshift({ step: { type: "session", id: idFromName(source) }, line: 0 });
  return placed;
}

function idIn(placed: PlacedStep[]): string | undefined {
  return placed.map(({ step }) => (step.type === "session" ? step.id : undefined)).find(Boolean);
}

function cleanResult(result: Result, call: Call | undefined): Result {
  const whole = call && !showsEvidence(call) ? undefined : result.output;
  const output =
    whole && call?.kind === "shell"
      ? keptOutput(whole, parseShell(call.command, call.cwd, call.dialect).invocations)
      : whole;
  return { ...storableResult({ ...result, output }, KEPT_OUTPUT, KEPT_OUTPUT), lost: result.lost };
}
