import { statSync } from "node:fs";
import { readObject } from "../../host/files/files.ts";
import type { HookEvent } from "../../model/event.ts";
import { asArray, asLabel, asObject, asString, type JsonObject } from "../../util/json.ts";
import { isOwnFeedback } from "../own-feedback.ts";
import { lastRecords } from "../transcript-tail.ts";
import { subagentFiles } from "./folders.ts";
import { reportOf, textOf, typedText } from "./text.ts";

const RECORDS = 200;
const MAX_CANDIDATES = 16;

/**
 * The payload's `response` is all that the turn has said, withdrawn claims included, and its `stop_hook_active` is
 * false once a tool has run since the block. The transcript tells the last reply, and whether we had sent one back.
 */
export function lastReply(response: string, path: string | undefined): { message: string; continued: boolean } {
  const messages = messagesOf(path).filter(({ type }) => type === "user" || type === "gemini");
  const prompts = messages.map(({ type, content }) => (type === "user" ? typedText(textOf(content)) : ""));
  return { message: newestPart(response, messages), continued: isOwnFeedback(prompts.findLast(Boolean) ?? "") };
}

/** Tool hooks do not say which subagent is reporting, but its own file ends with the call. */
export function reportingAgent(report: string, { transcriptPath, sessionId }: HookEvent): HookEvent["agent"] {
  const age = (path: string) => -(statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const file = (transcriptPath === undefined ? [] : subagentFiles(transcriptPath, sessionId))
    .map((candidate) => ({ ...candidate, age: age(candidate.path) }))
    .sort((a, b) => a.age - b.age)
    .slice(0, MAX_CANDIDATES)
    .find(({ path }) =>
      openCalls(path).some(({ name, args }) => name === "complete_task" && reportOf(args) === report),
    );
  if (!file) return undefined;
  const started = openCalls(transcriptPath)
    .filter(({ name }) => name === "invoke_agent")
    .map(({ args }) => asObject(args));
  const task = textOf(messagesOf(file.path).find(({ type }) => type === "user")?.content);
  const own = started.length === 1 ? started[0] : started.find(({ prompt }) => task.includes(asLabel(prompt)));
  return { id: file.agent, type: asString(own?.agent_name) };
}

function newestPart(response: string, messages: JsonObject[]): string {
  const last = messages.at(-1);
  if (last?.type === "gemini" && asArray(last.toolCalls).length === 0) return textOf(last.content);
  const said = messages.map(({ type, content }) => (type === "gemini" ? textOf(content).trim() : "")).findLast(Boolean);
  const start = said === undefined ? -1 : response.lastIndexOf(said);
  if (said !== undefined && start >= 0) return response.slice(start + said.length).trim();
  // Nothing marks where the last reply starts, and only its last line is sure to be part of it.
  return response.trimEnd().split("\n").at(-1) ?? "";
}

function openCalls(path: string | undefined): JsonObject[] {
  const last = messagesOf(path).findLast(({ type }) => type === "gemini");
  return asArray(last?.toolCalls)
    .map(asObject)
    .filter(({ result }) => asArray(result).length === 0);
}

function messagesOf(path: string | undefined): JsonObject[] {
  if (path?.endsWith(".json")) return asArray(readObject(path)?.messages).map(asObject);
  return lastRecords(path, RECORDS) ?? [];
}
