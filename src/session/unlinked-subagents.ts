import type { JournalView } from "../harnesses/harness.ts";
import { readRecords } from "../host/files/files.ts";
import { activeSince } from "../host/state/active-sessions.ts";
import { currentTurn } from "../host/state/block-counts.ts";
import { journalPath, journalSteps } from "../host/state/journal.ts";
import { sessionFolder } from "../host/state/state-folder.ts";
import type { Env } from "../model/env.ts";
import type { HookEvent } from "../model/event.ts";
import type { SubagentEntry } from "../model/ledger.ts";
import type { Step } from "../model/step.ts";

/** How long another conversation may have been waiting in silence for a subagent of its own. */
const LONGEST_WAIT_MS = 3_600_000;

export interface FoundSubagents {
  /** Late results and gaps in the parent's record. */
  steps: Step[];
  subagents: { agent: string; callId?: string; steps: Step[] }[];
}

/**
 * Where a subagent's events say nothing about its parent, it is a conversation of this workspace that no person
 * prompted. Unless it is surely ours, its steps end in a gap: they can back a claim, and never block one.
 */
export function subagentsOf(
  event: HookEvent,
  { entries, promptAt }: JournalView,
  isSubagent: (id: string) => boolean,
  env: Env,
): FoundSubagents {
  const { harness, cwd, sessionId = "", agent } = event;
  const tasks = entries.filter((entry) => entry.type === "subagent");
  const since = Math.min(entries[0]?.start ?? event.at, promptAt ?? event.at);
  const others = (from: number) => activeSince(env, harness, cwd, from).filter((id) => id !== sessionId);
  const stepsOf = (id: string) => readRecords(journalPath(env, harness, id)).flatMap(journalSteps);
  const found: FoundSubagents = { steps: tasks.flatMap((task) => abandoned(task, promptAt)), subagents: [] };
  let rivals: [id: string, spans: SubagentSpan[]][] | undefined;

  for (const id of others(since)) {
    if (currentTurn(sessionFolder(env, harness, id), "").prompt) continue;
    const steps = stepsOf(id);
    const began = steps[0]?.at ?? 0;
    const named = tasks.filter(({ task }) => task === id);
    const owners = named.length > 0 ? named : tasks.filter((task) => !task.task && isDuring(task, began));
    const isNamed = named.length > 0 || isSubagent(id);
    const isHeadless = steps.some(({ type }) => type === "session");
    if (!isNamed && owners.length === 0 && (isHeadless || began < since)) continue;

    rivals ??= others(since - LONGEST_WAIT_MS).map((other) => [other, subagentSpans(stepsOf(other))]);
    const isContested = rivals.some(([other, spans]) => other !== id && spans.some((span) => isDuring(span, began)));
    const isOurs = isNamed || (owners.length > 0 && !isHeadless && !isContested);
    const owner = owners.find((task) => task.id === agent?.id) ?? owners.at(-1);
    const label = owner?.id ?? id;
    const isAmbiguous = agent !== undefined && owners.length > 1;
    if (!isOurs || isAmbiguous) {
      const at = (steps.at(-1)?.at ?? began) + 1;
      found.steps.push({ type: "gap", at, why: "another conversation worked here, which may have been a subagent" });
    }
    found.subagents.push({ agent: label, callId: owner?.id, steps });
  }
  if (agent && !found.subagents.some((subagent) => subagent.agent === agent.id)) {
    found.steps.push({ type: "gap", at: event.at, why: "this subagent's own steps were not found" });
  }
  return found;
}

type SubagentSpan = Pick<SubagentEntry, "start" | "end">;

function isDuring({ start, end, state }: SubagentSpan & { state?: string }, at: number): boolean {
  return at >= start && (end === undefined || state === "background" || at <= end);
}

/** Not every surface reports a subagent's end. Left open, it would keep all later claims unknown. */
function abandoned({ id, state, start }: SubagentEntry, promptAt = 0): Step[] {
  const isOpen = state === "unanswered" || state === "background";
  return isOpen && start < promptAt ? [{ type: "result", id, at: promptAt, result: { status: "unknown" } }] : [];
}

function subagentSpans(steps: Step[]): SubagentSpan[] {
  return steps.flatMap((step) => {
    if (step.type !== "call" || step.call.kind !== "subagent") return [];
    const ending = steps.find(
      (other) => other.type === "result" && other.id === step.id && other.result.status !== "background",
    );
    return { start: step.startedAt ?? step.at ?? 0, end: ending?.at };
  });
}
