import type { Step, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString, asTime, type JsonObject } from "../../util/json.ts";
import { isAbsolute, normalisePath } from "../../util/paths.ts";
import type { TranscriptFormat, Transcripts } from "../harness.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { chatFolders, related } from "./folders.ts";
import { reportOf, textOf, typedText, unwrapped } from "./text.ts";
import { backgroundSteps, callSteps, resultSteps, type ToolResponse, toCalls } from "./tools.ts";

interface State {
  cwd: string;
  model?: string;
  /** A message is written again, whole, each time that it changes. These are the latest, with what each has yielded. */
  recent: Seen[];
  /** Time of the newest message that has dropped out of `recent`. */
  forgottenUntil: number;
}

interface Seen {
  id: string;
  at: number;
  textLength: number;
  started: string[];
  ended: string[];
}

const MAX_RECENT = 40;
const ENDED = ["success", "error", "cancelled"];
const USER_COMMAND = "I ran the following shell command:\n```sh\n";
const USER_OUTPUT = "\n```\n\nThis produced the following result:\n```\n";

/** A header and then messages, one to a line, or the older single document that holds them all. */
const format: TranscriptFormat<State> = {
  id: "gemini-cli",
  recognises: (records) => records.some((record) => "sessionId" in record && "projectHash" in record),
  initialState: () => ({ cwd: "", recent: [], forgottenUntil: 0 }),
  read(record, state) {
    // `$rewindTo` and `$patch` change what the model remembers, and not what was done.
    if (typeof record.id === "string") return messageSteps(record, state);
    const messages = asArray(record.messages ?? asObject(record.$set).messages).map(asObject);
    if (!("projectHash" in record)) return messages.flatMap((message) => messageSteps(message, state));
    const [directory] = asArray(record.directories);
    state.cwd = typeof directory === "string" ? normalisePath(directory) : state.cwd || inferredFolder(messages);
    const header: Step = { type: "session", id: asString(record.sessionId), cwd: state.cwd || undefined };
    return [header, ...messages.flatMap((message) => messageSteps(message, state))];
  },
  related,
};

export const transcripts: Transcripts = { formats: [format], merge: "content", folders: chatFolders };

function messageSteps(message: JsonObject, state: State): Step[] {
  const at = asTime(message.timestamp);
  const seen = recall(asLabel(message.id), at, state);
  if (!seen) return [];
  const text = textOf(message.content);
  const fresh = text.length > seen.textLength ? text : undefined;
  seen.textLength = Math.max(seen.textLength, text.length);
  const timed = (bodies: StepBody[]) => bodies.map((body): Step => ({ ...body, at }));
  if (message.type === "user") return fresh ? timed(userSteps(fresh, seen.id, state)) : [];
  if (message.type !== "gemini") {
    return fresh?.startsWith("Request cancelled") ? timed([{ type: "notice", kind: "interrupt" }]) : [];
  }

  const [model, cwd] = [asString(message.model) ?? state.model, state.cwd || inferredFolder([message])];
  const isNews = model !== state.model || cwd !== state.cwd;
  Object.assign(state, { model, cwd });
  const tools = asArray(message.toolCalls).map(asObject);
  return [
    ...timed(isNews ? [{ type: "session", model, cwd: cwd || undefined }] : []),
    ...timed(fresh ? [{ type: "message", text: fresh, id: seen.id }] : []),
    ...timed(tools.flatMap((tool) => startSteps(tool, seen, cwd))),
    ...tools.flatMap((tool) => endSteps(tool, seen, cwd).map((body) => ({ ...body, at: asTime(tool.timestamp) }))),
  ];
}

/** `undefined` for a copy of a message from long ago. */
function recall(id: string, at: number | undefined, state: State): Seen | undefined {
  const known = state.recent.find((seen) => seen.id === id);
  if (known || (at !== undefined && at <= state.forgottenUntil)) return known;
  const seen = { id, at: at ?? 0, textLength: 0, started: [], ended: [] };
  if (state.recent.push(seen) > MAX_RECENT) {
    state.forgottenUntil = Math.max(state.forgottenUntil, state.recent.shift()?.at ?? 0);
  }
  return seen;
}

