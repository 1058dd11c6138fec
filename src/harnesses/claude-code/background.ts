import type { Result, StepBody } from "../../model/step.ts";
import { asNumber, asObject, asString } from "../../util/json.ts";

/** The ends of background commands and subagents, from `<task-notification>` text. */
export function notifiedResults(text: string): StepBody[] {
  return text.split("<task-notification>").flatMap((notification) => {
    const id = tagged(notification, "task-id");
    const exit = /exit code (\d+)\)?$/.exec(tagged(notification, "summary")?.slice(-40) ?? "")?.[1];
    const result = ended(tagged(notification, "status"), exit === undefined ? undefined : Number(exit));
    return id && result
      ? [{ type: "result", id, result: { ...result, outputFile: tagged(notification, "output-file") } }]
      : [];
  });
}

/** The same, from the tools that older versions poll with: TaskOutput and BashOutput. */
export function polledResult(structured: unknown, text: string, askedAfter: string | undefined): StepBody | undefined {
  const response = asObject(structured);
  const task = asObject(response.task);
  const isPoll = text.startsWith("<retrieval_status>");
  const id =
    askedAfter ??
    asString(task.task_id) ??
    asString(response.shellId) ??
    (isPoll ? tagged(text, "task_id") : undefined);
  if (id === undefined) return undefined;
  const status = asString(task.status) ?? asString(response.status) ?? tagged(text, "status");
  const exit = asNumber(task.exitCode) ?? asNumber(response.exitCode) ?? asNumber(Number(tagged(text, "exit_code")));
  const output = asString(task.output) ?? asString(response.stdout) ?? tagged(text, "output") ?? tagged(text, "stdout");
  const result = ended(status, exit);
  return result && { type: "result", id, result: { ...result, output } };
}

export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

function ended(status: string | undefined, exitCode: number | undefined): Result | undefined {
  if (status === "completed" || status === "failed") {
    return { status: status === "failed" || exitCode ? "failed" : "ok", exitCode };
  }
  return status === "killed" || status === "stopped" ? { status: "interrupted" } : undefined;
}
