import { mayDescribeRequest } from "../gates/request/gate.ts";
import type { Call, FileEdit, Step } from "../model/step.ts";
import { contentAfter, type RequestText, requestTextsIn } from "../tools/request-text.ts";
import { parseShell } from "../tools/shell/index.ts";
import { basename } from "../util/paths.ts";

const RECENT_CALLS = 30;

/** Finds the descriptions of pull requests in a past session. A file is read as the session wrote it, never from today's disk. */
export class RequestFinder {
  #recent: { id: string; call: Call }[] = [];

  take(step: Step): RequestText[] {
    if (step.type === "result" && step.result.status === "denied")
      this.#recent = this.#recent.filter(({ id }) => id !== step.id);
    if (step.type !== "call" || step.call.kind === "read") return [];
    const read = (path: string) =>
      draftAt(
        path,
        this.#recent.map(({ call }) => call),
      );
    const requests = mayDescribeRequest(step.call) ? requestTextsIn(step.call, read) : [];
    if (this.#recent.push(step) > RECENT_CALLS) this.#recent.shift();
    return requests;
  }
}

function draftAt(path: string, calls: Call[]): string | undefined {
  let text: string | undefined;
  for (const call of calls) {
    if (call.kind === "edit") text = call.edits.filter((edit) => edit.path === path).reduce(edited, text);
    if (call.kind !== "shell" || !call.command.includes(basename(path))) continue;
    const { invocations, unresolved } = parseShell(call.command, call.cwd, call.dialect);
    const earlier = text;
    const written = contentAfter(invocations, path, () => earlier);
    text = unresolved.some((expansion) => written?.includes(expansion)) ? undefined : written;
  }
  return text;
}

function edited(text: string | undefined, { action, before, after }: FileEdit): string | undefined {
  if (action === "delete" || after === undefined) return undefined;
  if (action === "create" || before === undefined) return after;
  return before !== "" && text?.includes(before) ? text.replace(before, () => after) : undefined;
}