/** Tool results, the program's own preamble and hooks' feedback are all `user` messages too. */
function userSteps(whole: string, id: string, state: State): StepBody[] {
  if (whole.startsWith("<session_context>")) {
    const folder = /Workspace Directories:\*\*\n\s*- ([^\n]+)|working in the directory: ([^\n]+)/.exec(whole);
    state.cwd = folder ? normalisePath(folder[1] ?? folder[2] ?? "") : state.cwd;
    return [{ type: "session", cwd: state.cwd || undefined }];
  }
  if (whole.startsWith(USER_COMMAND)) return userCommandSteps(whole, id, state.cwd);
  const text = typedText(whole);
  if (text === "" || text.startsWith("<state_snapshot>")) return [];
  if (isOwnFeedback(text)) return [{ type: "notice", kind: "feedback" }];
  // The program says these when it finds the model's turn unfinished.
  if (text === "Please continue." || text.startsWith("System: ")) return [{ type: "notice", kind: "step" }];
  return [{ type: "prompt", text }];
}

/** A `!command`. Its result opens with a sentence on how it ended, unless it succeeded. */
function userCommandSteps(text: string, id: string, cwd: string): StepBody[] {
  const [command = "", output = ""] = text
    .slice(USER_COMMAND.length, -"\n```".length)
    .split(USER_OUTPUT, 2)
    .map((part) => part.replace(/\\([\\`])/g, "$1"));
  const code = /^Command exited with code (-?\d+)\./.exec(output)?.[1];
  const status = code ? "failed" : output.startsWith("Command ") ? "unknown" : "ok";
  const lost = output.endsWith("... (truncated)") ? "end" : undefined;
  return [
    { type: "call", id, call: { kind: "shell", command, cwd, by: "user" } },
    { type: "result", id, result: { status, exitCode: code ? Number(code) : undefined, output, lost } },
  ];
}

function startSteps(tool: JsonObject, seen: Seen, cwd: string): StepBody[] {
  const [id, name, input] = [asLabel(tool.id), asLabel(tool.name), asObject(tool.args)];
  if (seen.started.includes(id)) return [];
  seen.started.push(id);
  if (name === "complete_task") {
    // A subagent's file does not name its kind, but the investigator's report has a shape of its own.
    const isInvestigator = "SummaryOfFindings" in asObject(input.report);
    const kind: StepBody[] = isInvestigator ? [{ type: "session", agentType: "codebase_investigator" }] : [];
    return [...kind, { type: "notice", kind: "step" }, { type: "message", text: reportOf(input), id: seen.id }];
  }
  const calls = toCalls(name, input, cwd);
  return calls.length > 0 ? callSteps(id, calls) : [{ type: "notice", kind: "step" }];
}

function endSteps(tool: JsonObject, seen: Seen, cwd: string): StepBody[] {
  const [id, name, input] = [asLabel(tool.id), asLabel(tool.name), asObject(tool.args)];
  if (!ENDED.includes(asLabel(tool.status)) || seen.ended.includes(id)) return [];
  seen.ended.push(id);
  if (name === "complete_task") return tool.status === "error" ? [{ type: "notice", kind: "feedback" }] : [];
  const outcome = outcomeOf(tool);
  const results = resultSteps(id, toCalls(name, input, cwd), outcome, asString(tool.agentId));
  return [...results, ...backgroundSteps(name, input, outcome)];
}

function outcomeOf({ result, resultDisplay, status }: JsonObject): ToolResponse {
  const { output, error } = asObject(asObject(asObject(asArray(result)[0]).functionResponse).response);
  return {
    text: unwrapped(asString(output) ?? ""),
    display: resultDisplay,
    error: status === "success" ? undefined : unwrapped(asString(error) ?? ""),
    cancelled: status === "cancelled",
  };
}

/** Older sessions do not name their folder. An edit shows it, if its result spells out a path that was relative. */
function inferredFolder(messages: JsonObject[]): string {
  for (const tool of messages.flatMap((message) => asArray(message.toolCalls).map(asObject))) {
    const given = asString(asObject(tool.args).file_path);
    if (!given || isAbsolute(given)) continue;
    const ending = `/${normalisePath(given)}`;
    const stated = /^Successfully [a-z ]+file: (.+?)(?:\.$|\. | \(\d+ repl)/m.exec(outcomeOf(tool).text.slice(0, 600));
    const whole = normalisePath(asString(asObject(tool.resultDisplay).filePath) ?? stated?.[1] ?? "");
    if (isAbsolute(whole) && whole.endsWith(ending)) return whole.slice(0, -ending.length);
  }
  return "";
}
