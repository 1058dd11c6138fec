import { statSync } from "node:fs";
import { mayBeLog } from "../../evidence/ledger/file-roles.ts";
import { storableEdit } from "../../evidence/ledger/storable.ts";
import { readText } from "../../host/files/files.ts";
import type { SessionMemory } from "../../host/state/session-memory.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Call, FileEdit, Result, Step } from "../../model/step.ts";
import { wouldHavePrinted } from "../../tools/would-have-printed.ts";
import { asArray, asObject, asString, parseJson } from "../../util/json.ts";
import type { AdapterContext } from "../harness.ts";
import { pathIn } from "./folders.ts";
import { LATEST_PROMPT, NATIVE_EVENT_SEEN, promptMark, replyName } from "./messages.ts";

const MAX_FILE_BYTES = 200_000;

/** Cursor spreads one step over several events: the earlier ones leave what the last one needs. */
export async function complete(event: HookEvent, context: AdapterContext): Promise<HookEvent> {
  const { payload, memory } = context;
  if (event.type === "prompt" && event.human) memory.keep(LATEST_PROMPT, `${event.at} ${promptMark(event.text)}`);
  if (event.type === "note") note(event, context);
  if (event.type === "before-tool" && event.call.kind === "edit") await keepWholeEdit(event.call.edits[0], memory);
  const steps = event.steps.filter((step) => !repeatsSubagent(step, memory));
  if (event.type !== "after-tool") return { ...event, steps };
  // What the agent said before a call was not its final reply.
  await memory.take(replyName(payload));
  const { call } = event;
  const filled = steps.map(async (step) =>
    call && step.type === "result" ? { ...step, result: await fuller(call, step.result, memory) } : step,
  );
  return { ...event, steps: await Promise.all(filled) };
}

function note({ cwd, at }: HookEvent, { payload, memory }: AdapterContext): void {
  if (payload.hook_event_name === "sessionEnd") memory.forgetBefore(at + 1);
  if (payload.hook_event_name === "afterAgentResponse") {
    memory.keep(NATIVE_EVENT_SEEN, "");
    memory.keep(replyName(payload), asString(payload.text) ?? "");
  }
  if (payload.hook_event_name !== "afterFileEdit") return;
  const path = pathIn(cwd, asString(payload.file_path) ?? "");
  const fragments = asArray(payload.edits).map(asObject);
  if (fragments.length === 0 || memory.recall(editName(path))) return;
  const joined = (key: string) => fragments.map((fragment) => asString(fragment[key]) ?? "").join("\n");
  keepEdit({ path, action: "update", before: joined("old_string"), after: joined("new_string") }, memory);
}

/** A fragment may be one word from inside a comment, so the whole file is compared where it can be. */
async function keepWholeEdit(edit: FileEdit | undefined, memory: SessionMemory): Promise<void> {
  if (edit === undefined) return;
  await memory.take(editName(edit.path));
  const before = edit.after === undefined ? undefined : smallFile(edit.path);
  // Equal texts: the editor's buffer differs from the disk, or the write came first.
  if (before !== undefined && before !== edit.after) keepEdit({ ...edit, before }, memory);
}

function keepEdit(edit: FileEdit, memory: SessionMemory): void {
  const { effect } = storableEdit(edit);
  if (effect) memory.keep(editName(edit.path), JSON.stringify({ action: edit.before ? "update" : "create", effect }));
}

function editName(path: string): string {
  return `edit ${path}`;
}

/** Up to four events announce one subagent. */
function repeatsSubagent(step: Step, memory: SessionMemory): boolean {
  if (step.type !== "call" || step.call.kind !== "subagent") return false;
  const name = `subagent ${step.id}`;
  const isKnown = memory.recall(name) !== undefined;
  memory.keep(name, "");
  return isKnown;
}

async function fuller(call: Call, result: Result, memory: SessionMemory): Promise<Result> {
  if (call.kind === "edit" && call.edits[0]) {
    const { path } = call.edits[0];
    const kept = await memory.take(editName(path));
    return kept ? { ...result, edits: [{ ...(parseJson(kept) as Omit<FileEdit, "path">), path }] } : result;
  }
  if (result.status !== "ok") return result;
  // A Read's result holds only a length.
  if (call.kind === "read") return mayBeLog(call.path) ? { ...result, output: smallFile(call.path) } : result;
  if (call.kind !== "shell" || result.output?.trim()) return result;
  // A command that the user refused is reported with status 0 and no output. Only a talkative one gives that away.
  return wouldHavePrinted(call.command, call.cwd) ? { status: "unknown" } : result;
}

function smallFile(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readText(path) : undefined;
  } catch {
    return undefined;
  }
}
