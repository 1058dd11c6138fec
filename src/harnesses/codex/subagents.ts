import type { StepBody } from "../../model/step.ts";
import { asArray, asObject, asString, isObject, type JsonObject, parseJson } from "../../util/json.ts";
import type { State } from "./state.ts";

const MAX_NAMES = 64;
const ENDED = ["completed", "errored", "shutdown", "not_found"];

/** Newer versions speak of a subagent by its path, such as `/root/fixer`, and name its file after its thread. */
export function nameSubagent(state: State, path: unknown, threadId: string): void {
  if (typeof path === "string") state.subagents = [...state.subagents.slice(1 - MAX_NAMES), [path, threadId]];
}

/** A subagent with no end on record counts as still at work. */
export function subagentEnd(name: unknown, state: State): StepBody[] {
  return typeof name === "string" ? [{ type: "result", id: taskOf(name, state), result: { status: "ok" } }] : [];
}

export function followUpSteps(id: string, input: JsonObject, state: State): StepBody[] {
  const task = taskOf(asString(input.target) ?? asString(input.id) ?? "", state);
  return [
    ...subagentEnd(task, state),
    { type: "call", id, call: { kind: "subagent", agent: task } },
    { type: "result", id, result: { status: "background", task } },
  ];
}

/** The ends shown by a report on subagents: the answer to a wait or a listing, its event, or a notification. */
export function reportedEnds(report: JsonObject, state: State): StepBody[] {
  const sender = report.agent_path ?? report.agent_id;
  const statuses: [unknown, unknown][] = sender
    ? [[sender, report.status]]
    : [
        ...Object.entries(asObject(report.statuses ?? report.agents_states ?? report.status)),
        ...asArray(report.agents).map((agent): [unknown, unknown] => [
          asObject(agent).agent_name,
          asObject(agent).agent_status,
        ]),
      ];
  return statuses.flatMap(([name, status]) =>
    ENDED.some((word) => status === word || (isObject(status) && word in status)) ? subagentEnd(name, state) : [],
  );
}

export function notifiedEnds(text: string, state: State): StepBody[] {
  return reportedEnds(asObject(parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))), state);
}

function taskOf(name: string, { subagents }: State): string {
  return subagents.findLast(([path]) => path === name || path.endsWith(`/${name}`))?.[1] ?? name;
}
