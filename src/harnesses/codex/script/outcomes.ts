import type { JsonObject } from "../../../util/json.ts";
import type { ScriptCall } from "../script-types.ts";
import { isMarked, withoutMarks } from "./holes.ts";
import type { Filling } from "./match.ts";
import type { Action, Run } from "./run.ts";
import { type Answer, Dict, type Value } from "./values.ts";

/** The members of a tool's input that decide what it runs or changes. */
const DECIDING = ["cmd", "command", "workdir", "input", "patch", "path", "file_path", "session_id", "chars"];

/** What one run says of each call, given what stood in its holes. `undefined` if that refutes what the run supposed. */
export function callsOf(run: Run, fillings: Filling[]): ScriptCall[] | undefined {
  if (fillings.some(refutes)) return undefined;
  return run.actions.map((action) => ({ tool: action.tool, ...inputOf(action.input), ...endOf(action, fillings) }));
}

/** What holds in every run. A call that only some of them made is left out, and makes the list not whole. */
export function agreed(runs: ScriptCall[][]): { calls: ScriptCall[]; doubted: ScriptCall[] } {
  const keyed = runs.map((calls) => {
    const byKey = new Map<string, ScriptCall>();
    for (const call of calls) {
      let key = JSON.stringify([call.tool, call.input]);
      while (byKey.has(key)) key += "+";
      byKey.set(key, call);
    }
    return byKey;
  });
  const calls: ScriptCall[] = [];
  const doubted: ScriptCall[] = [];
  for (const key of new Set(keyed.flatMap((byKey) => [...byKey.keys()]))) {
    const versions = keyed.flatMap((byKey) => byKey.get(key) ?? []);
    (versions.length === runs.length ? calls : doubted).push(versions.reduce(common));
  }
  return { calls, doubted };
}

function common(one: ScriptCall, other: ScriptCall): ScriptCall {
  const same = <Key extends keyof ScriptCall>(key: Key) => (one[key] === other[key] ? one[key] : undefined);
  return {
    ...one,
    settled: same("settled"),
    end: same("end"),
    exitCode: same("exitCode"),
    session: same("session"),
    output: same("output"),
    error: same("error"),
    lost: one.lost ?? other.lost,
  };
}

function refutes({ hole: { answer, field }, text }: Filling): boolean {
  if (answer === undefined) return false;
  const isAbsent = text === undefined;
  if (field === "session_id") return answer.isRunning === isAbsent;
  if (field === "exit_code") return answer.isRunning === !isAbsent || (!isAbsent && answer.isZero === (text !== "0"));
  return field === "output" && answer.isEmpty === true && Boolean(text?.trim());
}

function inputOf(input: Value): Pick<ScriptCall, "input" | "isComputed"> {
  const fields: Record<string, Value> = input instanceof Dict ? input.fields : { input };
  const known: JsonObject = {};
  let isComputed = false;
  for (const [key, value] of Object.entries(fields)) {
    const isScalar = ["string", "number", "boolean"].includes(typeof value);
    if (isScalar) known[key] = typeof value === "string" ? withoutMarks(value) : value;
    const isOpen = typeof value === "string" ? isMarked(value) : !isScalar && value !== undefined && value !== null;
    isComputed ||= isOpen && DECIDING.includes(key);
  }
  return { input: known, isComputed };
}

function endOf({ answers }: Action, fillings: Filling[]): Omit<ScriptCall, "tool" | "input" | "isComputed"> {
  const last = answers.at(-1);
  const shown = (answer: Answer | undefined, field: string) =>
    fillings.filter(({ hole }) => hole.answer === answer && hole.field === field);
  const [exit] = shown(last, "exit_code");
  const [session] = shown(last, "session_id");
  const exitCode = exit?.text === undefined ? (last?.isZero ? 0 : undefined) : Number(exit.text);
  const isRunning = last?.isRunning ?? (exit ? exit.text === undefined : session && session.text !== undefined);
  const hasFailed = exitCode === undefined ? last?.isZero === false : exitCode !== 0;
  const chunks = answers.map((answer) => {
    const [fullest] = shown(answer, "output").sort((a, b) => (b.text?.length ?? 0) - (a.text?.length ?? 0));
    const { cut } = fullest?.hole ?? {};
    const text = fullest?.text ?? (answer.isEmpty ? "" : undefined);
    return { text, lost: cut && (text ?? "").length >= cut.limit * 0.9 ? cut.lost : undefined };
  });
  const hasOutput = chunks.some(({ text }) => text !== undefined);
  const missing = chunks.at(-1)?.text === undefined ? "end" : chunks.some(({ text }) => text === undefined) && "start";
  return {
    settled: last?.settled,
    end: isRunning ? "running" : hasFailed ? "failed" : isRunning === false ? "ended" : undefined,
    exitCode,
    session: answers.flatMap((answer) => shown(answer, "session_id")).find(({ text }) => text)?.text,
    output: hasOutput ? chunks.map(({ text }) => text ?? "").join("") : undefined,
    lost: (hasOutput && missing) || chunks.find(({ lost }) => lost)?.lost,
    error: shown(last, "error")[0]?.text,
  };
}
