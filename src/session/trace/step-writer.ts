import type { Call, Result, Step } from "../../model/step.ts";
import type { JsonObject } from "../../util/json.ts";
import { isRealTime } from "../replay.ts";
import { type Extras, type PlacedStep, withoutText } from "./exact-steps.ts";
import type { TraceStep } from "./format.ts";

export interface WrittenSteps {
  steps: TraceStep[];
  /** By step number, as proof-of-done keeps them. */
  callIds: Record<number, string>;
  flags: Record<number, JsonObject>;
  exact: Extras["steps"];
}

interface Draft {
  fields: Pick<TraceStep, "kind" | "role"> & Partial<TraceStep>;
  at?: number;
  callId?: string;
  flags?: JsonObject;
}

const MAX_ERROR = 2000;
const NOTICES = {
  feedback: { entry: "hook_feedback", content: "A hook sent the reply back." },
  notification: { entry: "other", content: "The harness began another turn." },
  interrupt: { entry: "other", content: "The person interrupted the turn." },
};

/** Lays steps out as the format's readers expect: each result directly after its call, under the usual tool names. */
export function writeSteps(placed: PlacedStep[]): WrittenSteps {
  const groups: Draft[][] = [];
  const unanswered = new Map<string, Draft[]>();
  const startedBy = new Map<string, string>();
  const holders = placed.map(({ step }) => {
    if (step.type !== "result") {
      const draft = draftOf(step);
      const group = draft ? [draft] : [];
      groups.push(group);
      if (step.type === "call") unanswered.set(step.id, group);
      return draft;
    }
    const { id, at, result } = step;
    const group = unanswered.get(id);
    unanswered.delete(id);
    if (group?.[0]) {
      startedBy.set(id, id).set(result.task ?? id, id);
      const draft = { ...resultDraft(result, group[0].fields.name ?? null), at, callId: id };
      group.push(draft);
      return draft;
    }
    const callId = startedBy.get(id);
    if (callId !== undefined) groups.push([{ ...notificationDraft(result), at, callId }]);
    return undefined;
  });
  const drafts = groups.flat();
  const numbers = new Map(drafts.map((draft, i) => [draft, i]));
  const byNumber = <Value>(pick: (draft: Draft) => Value | undefined): Record<number, Value> =>
    Object.fromEntries(drafts.flatMap((draft, i) => (pick(draft) === undefined ? [] : [[i, pick(draft) as Value]])));
  return {
    steps: drafts.map(finished),
    callIds: byNumber(({ callId }) => callId),
    flags: byNumber(({ flags }) => flags),
    exact: placed.map(({ step, line }, index) => {
      const holder = holders[index];
      return holder ? { step: withoutText(step), line, i: numbers.get(holder) } : { step, line };
    }),
  };
}

function draftOf(step: Step): Draft | undefined {
  const { at } = step;
  // A subagent that shares its parent's file speaks to the parent, not to the person.
  const said = (role: "user" | "agent", content: string, isAside: boolean): Draft => ({
    at,
    fields: { kind: "message", role: isAside ? "environment" : role, content },
  });
  switch (step.type) {
    case "prompt":
      return said("user", step.text, step.agent !== undefined);
    case "message":
      return said("agent", step.text, step.agent !== undefined);
    case "call": {
      const flags = step.call.kind === "shell" && step.call.cwd ? { cwd: step.call.cwd } : undefined;
      const fields = { kind: "tool_call", role: "agent", ...toolOf(step.call) } as const;
      return { fields, at: step.startedAt ?? at, callId: step.id, flags };
    }
    case "notice": {
      if (step.kind === "step") return { at, fields: { kind: "tool_call", role: "agent", name: "Other", args: {} } };
      const { entry, content } = NOTICES[step.kind];
      return { at, flags: { entry }, fields: { kind: "message", role: "environment", content } };
    }
    default:
      return undefined;
  }
}

function toolOf(call: Call): Pick<TraceStep, "name" | "args"> {
  switch (call.kind) {
    case "shell":
      return {
        name: call.dialect ? "PowerShell" : "Bash",
        args: { command: call.command, ...(call.background && { run_in_background: true }) },
      };
    case "edit": {
      const [first] = call.edits;
      if (first && call.edits.every(({ path, action }) => path === first.path && action !== "delete"))
        return { name: "Edit", args: { file_path: first.path } };
      const verbs = { create: "Add", update: "Update", delete: "Delete" };
      const headers = call.edits.map(({ path, action }) => `*** ${verbs[action]} File: ${path}`);
      return { name: "apply_patch", args: { input: ["*** Begin Patch", ...headers, "*** End Patch"].join("\n") } };
    }
    case "read":
      return { name: "Read", args: { file_path: call.path } };
    case "subagent":
      return { name: "Agent", args: call.agentType ? { subagent_type: call.agentType } : {} };
    case "tool":
      return { name: call.name, args: { input: call.input } };
  }
}

function resultDraft({ status, exitCode, output }: Result, name: string | null): Draft {
  const ok = status === "unknown" ? null : status === "ok" || status === "background";
  const flag = { background: "background", interrupted: "interrupted", timeout: "timed_out" }[status as string];
  return {
    flags: flag ? { [flag]: true } : undefined,
    fields: {
      kind: "tool_result",
      role: "tool",
      name,
      ok,
      output: { text: output ?? null, exit_code: exitCode ?? (name === "Bash" && status === "ok" ? 0 : null) },
      error: ok === false ? (output || status).slice(0, MAX_ERROR) : null,
    },
  };
}

function notificationDraft({ status, exitCode }: Result): Draft {
  const code = exitCode ?? (status === "ok" ? 0 : status === "failed" ? 1 : undefined);
  const ending = code === undefined ? "ended" : `${code === 0 ? "completed" : "failed"} (exit code ${code})`;
  return {
    flags: { entry: "task_notification" },
    fields: { kind: "message", role: "environment", content: `Background task ${ending}` },
  };
}

function finished({ fields: { kind, role, ...given }, at = 0 }: Draft, i: number): TraceStep {
  const ts = new Date(isRealTime(at) ? at : 0).toISOString();
  return { i, ts, kind, role, name: null, content: null, args: null, ok: null, output: null, error: null, ...given };
}
