import { MAX_COMMAND, showsEvidence, storableCall, storableResult } from "../evidence/ledger/storable.ts";
import type { Harness } from "../harnesses/harness.ts";
import { appendJournal, journalPath } from "../host/state/journal.ts";
import type { Env } from "../model/env.ts";
import type { HookEvent } from "../model/event.ts";
import type { Invocation } from "../model/invocation.ts";
import { SKIP_TOKEN, skipsProof } from "../model/skip.ts";
import type { Call, Step } from "../model/step.ts";

/** Journals what an event showed, with a fingerprint of the tree if a check just ended or went to the background. */
export async function recordEvent(event: HookEvent, harness: Harness, root: string, env: Env): Promise<Step[]> {
  if (event.sessionId === undefined || event.steps.length === 0) return [];
  const called = event.steps.find((step) => step.type === "call");
  const call = called?.call ?? (event.type === "after-tool" ? event.call : undefined);
  const invocations =
    call?.kind === "shell"
      ? (await import("../tools/shell/index.ts")).parseShell(call.command, call.cwd, call.dialect).invocations
      : [];
  const steps = await Promise.all(
    withoutSupersededEdits(event.steps).map((step) => storable({ at: event.at, ...step }, call, invocations)),
  );
  const hasResult = steps.some((step) => step.type === "result" && step.result.status !== "denied");
  if (called && hasResult) steps.push(...(await fingerprint(called.id, invocations, root, env)));
  if (call?.kind === "shell" && call.command.length > MAX_COMMAND) {
    steps.push({
      type: "gap",
      at: event.at,
      why: "a command line was too long to be kept whole",
      cause: "unparsed",
    });
  }
  appendJournal(journalPath(env, harness.id, event.sessionId), steps);
  return steps;
}

/** Where a result shows the edits, only their paths are taken from the call, so its text need not be compared. */
function withoutSupersededEdits(steps: Step[]): Step[] {
  return steps.map((step) => {
    if (step.type !== "call" || step.call.kind !== "edit") return step;
    if (!steps.some((other) => other.type === "result" && other.id === step.id && other.result.edits)) return step;
    return { ...step, call: { ...step.call, edits: step.call.edits.map(({ path, action }) => ({ path, action })) } };
  });
}

async function storable(step: Step, call: Call | undefined, invocations: Invocation[]): Promise<Step> {
  switch (step.type) {
    case "call":
      return { ...step, call: storableCall(step.call) };
    case "result":
      return {
        ...step,
        result: storableResult({ ...step.result, output: await outputToKeep(step.result.output, call, invocations) }),
      };
    case "prompt":
      return { ...step, text: skipsProof(step.text) ? SKIP_TOKEN : "" };
    case "message":
      return { ...step, text: "" };
    default:
      return step;
  }
}

async function outputToKeep(output: string | undefined, call: Call | undefined, invocations: Invocation[]) {
  if (call && !showsEvidence(call)) return undefined;
  if (!output || call?.kind !== "shell") return output;
  return (await import("../evidence/ledger/kept-output.ts")).keptOutput(output, invocations);
}

async function fingerprint(id: string, invocations: Invocation[], root: string, env: Env): Promise<Step[]> {
  const programs = invocations.filter(({ role, program }) => role === "executes" && program !== "git");
  if (programs.length === 0) return [];
  const { mayBeCheck } = await import("../tools/may-be-check.ts");
  if (!programs.some(mayBeCheck)) return [];
  const tree = (await import("../host/git/live.ts")).openWorkspace(root, env)?.fingerprint(true);
  return tree === undefined ? [] : [{ type: "tree", id, root, tree, at: Date.now() }];
}
