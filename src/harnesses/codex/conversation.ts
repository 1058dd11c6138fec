import type { StepBody } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { asString, type JsonObject } from "../../util/json.ts";
import { textOf } from "../content-text.ts";
import { runningSteps } from "./scripts.ts";
import type { State } from "./state.ts";
import { notifiedEnds } from "./subagents.ts";
import { folderOf } from "./tools.ts";

/** A message in the model's history. Most of those in the user's role were put there by Codex. */
export function historySteps(message: JsonObject, state: State): StepBody[] {
  const text = textOf(message.content);
  if (message.role === "assistant") return agentSteps(text, message, "item", state);
  if (text.startsWith("<command_sessions>")) return state.recordsCommands ? runningSteps(text, state) : [];
  if (message.role !== "user") return [];
  if (text.startsWith("<hook_prompt")) return [{ type: "notice", kind: "feedback" }];
  if (text.startsWith("<subagent_notification>")) return notifiedEnds(text, state);
  if (state.recordsCommands) return [];
  if (text.startsWith("<user_shell_command>")) return [{ type: "gap", why: "the user ran a command" }];
  if (text.startsWith("<environment_context>") && state.cwd === "") {
    state.cwd = folderOf(/<cwd>([^<]*)</.exec(text)?.[1], "");
    return [{ type: "session", cwd: state.cwd || undefined }];
  }
  // The oldest rollouts have no events, so prompts are taken from here until one shows up.
  if (state.hasPromptEvents || text.startsWith("<") || text.startsWith("# AGENTS.md")) return [];
  state.promptHash = shortHash(text);
  return [{ type: "prompt", text }];
}

export function promptSteps(text: string, state: State): StepBody[] {
  const isRepeat = !state.hasPromptEvents && state.promptHash === shortHash(text);
  state.hasPromptEvents = true;
  return isRepeat ? [] : [{ type: "prompt", text }];
}

export function agentSteps(text: string, message: JsonObject, source: "event" | "item", state: State): StepBody[] {
  if (message.phase === "commentary") return [{ type: "notice", kind: "step" }];
  const isTwin = state.unpaired !== undefined && state.unpaired !== source;
  state.unpaired = isTwin ? undefined : source;
  return isTwin ? [] : [said(text, state)];
}

/** Commands that end after this, as Codex exits, are no part of what the reply could rest on. */
export function turnEndSteps(end: JsonObject, state: State): StepBody[] {
  if (end.error) return [{ type: "notice", kind: "interrupt" }];
  // A turn may end on what was marked as commentary.
  const last = state.hasReply ? undefined : asString(end.last_agent_message);
  return [...(last ? [said(last, state)] : []), { type: "notice", kind: "notification" }];
}

function said(text: string, { turnId }: State): StepBody {
  return { type: "message", text, id: turnId && `${turnId}:${shortHash(text)}` };
}
