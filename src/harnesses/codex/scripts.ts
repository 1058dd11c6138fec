import type { StepBody } from "../../model/step.ts";
import { IN_SCRIPT } from "../../model/step.ts";
import { asString, parseJson } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { shellCall } from "../tool-call.ts";
import { forgetProcess, rememberProcess, type ScriptedCommand, type State } from "./state.ts";
import { folderOf } from "./tools.ts";

const MAX_COMMANDS = 8;
const MAX_CALL_LENGTH = 4000;
const STAND_IN = "process-";

/** A script in a rollout that records each command itself, so that only those still running need its text. */
export function scriptSteps(script: string, state: State, at: number | undefined): StepBody[] {
  const commands = commandsIn(script, state.cwd, at);
  if (commands.length > 0) state.scripted = commands;
  const typesText = script.includes("write_stdin") && /chars["']?: ?["'`][^"'`\\]{4}/.test(script);
  return typesText ? [{ type: "gap", why: "text was typed into a running program" }] : [];
}

/**
 * A command has no record until it ends, only a place in Codex's list of running processes.
 * Until then a call taken from the script's text stands in for it.
 */
export function runningSteps(list: string, state: State): StepBody[] {
  const listed = /running ([\d, ]+)/.exec(list)?.[1]?.match(/\d+/g) ?? [];
  const fresh = listed.filter((id) => !state.processes.some((running) => running.id === id));
  return fresh.flatMap((id): StepBody[] => {
    const callId = STAND_IN + id;
    const scripted = state.scripted.shift();
    rememberProcess(state, { id, callId, output: "" });
    if (!scripted?.command)
      return [{ type: "gap", why: "a script left a command running that the record does not name" }];
    const { command, cwd, at } = scripted;
    return [
      { type: "call", id: callId, call: shellCall(command, cwd), startedAt: at },
      { type: "result", id: callId, result: { status: "background" } },
    ];
  });
}

/** Withdraws the stand-in of a command that now has its own record, under the id that hooks know it by. */
export function endOfProcess(processId: string, command: string, state: State): StepBody[] {
  const running = state.processes.find(({ id }) => id === processId);
  forgetProcess(state, processId);
  if (running?.callId.startsWith(STAND_IN) || running?.callId.includes(IN_SCRIPT))
    return [{ type: "result", id: running.callId, result: { status: "denied" } }];
  if (state.scripted.length === 0) return [];
  const masked = maskSecrets(command.slice(0, MAX_CALL_LENGTH));
  const index = state.scripted.findIndex((scripted) => scripted.command === masked);
  if (index >= 0) state.scripted.splice(index, 1);
  return [];
}

/** A command that the script computes is listed as empty. */
export function commandsIn(script: string, cwd: string, at: number | undefined): ScriptedCommand[] {
  return script
    .split("exec_command(", MAX_COMMANDS + 1)
    .slice(1)
    .map((rest) => {
      const call = rest.slice(0, MAX_CALL_LENGTH);
      const command = literal(/\bcmd["']?: ?("(?:[^"\\]|\\.)*"|'[^'\\]*'|`[^`\\$]*`)\s*[,}]/.exec(call)?.[1]);
      const folder = literal(/\bworkdir["']?: ?("(?:[^"\\]|\\.)*"|'[^'\\]*')\s*[,}]/.exec(call)?.[1]);
      return { command: maskSecrets(command), cwd: folderOf(folder, cwd), at };
    });
}

function literal(source = ""): string {
  return source.startsWith('"') ? (asString(parseJson(source)) ?? "") : source.slice(1, -1);
}
