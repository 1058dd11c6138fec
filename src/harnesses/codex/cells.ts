import type { StepBody } from "../../model/step.ts";
import { asArray, asObject, asString, type JsonObject } from "../../util/json.ts";
import { keyOf, scriptedSteps, UNREAD_SCRIPT } from "./scripted-calls.ts";
import { type Cell, rememberCall, type State } from "./state.ts";
import { isIdleTool } from "./tool-names.ts";

const MAX_CELLS = 16;
const HEADER = /^Script (completed|failed|terminated|running with cell ID (\S+))\nWall time:? ([\d.]+).*\nOutput:\n?/;
const SHORTENED = /^(?:Warning: truncated output .*\n)?Total output lines: \d+\n\n/;
const ERROR = "Script error:\n";

let reader: typeof import("./script/index.ts") | undefined;

/** The reader holds a JavaScript parser, which is larger than the rest of this harness. */
export function loadScriptReader({ cells }: State): Promise<void> | undefined {
  if (reader !== undefined || cells.length === 0) return undefined;
  return import("./script/index.ts").then((loaded) => {
    reader = loaded;
  });
}

/** A script whose commands Codex will not record. It is read when it has ended, together with what it printed. */
export function openCell(id: string, source: string, state: State, at: number | undefined): StepBody[] {
  if (!mayAct(source)) return [];
  state.cells.push({
    id,
    callId: id,
    source,
    cwd: state.cwd,
    at,
    seconds: 0,
    items: [],
    isMerged: false,
    recorded: [],
  });
  return state.cells.length > MAX_CELLS ? giveUp(state.cells.slice(0, 1), state) : [];
}

export function waitForCell(callId: string, name: string, state: State): void {
  const cell = state.cells.findLast((open) => open.name === name);
  if (cell) cell.callId = callId;
  else if (state.lostCells.includes(name)) rememberCall(state, { id: callId, kind: "blind" });
}

export function cellSteps(answer: JsonObject, state: State): StepBody[] {
  const cell = state.cells.find(({ callId }) => callId === answer.call_id);
  if (cell === undefined) return [];
  const [first = "", ...rest] = textsOf(answer.output);
  const [header, how, name, seconds] = HEADER.exec(first) ?? [];
  if (header === undefined) return withoutOutput(cell, first, state);
  const items = first === header ? rest : [first.slice(header.length), ...rest];
  const error = how === "failed" ? takeError(items) : undefined;
  cell.isMerged ||= first !== header || items.some((item) => SHORTENED.test(item));
  cell.items.push(...items.map((item) => item.replace(SHORTENED, "")));
  cell.seconds += Number(seconds);
  cell.name = name ?? cell.name;
  if (name !== undefined) return [];
  close(cell, state);
  if (how === "terminated" || reader === undefined) return [UNREAD_SCRIPT];
  return scriptedSteps(reader.readScript(cell.source, { ...cell, error }), cell, state);
}

/** A reply cannot rest on a script that has not ended, and what the script has done so far is not on record. */
export function giveUpCells(state: State): StepBody[] {
  return giveUp(state.cells, state);
}

/** Notes calls that have a record of their own. Those with ids of Codex's making came from a script. */
export function noteBesideCells(steps: StepBody[], { cells }: State, at: number | undefined): void {
  for (const step of steps) {
    if (step.type !== "call") continue;
    for (const cell of cells) {
      if (!step.id.startsWith("call_")) cell.recorded.push({ key: keyOf(step.call), at });
      else cell.wasOvertaken = true;
    }
  }
}

function mayAct(source: string): boolean {
  return [...source.matchAll(/\b(?:tools(?:\.(\w+))?|globalThis|eval)\b/g)].some(([, name]) => !isIdleTool(name ?? ""));
}

function textsOf(output: unknown): string[] {
  return typeof output === "string" ? [output] : asArray(output).flatMap((item) => asString(asObject(item).text) ?? []);
}

/** The error is the last item, or the end of it where Codex ran the items together. */
function takeError(items: string[]): string {
  const last = items.pop() ?? "";
  const start = last.indexOf(ERROR);
  const before = last.slice(0, start < 0 ? undefined : start);
  if (before !== "") items.push(before.replace(/(?<!\n)\n$/, ""));
  return start < 0 ? "" : last.slice(start + ERROR.length);
}

/** Anything else is a notice from the script, or a failed `wait`, and the script goes on. */
function withoutOutput(cell: Cell, text: string, state: State): StepBody[] {
  if (text.startsWith("aborted")) return giveUp([cell], state);
  if (text.startsWith("exec pragma")) close(cell, state);
  return [];
}

function giveUp(cells: Cell[], state: State): StepBody[] {
  if (cells.length === 0) return [];
  state.lostCells = [...state.lostCells, ...cells.flatMap(({ name }) => name ?? [])].slice(-MAX_CELLS);
  state.cells = state.cells.filter((cell) => !cells.includes(cell));
  return [UNREAD_SCRIPT];
}

function close(cell: Cell, state: State): void {
  state.cells = state.cells.filter((other) => other !== cell);
}
